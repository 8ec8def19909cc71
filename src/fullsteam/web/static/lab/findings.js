// A report, in the server's own words and pictures, with a way into each game that it names.

import { button, h } from "../lib/dom.js";
import { form, labelled } from "../lib/forms.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Question } from "./question.js" */
/**
 * @typedef {{ title: string, note: string, header: string[], rows: string[][], chart: boolean,
 *   seeds: string[] }} Section
 * @typedef {{ finding: string, warnings: string[], method: string, sections: Section[] }} Report
 * @typedef {{ progress: [number, number], problem: string, report: Report | null,
 *   best: string | null, outdated: boolean }} Status
 */

/** @param {Api} api @param {number} study @param {Question} question @param {Status} status */
export function findings(api, study, question, { report, best, outdated }) {
  if (!report) return null;

  /** @param {string} seed */
  async function watch(seed) {
    const game = await api.post(`lab/${study}/games`, { seed: +seed });
    location.hash = `#/table/${encodeURIComponent(game.id)}`;
  }

  async function keep() {
    const { id } = await api.post(`lab/${study}/best`);
    location.hash = `#/editor?scenario=${encodeURIComponent(id)}`;
  }

  /** @param {Section} section @param {number} index */
  function chart(section, index) {
    const image = h("img", { alt: `Chart: ${section.title}` });
    image.addEventListener("load", () => URL.revokeObjectURL(image.src));
    api.fetch("GET", `lab/${study}/charts/${index}`).then(async (response) => {
      image.src = URL.createObjectURL(await response.blob());
    });
    return h("div", { class: "scrolls" }, image);
  }

  /** @param {Section} section */
  function table({ header, rows, seeds }) {
    const head = header.map((cell) => h("th", { scope: "col" }, cell));
    const body = rows.map((row, index) => {
      const props = { class: "small", "aria-label": `Watch game ${seeds[index]}` };
      const link =
        seeds[index] &&
        h(
          "td",
          {},
          button("Watch", () => watch(seeds[index]), props),
        );
      return h("tr", {}, [...row.map((cell) => h("td", {}, cell)), link]);
    });
    return h("div", { class: "scrolls" }, h("table", {}, h("tr", {}, head), body));
  }

  const sections = report.sections.map((section, index) =>
    h(
      "section",
      { class: "stack", "aria-label": section.title },
      h("h2", {}, section.title),
      section.note && !section.seeds.length && h("p", { class: "hint" }, section.note),
      section.chart && chart(section, index),
      section.rows.length > 0 && table(section),
    ),
  );
  const seed = h("input", { type: "number", required: true });
  const anyGame = form(
    () => watch(seed.value),
    h(
      "div",
      { class: "row" },
      labelled("Any seed from the CSV", seed),
      h("button", {}, "Watch it"),
    ),
  );
  const parts = [
    h(
      "header",
      { class: "stack" },
      h("p", { class: "finding", role: "status" }, report.finding),
      report.warnings.map((warning) => h("p", { class: "warning" }, warning)),
      h("p", { class: "hint" }, report.method),
      h(
        "div",
        { class: "row" },
        best && button("Save it as a scenario", keep, { class: "primary" }),
        button("Download the report", () => api.download(`lab/${study}/report`)),
        button("Download CSV", () => api.download(`lab/${study}/csv`)),
      ),
    ),
    ...sections,
    question.kind === "sim" && anyGame,
  ];
  if (!outdated) return parts;
  return [
    h(
      "p",
      { class: "finding", role: "status" },
      "The scenario or its house rules have changed since the last run. Run it again.",
    ),
    h(
      "details",
      {},
      h("summary", {}, "The report on the earlier version"),
      h("div", { class: "earlier" }, parts),
    ),
  ];
}
