// The mouse, the trackpad and fingers on the canvas.

import { command } from "./connection.js";
import { canvas, density } from "./picture.js";

/** How far the wheel turns for a step of zoom. A trackpad's pinch reports far less for the same gesture. */
const WHEEL_STEP = 50;
const PINCH_STEP = 20;
/** How much two fingers spread for a step of zoom. */
const SPREAD_STEP = 1.35;

/** @type {Map<number, Point>} */
const pressed = new Map();
/** @type {{ middle: Point, spread: number } | undefined} */
let pinch;
let turned = 0;

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pixelOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [Math.floor((event.clientX - left) * density()), Math.floor((event.clientY - top) * density())];
}

function fingers() {
  const [[x1, y1], [x2, y2]] = pressed.values();
  return { middle: /** @type {Point} */ ([(x1 + x2) >> 1, (y1 + y2) >> 1]), spread: Math.hypot(x1 - x2, y1 - y2) + 1 };
}

/** @param {PointerEvent} event */
function press(event) {
  canvas.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, pixelOf(event));
  if (pressed.size > 1) {
    pinch = fingers();
    return command("release");
  }
  const tool = event.button !== 0 || event.altKey ? "pan" : event.shiftKey ? "select" : null;
  command({ press: { at: pixelOf(event), tool } });
}

/** @param {PointerEvent} event */
function move(event) {
  if (pressed.has(event.pointerId)) pressed.set(event.pointerId, pixelOf(event));
  if (!pinch) return command({ hover: pixelOf(event) });
  const { middle, spread } = fingers();
  const steps = Math.trunc(Math.log(spread / pinch.spread) / Math.log(SPREAD_STEP));
  command({ scroll: [pinch.middle[0] - middle[0], pinch.middle[1] - middle[1]] });
  if (steps !== 0) command({ zoom: { steps, at: middle } });
  pinch = { middle, spread: steps === 0 ? pinch.spread : spread };
}

/** @param {PointerEvent} event */
function release(event) {
  pressed.delete(event.pointerId);
  pinch = undefined;
  command("release");
}

/** @param {WheelEvent} event */
function turn(event) {
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_STEP;
  if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return command({ scroll: [Math.round(event.deltaX * unit), 0] });
  if (turned * event.deltaY < 0) turned = 0;
  turned += (event.deltaY * unit) / (event.ctrlKey ? PINCH_STEP : WHEEL_STEP);
  if (Math.abs(turned) < 1) return;
  command({ zoom: { steps: -Math.sign(turned), at: pixelOf(event) } });
  turned = 0;
}

export function listenToPointer() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => command("leave"));
  canvas.addEventListener("wheel", turn, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
