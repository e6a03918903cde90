// Shows the editor's state around the picture.

import { command } from "./connection.js";
import { all, byId, find, make, setText } from "./dom.js";
import { canvas, density } from "./picture.js";

const scrub = find("#scrub", HTMLInputElement);
let isScrubbing = false;
/** The id of the editor's last notice. One of the page's own stays until that changes, or the user goes on. */
let lastNotice = -1;

/**
 * @param {Frame} frame
 * @param {Status} status
 */
export function showStatus(frame, status) {
  const title = `${status.unsaved ? "• " : ""}${status.name ?? "Untitled"} – life`;
  if (document.title !== title) document.title = title;
  setText("name", `${status.name ?? "Untitled"}${status.unsaved ? " (edited)" : ""}`);
  for (const id of /** @type {const} */ (["generation", "population", "rule", "speed"])) setText(id, status[id]);
  setText("whereabouts", [status.scale, status.cursor].filter(Boolean).join("    "));
  setText("work", status.busy && `${status.busy}…`);
  setText("selection-size", status.floating ? "Click to place" : status.selection);
  byId("name").hidden = status.blank;
  byId("busy").hidden = !status.busy;
  byId("welcome").hidden = !status.blank || status.selection !== null;
  byId("selection").hidden = !status.selection && !status.floating;
  byId("selection").classList.toggle("floating", status.floating);
  const notice = status.notice?.id ?? -1;
  if (notice !== lastNotice) showNotice(status.notice);
  lastNotice = notice;
  showButtons(status);
  showTimeline(status);
  showPlot(status);
  showPointer(frame, status);
}

/** @param {Notice | null} notice */
export function showNotice(notice) {
  byId("notice").classList.toggle("error", notice?.isError ?? false);
  setText("notice", notice && notice.text);
  // Putting it back in its place starts its fading afresh.
  byId("messages").append(byId("notice"));
}

/** @param {Status} status */
function showButtons({ options, running, accelerating, tool, canUndo, canRedo }) {
  /** @type {Record<string, boolean | undefined>} */
  const pressed = {
    ...Object.fromEntries(["draw", "erase", "select", "pan", "pick"].map((each) => [each, each === tool])),
    "keep-fitted": options.keepFitted,
    "grid-lines": options.gridLines,
    plot: options.plot,
    explain: options.explain,
    accelerate: accelerating,
  };
  /** @type {Record<string, boolean | undefined>} */
  const disabled = { undo: !canUndo, redo: !canRedo };
  for (const button of all("[data-action]")) {
    const action = button.dataset.action ?? "";
    setAttribute(button, "aria-pressed", pressed[action]);
    setAttribute(button, "aria-disabled", disabled[action]);
  }
  setText("run-label", running ? "Pause" : "Run");
  setAttribute(find("#run-symbol", Element), "href", running ? "#pause-icon" : "#run-icon");
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean | undefined} value
 */
function setAttribute(element, name, value) {
  if (value !== undefined && element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @param {Status} status */
function showTimeline({ timeline, generation }) {
  setText("first", timeline.first);
  setText("latest", timeline.latest);
  setAttribute(scrub, "aria-valuetext", `generation ${generation}`);
  if (!isScrubbing) scrub.valueAsNumber = timeline.place;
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
  setText("peak", `Population, from 0 to ${plot.peak}`);
  const line = plot.points.map(([x, y]) => `${x},${1 - y}`).join(" ");
  const [start, end] = [plot.points.at(0), plot.points.at(-1)].map((point) => `${point?.[0] ?? 0},1`);
  setAttribute(find("#plot-line", Element), "points", line);
  setAttribute(find("#plot-area", Element), "points", `${start} ${line} ${end}`);
  for (const name of ["x1", "x2"]) setAttribute(find("#plot-now", Element), name, timeline.place);
}

/**
 * @param {Frame} frame
 * @param {Status} status
 */
function showPointer({ cursor, selection, size }, { fate: nextState, floating, effectiveTool }) {
  const isInside = cursor && selection && cursor.left >= selection.left && cursor.right <= selection.right &&
    cursor.top >= selection.top && cursor.bottom <= selection.bottom;
  setAttribute(canvas, "data-tool", floating || (effectiveTool === "select" && isInside) ? "move" : effectiveTool);
  setText("next-state", floating ? null : nextState);
  if (!nextState) return;
  const label = byId("next-state");
  const x = cursor ? (cursor.left + size / 2) / density() : canvas.clientWidth / 2;
  const below = cursor ? (cursor.bottom + size) / density() + 16 : 60;
  const above = below - (3 * size) / density() - 32 - label.offsetHeight;
  label.style.left = `${Math.max(4, Math.min(x - label.offsetWidth / 2, canvas.clientWidth - label.offsetWidth - 4))}px`;
  label.style.top = `${below + label.offsetHeight < canvas.clientHeight ? below : above}px`;
}

export function listenToTimeline() {
  scrub.addEventListener("input", () => command({ scrub: scrub.valueAsNumber }));
  scrub.addEventListener("pointerdown", () => (isScrubbing = true));
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      if (isScrubbing) scrub.blur();
      isScrubbing = false;
    });
  }
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => lastNotice === -1 && showNotice(null));
  }
}
