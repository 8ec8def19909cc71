// The after-action report: one HTML file, with its pictures inside it, to put on a blog.

import { Board } from "../board/board.js";
import { cornersOf } from "../board/shapes.js";
import { saveAs } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { moments, reckoning, scoreboard, scoreChart } from "./retrospect.js";

/** @import { Artwork } from "../board/artwork.js" */
/** @import { Action, Livery, Outcome, Scene, Standing } from "../lib/types.js" */
/** @import { Link } from "../table/link.js" */

const [WIDTH, HEIGHT, SHARPNESS] = [780, 500, 1.5];
const MOST_PICTURES = 7;
const STYLE = `
body{max-width:46rem;margin:2rem auto;padding:0 1rem;background:#fffcf3;color:#1c2833;font:18px/1.5 Georgia,serif}
h1{margin-bottom:0;font-size:2.4rem;line-height:1.1}h2{margin-top:2rem;border-bottom:2px solid #d9a441}
figure{margin:1rem 0}img{width:100%;border-radius:6px}figcaption,footer,.hint{color:#5a5f62;font-size:.85rem}
footer{margin-top:2rem}.briefing{font-style:italic;white-space:pre-line}.decisive{font-weight:bold}
.sign{margin-right:.3em;color:var(--side)}.scoreboard,.reckoning{padding:0;list-style:none}
.scoreboard li{display:flex;justify-content:space-between;padding:.3rem .7rem;font-size:1.2rem}
.winner{border-radius:6px;background:#f7e4b4}.score-chart{max-width:32rem;font:11px sans-serif;text-anchor:middle}`;

/** @param {Link} link @param {Artwork} art @param {Outcome} outcome */
export async function downloadReport(link, art, outcome) {
  const { state } = link;
  const { game, story } = state;
  /** @type {[Standing[], { credit: string }]} */
  const [standings, { credit }] = await Promise.all([link.get("standings"), link.rulebook()]);
  const mattered = story.filter(({ weight }) => weight === "notable" || weight === "decisive");
  const turns = standings.slice(1).map((standing) => ({
    ...standing,
    told: mattered.filter(({ turn }) => turn === standing.turn),
  }));
  const drama = (/** @type {{ told: Action[] }} */ { told }) =>
    told.length + 3 * told.filter(({ weight }) => weight === "decisive").length;
  const pictured = [...turns].sort((a, b) => drama(b) - drama(a)).slice(0, MOST_PICTURES - 1);

  const camera = new Photographer(art, game.sides);
  if (game.picture)
    await camera.board.lay(link.api.fetch("GET", link.path("picture")), game.picture);
  const figure = async (/** @type {number} */ step, /** @type {string} */ words, whole = false) => {
    const src = await camera.shoot(await link.get(`steps/${step}`), whole);
    return h("figure", {}, h("img", { "data-src": src, alt: words }), h("figcaption", {}, words));
  };
  const sections = [];
  try {
    sections.push(await figure(standings[0].step, "The table at the start.", true));
    for (const turn of turns.filter(({ told }) => told.length)) {
      const lines = turn.told.map(({ headline, weight }) =>
        h("span", { class: weight }, `${headline} `),
      );
      sections.push(h("h2", {}, `Turn ${turn.turn}`), h("p", {}, lines));
      if (pictured.includes(turn))
        sections.push(await figure(turn.step, `The end of turn ${turn.turn}.`));
    }
  } finally {
    camera.frame.remove();
  }
  const body = h(
    "body",
    {},
    h("h1", {}, game.title),
    h("p", { class: "hint" }, `An after-action report from a game of ${game.rules}`),
    h("p", { class: "briefing" }, game.briefing),
    sections,
    h("h2", {}, "The result"),
    h("p", {}, `${outcome.reason}.`),
    scoreboard(outcome, game.sides),
    scoreChart(standings, game.sides),
    moments(state, outcome.winners[0] ?? game.sides[0].id).map(({ title, action }) =>
      h("p", {}, h("b", {}, `${title}: `), action.headline),
    ),
    reckoning(state),
    h("footer", {}, `Refereed by Full Steam. ${credit}`),
  );
  const head = [
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("title", {}, game.title),
  ];
  // This page's own policy forbids pictures and styles that are written inline.
  const inert = document.implementation.createHTMLDocument().adoptNode(body);
  for (const image of inert.querySelectorAll("img")) {
    image.src = image.dataset.src ?? "";
    delete image.dataset.src;
  }
  const page = `<!doctype html>\n<html lang="en"><head>${head.map((tag) => tag.outerHTML).join("")}<style>${STYLE}</style></head>${inert.outerHTML}</html>\n`;
  saveAs(new Blob([page], { type: "text/html" }), `${link.id}-report.html`);
}

/** Draws scenes on a board that is out of sight, and makes JPEGs of them, which any blog will take. */
class Photographer {
  /** @param {Artwork} art @param {Livery[]} sides */
  constructor(art, sides) {
    this.sides = sides;
    this.board = new Board(art, undefined, true);
    this.frame = h(
      "div",
      { class: "darkroom", vars: { width: `${WIDTH}px`, height: `${HEIGHT}px` } },
      this.board.element,
    );
    document.body.append(this.frame);
  }

  /** @param {Scene} scene @param {boolean} whole */
  async shoot(scene, whole) {
    const { board } = this;
    board.draw(scene, this.sides);
    board.camera.fit();
    if (!whole) board.camera.frame(scene.tokens.flatMap(cornersOf));
    await Promise.resolve();
    const canvas = h("canvas", { width: WIDTH * SHARPNESS, height: HEIGHT * SHARPNESS });
    const paper = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    paper.scale(SHARPNESS, SHARPNESS);
    paper.fillStyle = "#2b3947";
    paper.fillRect(0, 0, WIDTH, HEIGHT);
    const copy = /** @type {SVGSVGElement} */ (board.element.cloneNode(true));
    const { picture, camera } = board;
    if (picture) {
      // A picture within a picture is not loaded, so it goes on first.
      const size = /** @type {const} */ ([
        picture.width * camera.scale,
        picture.height * camera.scale,
      ]);
      paper.drawImage(await loaded(picture.href), camera.left, camera.top, ...size);
      copy.querySelector(".backdrop")?.remove();
    }
    const rules = [...document.styleSheets].flatMap((sheet) =>
      [...sheet.cssRules].map((rule) => rule.cssText),
    );
    const style = svg("desc", {}, `${rules.join("")}:root{background:none}`);
    copy.prepend(style);
    for (const [name, value] of Object.entries({ width: WIDTH, height: HEIGHT }))
      copy.setAttribute(name, String(value));
    const drawing = new XMLSerializer()
      .serializeToString(copy)
      .replace("<desc>", "<style>")
      .replace("</desc>", "</style>");
    const address = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
    paper.drawImage(await loaded(address), 0, 0, WIDTH, HEIGHT);
    URL.revokeObjectURL(address);
    return canvas.toDataURL("image/jpeg", 0.85);
  }
}

/** @param {string} src */
async function loaded(src) {
  const image = h("img", { src });
  await image.decode();
  return image;
}
