// Moves and shots, played out briefly. The table is already right before any of it starts.

import { svg } from "../lib/dom.js";
import { apart } from "../board/camera.js";
import { pathOf } from "../board/shapes.js";

/** @import { Entry, Point, Token } from "../lib/types.js" */

const MOVE_MS = 700;
const SHOTS_MS = 1100;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {SVGGElement} node @param {SVGGElement} turned @param {Token} from @param {Token} to */
export function glide(node, turned, from, to) {
  /** @type {[Point, Point]} */
  const ends = [
    [from.x, from.y],
    [to.x, to.y],
  ];
  const turn = ((to.heading - from.heading + 540) % 360) - 180;
  if (calm.matches || (!turn && !apart(...ends))) return;
  const followsTrail = to.trail.length > 1 && apart(to.trail[0], ends[0]) < 1e-3;
  const points = followsTrail ? [...to.trail, ends[1]] : ends;
  let run = 0;
  const runs = points.map((point, n) => (run += n && apart(points[n - 1], point)));
  const timing = { duration: MOVE_MS, easing: "ease-in-out" };
  if (run)
    node.animate(
      points.map(([x, y], n) => ({
        transform: `translate(${x}px, ${y}px)`,
        offset: runs[n] / run,
      })),
      timing,
    );
  turned.animate(
    [to.heading - turn, to.heading].map((angle) => ({ transform: `rotate(${angle}deg)` })),
    timing,
  );
}

/**
 * A tracer for each shot among some new lines, and a burst for each loss.
 * @param {SVGGElement} layer @param {Entry[]} lines @param {(unit?: string | null) => Token | undefined} find
 */
export function fireworks(layer, lines, find) {
  if (calm.matches) return;
  const events = lines.filter(({ kind }) => kind === "attacked" || kind === "lost").slice(-40);
  events.forEach((line, index) => {
    const [unit, target] = [find(line.unit), find(line.target)];
    const timing = { delay: MOVE_MS / 2 + (index * SHOTS_MS) / events.length, duration: 550 };
    if (!unit) return;
    if (line.kind === "lost") {
      const burst = svg("path", {
        class: "burst steady",
        d: "M0-22 5-8l13-8-7 14 13 5-15 3 5 14-12-9-9 13 0-16-16-1 14-8-8-13 13 6z",
      });
      play(
        layer,
        svg("g", { transform: `translate(${unit.x} ${unit.y})` }, burst),
        { opacity: [0, 1, 1, 0] },
        { ...timing, duration: 900 },
      );
    } else if (target) {
      const tracer = svg("path", {
        class: "tracer",
        d: pathOf(
          [
            [unit.x, unit.y],
            [target.x, target.y],
          ],
          false,
        ),
      });
      play(layer, tracer, { opacity: [0, 1, 1, 0], strokeDashoffset: [0, -90] }, timing);
    }
  });
}

/** @param {SVGGElement} layer @param {SVGElement} node @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
function play(layer, node, frames, timing) {
  node.style.opacity = "0";
  layer.append(node);
  node.animate(frames, timing).onfinish = () => node.remove();
}
