// The shipyard: one unit's form, beside its bill, its sheet and its arcs.

import { artworkOf, hang } from "../board/artwork.js";
import { Board } from "../board/board.js";
import { overlay } from "../board/shapes.js";
import { connect } from "../lib/api.js";
import { button, fill, fillIfChanged, h, words } from "../lib/dom.js";
import { fieldSet, inWords, labelled, pictureChoices, starter, textBox } from "../lib/forms.js";
import { menu, toast } from "../lib/notices.js";
import { masthead, NEUTRAL } from "../lib/widgets.js";
import { cardHead, cardLines } from "../sheets/cards.js";
import { billOf, costOf, loadGauge } from "./bill.js";
import { Slip } from "./slip.js";

/** @import { Visit } from "../app.js" */
/** @import { Estimate, Field } from "../lib/types.js" */

const SET_BY_A_SCENARIO = ["id", "side", "seat", "x", "y", "heading", "arrives"];
const OWN = { ...NEUTRAL, id: "party", colour: "#2f6f9f", sign: "" };

/** @param {Field[]} fields @returns {Field[]} */
function ofADesign(fields) {
  return fields
    .filter(({ place, fold, form }) => !place && fold !== "Condition" && form !== "unit")
    .map((field) => ({ ...field, fields: ofADesign(field.fields) }));
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { query, signal }) {
  const api = await connect(query);
  const slip = await Slip.open(api, query);
  const board = new Board(await artworkOf(slip.design.ruleset), undefined, true);
  const [forms, figures, sheet, problems, total] = [
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
    h("div", { class: "problems", role: "status" }),
    h("p", { class: "turn", role: "status" }),
  ];
  let estimate = await slip.estimate();
  if (!slip.design.units) {
    slip.design.units = [starter(estimate.fields)];
    estimate = await slip.estimate();
  }
  const paid = slip.refitting ? costOf((await slip.estimate(slip.original)).bill, true) : 0;
  const unit = () => slip.design.units[0];
  let asked = 0;

  async function changed() {
    slip.remember();
    const mine = ++asked;
    const fresh = await slip.estimate();
    if (mine !== asked || signal.aborted) return;
    estimate = fresh;
    draw();
  }

  function drawForms() {
    const fields = ofADesign(estimate.fields).filter(
      ({ name }) => !SET_BY_A_SCENARIO.includes(name) || (name === "seat" && slip.campaign),
    );
    const budget = textBox(
      String(slip.design.budget ?? ""),
      (text) => {
        slip.design.budget = text.replace(/[,.\s](?=\d{3}\b)/g, "") || undefined; // Coins are whole.
        return changed();
      },
      { name: "budget", inputmode: "numeric", placeholder: "None" },
    );
    fill(
      forms,
      !slip.campaign && labelled(`Budget, in ${estimate.coin}`, budget),
      fieldSet(fields, unit(), changed, {}, { api, holder: slip.design }),
    );
  }

  /** A copy of a stock type, under a name that no other design's will have. */
  function makeOwn() {
    if (!estimate.own) return;
    const { section, values } = estimate.own;
    const type = `${unit().type}-${Date.now().toString(36)}`;
    ((slip.design.options ??= {})[section] ??= {})[type] = values;
    unit().type = type;
    return changed().then(drawForms);
  }

  function drawFigures() {
    const { own } = estimate;
    if (!own && estimate.problems.length) return;
    const values = own && slip.design.options?.[own.section]?.[unit().type];
    fillIfChanged(figures, [own?.section, unit().type], () =>
      !own
        ? null
        : values
          ? [
              h("h2", {}, "Its own figures"),
              fieldSet(own.fields, values, changed, { art: pictureChoices(board.art) }),
            ]
          : button("Make a monster of your own, like this one…", makeOwn),
    );
  }

  function draw() {
    const { scene, bill, coin } = estimate;
    fill(
      problems,
      estimate.problems
        .slice(0, 2)
        .map((problem) =>
          h("p", { class: "problem" }, inWords(problem.replace(/^units\.1[.:] ?/, ""))),
        ),
    );
    drawFigures();
    if (!scene) return;
    const budget = slip.campaign ? slip.campaign.purse : estimate.budget;
    const cost = Math.max(0, costOf(bill, !!slip.campaign) - paid);
    const over = budget !== null && cost > budget;
    fill(
      total,
      `${slip.refitting ? "The refit costs " : ""}${cost.toLocaleString()}`,
      budget !== null && ` of ${budget.toLocaleString()}`,
      ` ${coin}`,
      over && h("b", {}, " · too much"),
    );
    const [card] = scene.cards;
    fill(
      sheet,
      card.parts
        .filter(({ trouble, note }) => trouble && note)
        .map(({ label, note }) => h("p", { class: "warning" }, `${words(label)}: ${note}.`)),
      billOf(bill, { wages: !!slip.campaign, paid, budget, coin }),
      estimate.load && loadGauge(estimate.load),
      h(
        "article",
        { class: "card sheet", vars: { side: OWN.colour } },
        cardHead(card, OWN),
        cardLines(card),
      ),
    );
    hang(board.art, estimate.art);
    drawArcs(board, scene);
  }

  async function keep() {
    await slip.keep();
    if (slip.campaign) return;
    const { bill, budget } = await slip.estimate();
    const over =
      budget !== null && costOf(bill, false) > budget ? ", though it is over its budget" : "";
    toast(`Kept${over}. The editor and the game master can now add it to any scenario.`, "news");
  }

  document.title = `${estimate.yard} · Full Steam`;
  fill(
    root,
    masthead(
      h("div", { class: "title" }, h("div", {}, h("h1", {}, estimate.yard), total)),
      h(
        "nav",
        { class: "row" },
        slip.campaign
          ? button("Cancel", () => slip.abandon())
          : button("Designs", async () => menu("Your designs", await slip.others())),
        button(slip.campaign ? "Pay" : "Keep", keep, { class: "primary" }),
      ),
      problems,
    ),
    h(
      "main",
      { class: "shipyard" },
      h("section", { class: "stack", "aria-label": "The design" }, forms, figures),
      h(
        "section",
        { class: "stack results", "aria-label": "What it comes to" },
        board.element,
        sheet,
      ),
    ),
  );
  drawForms();
  draw();
}

/** The unit on a table just large enough for its arcs. @param {Board} board @param {NonNullable<Estimate["scene"]>} scene */
function drawArcs(board, scene) {
  const [token] = scene.tokens;
  if (!token) return;
  const points = token.arcs.flatMap((arc) => arc.points);
  const reach =
    1.1 *
    Math.max(2 * token.length, ...points.map(([x, y]) => Math.hypot(x - token.x, y - token.y)));
  const [width, height] = [3 * reach, 2 * reach];
  /** @param {[number, number]} point @returns {[number, number]} */
  const centred = ([x, y]) => [x - token.x + width / 2, y - token.y + height / 2];
  const tokens = [{ ...token, x: width / 2, y: height / 2, height: 0, badges: [] }];
  const backdrop = token.medium === "water" ? "sea" : scene.backdrop;
  board.draw({ ...scene, width, height, backdrop, shapes: [], tokens }, [OWN]);
  board.show(
    "arcs",
    token.arcs.map((arc) => overlay({ ...arc, points: arc.points.map(centred) })),
  );
}
