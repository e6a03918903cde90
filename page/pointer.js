// The mouse, the trackpad and a pen on the canvas.

import { command } from "./connection.js";
import { isResting } from "./dom.js";
import { canvas, pixelOf } from "./picture.js";

/** How far the wheel turns for a step of zoom. A trackpad's pinch reports far less for the same gesture. */
const WHEEL_STEP = 50;
const PINCH_STEP = 20;

let turned = 0;

/** @param {PointerEvent} event */
function press(event) {
  canvas.setPointerCapture(event.pointerId);
  const tool = event.button !== 0 || event.altKey ? "pan" : event.shiftKey ? "select" : null;
  command({ press: { at: pixelOf(event), tool } });
}

/** @param {WheelEvent} event */
function turn(event) {
  if (isResting()) return;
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
  /** @type {(type: string, act: (event: PointerEvent) => void) => void} */
  const listen = (type, act) => canvas.addEventListener(type, (event) => event instanceof PointerEvent && event.pointerType !== "touch" && act(event));
  listen("pointerdown", press);
  listen("pointermove", (event) => command({ hover: pixelOf(event) }));
  listen("pointerup", () => command("release"));
  listen("pointercancel", () => command("release"));
  listen("pointerleave", () => command("leave"));
  canvas.addEventListener("wheel", turn, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
