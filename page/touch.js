// Fingers on the canvas. The editor hears of one only once it has moved or lifted, since it may be the first of a pinch.

import { command } from "./connection.js";
import { isResting } from "./dom.js";
import { canvas, pixelOf } from "./picture.js";

/** A finger that moves no further than this is tapping. */
const TAP_REACH = 10;
/** How much two fingers spread for a step of zoom. */
const SPREAD_STEP = 1.35;

/** @type {Map<number, Point>} */
const fingers = new Map();
/**
 * What the fingers are doing. After a pinch, the one that is left does nothing.
 * @type {{ kind: "tap", start: Point } | { kind: "drag" } | { kind: "pinch", middle: Point, spread: number } | undefined}
 */
let gesture;

function pinch() {
  const [[x1, y1], [x2, y2]] = fingers.values();
  const middle = /** @type {Point} */ ([(x1 + x2) >> 1, (y1 + y2) >> 1]);
  return { kind: /** @type {const} */ ("pinch"), middle, spread: Math.hypot(x1 - x2, y1 - y2) + 1 };
}

/** @param {PointerEvent} event */
function land(event) {
  fingers.set(event.pointerId, pixelOf(event));
  if (gesture?.kind === "drag") command("retract");
  gesture = fingers.size > 1 ? pinch() : { kind: "tap", start: pixelOf(event) };
}

/** @param {PointerEvent} event */
function move(event) {
  if (!fingers.has(event.pointerId)) return;
  const at = pixelOf(event);
  fingers.set(event.pointerId, at);
  if (gesture?.kind === "tap" && Math.hypot(at[0] - gesture.start[0], at[1] - gesture.start[1]) > TAP_REACH) {
    command({ touch: gesture.start });
    gesture = { kind: "drag" };
  }
  if (gesture?.kind === "drag") command({ hover: at });
  if (gesture?.kind !== "pinch") return;
  const now = pinch();
  const steps = Math.trunc(Math.log(now.spread / gesture.spread) / Math.log(SPREAD_STEP));
  command({ scroll: [gesture.middle[0] - now.middle[0], gesture.middle[1] - now.middle[1]] });
  if (steps !== 0) command({ zoom: { steps, at: now.middle } });
  gesture = { ...now, spread: steps === 0 ? gesture.spread : now.spread };
}

/**
 * @param {PointerEvent} event
 * @param {boolean} explains
 */
function lift(event, explains) {
  if (!fingers.delete(event.pointerId)) return;
  // The system cancels a touch that it takes for a gesture of its own.
  const isMeant = event.type === "pointerup";
  if (gesture?.kind === "tap" && isMeant) command(explains ? { hover: gesture.start } : { touch: gesture.start });
  command(isMeant ? "release" : "retract");
  if (!explains || gesture?.kind !== "tap") command("leave");
  gesture = fingers.size > 1 ? pinch() : undefined;
}

/** @param {() => boolean} explains Whether a tap asks about its cell, and so must not change it. */
export function listenToTouch(explains) {
  canvas.addEventListener("pointerdown", (event) => event.pointerType === "touch" && !isResting() && land(event));
  canvas.addEventListener("pointermove", move);
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) canvas.addEventListener(type, (event) => lift(event, explains()));
}
