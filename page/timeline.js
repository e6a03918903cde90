// The timeline, the plot above it, and the speed.

import { command } from "./connection.js";
import { byId, field, find, make, setAttribute, setText } from "./dom.js";

const scrub = field("scrub");
const speedSlider = field("speed-slider");
/**
 * The slider that is being dragged, which the editor's word must not move.
 * @type {HTMLInputElement | undefined}
 */
let dragged;

/** @param {Status} status */
export function showTimeline(status) {
  const { timeline, generation, speed, speedLevel } = status;
  setText("first", timeline.first);
  setText("latest", timeline.latest);
  setAttribute(scrub, "aria-valuetext", `generation ${generation}`);
  setAttribute(speedSlider, "aria-valuetext", speed);
  if (dragged !== scrub) scrub.valueAsNumber = timeline.place;
  if (dragged !== speedSlider) speedSlider.valueAsNumber = speedLevel;
  showPlot(status);
  if (timeline.edits.length + byId("edits").childElementCount === 0) return;
  const marks = timeline.edits.map((place) => {
    const mark = make("i");
    mark.style.left = `${place * 100}%`;
    return mark;
  });
  byId("edits").replaceChildren(...marks);
}

/** @param {Status} status */
function showPlot({ plot, timeline }) {
  byId("plot").hidden = !plot;
  if (!plot) return;
  setText("peak", plot.caption);
  /** @param {Point[]} curve */
  const through = (curve) => curve.map(([x, y]) => `${x},${1 - y}`).join(" ");
  // The empty stroke at the end makes a lone sample a dot.
  setAttribute(find("#plot-line", Element), "d", plot.curves.map((curve) => `M${through(curve)}h0`).join(""));
  setAttribute(find("#plot-area", Element), "d", plot.curves.map((curve) => `M${curve[0][0]},1 ${through(curve)}V1z`).join(""));
  for (const name of ["x1", "x2"]) setAttribute(find("#plot-now", Element), name, timeline.place);
}

export function listenToTimeline() {
  scrub.addEventListener("input", () => command({ scrub: scrub.valueAsNumber }));
  speedSlider.addEventListener("input", () => command({ "set-speed": speedSlider.valueAsNumber }));
  for (const slider of [scrub, speedSlider]) slider.addEventListener("pointerdown", () => (dragged = slider));
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      dragged?.blur();
      dragged = undefined;
    });
  }
}
