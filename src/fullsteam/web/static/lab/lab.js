// The balance lab: a question on one side, and on the other its progress and then its answer.

import { editorOf } from "../editor/draft.js";
import { connect } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { masthead } from "../lib/widgets.js";
import { findings } from "./findings.js";
import { blankQuestion, questionForm } from "./question.js";

/** @import { Visit } from "../app.js" */
/** @import { Status } from "./findings.js" */
/** @import { Offer, Question } from "./question.js" */

const POLL_MS = 250;
const WELCOME =
  "Bots play the scenario over and over, under the same rules that referee the table. " +
  "Pick a question, and run it.";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  const api = await connect(query);
  const scenario = query.get("scenario") ?? "";
  /** @type {Offer} */
  const offer = await api.get(`lab?scenario=${encodeURIComponent(scenario)}`);
  const answer = h("section", { class: "answer", "aria-label": "Results" });
  let followed = 0;

  /** @param {Question} question */
  async function ask(question) {
    const { study } = await api.post("lab", question);
    answer.scrollIntoView({ block: "nearest" });
    follow(study, question); // Not awaited, so that another question can take its place.
  }

  /** @param {number} study @param {Question} question */
  async function follow(study, question) {
    followed = study;
    const bar = h("progress", { "aria-label": "Games played" });
    const count = h("p", { role: "status" }, "Starting…");
    const stop = button("Stop, and keep the results so far", () => {
      stop.disabled = true;
      return api.post(`lab/${study}/stop`);
    });
    fill(answer, h("div", { class: "stack running" }, bar, count, stop));
    while (!signal.aborted) {
      /** @type {Status} */
      const status = await api
        .get(`lab/${study}?${new URLSearchParams({ scenario })}`)
        .catch((error) => ({ problem: error.message }));
      if (followed !== study) return;
      if (status.problem) return fill(answer, h("p", { class: "problem" }, status.problem));
      if (status.report) return fill(answer, findings(api, study, question, status));
      const [played, expected] = status.progress;
      if (expected) {
        Object.assign(bar, { max: expected, value: played });
        count.textContent = `${played.toLocaleString()} of ${expected.toLocaleString()} games`;
      }
      await new Promise((wake) => setTimeout(wake, POLL_MS));
    }
  }

  const { latest } = offer;
  const edit = editorOf(scenario, query);
  const against = query.getAll("against");
  const isNew = against.length > 0 && `${latest?.question.against}` !== `${against}`;
  /** @type {Question} */
  const question = isNew
    ? { ...blankQuestion(scenario), kind: "sweep", against }
    : { ...structuredClone(latest?.question ?? blankQuestion(scenario)), scenario };
  document.title = `${offer.title} · Balance lab · Full Steam`;
  fill(answer, h("p", { class: "hint" }, WELCOME));
  fill(
    root,
    masthead(
      h("div", { class: "title" }, h("h1", {}, `Balance lab: ${offer.title}`)),
      button("Edit the scenario", () => (location.hash = edit)),
    ),
    h("main", { class: "lab" }, questionForm(api, offer, question, ask), answer),
  );
  if (latest && !isNew) follow(latest.study, latest.question);
}
