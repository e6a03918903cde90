// Keeps the second half of a double click or tap from reaching whatever the first half uncovered.

import { around } from "./dom.js";

/** The default on Windows and macOS. */
const DOUBLE_CLICK_TIME = 500;
/** How far the second press may be from the first. */
const REACH = { mouse: 6, touch: 24 };

/** @type {{ press: PointerEvent, target: Element | null } | undefined} */
let first;
let isSwallowing = false;

/** Has the click that the present press would end in do nothing. */
export function swallowClick() {
  isSwallowing = true;
}

/** @param {PointerEvent} press */
function judge(press) {
  const target = around(press, "button, canvas, input, dialog");
  isSwallowing =
    first !== undefined &&
    target !== first.target &&
    press.timeStamp - first.press.timeStamp < DOUBLE_CLICK_TIME &&
    Math.hypot(press.x - first.press.x, press.y - first.press.y) < REACH[press.pointerType === "touch" ? "touch" : "mouse"];
  first = { press, target: isSwallowing && first ? first.target : target };
}

/** @param {UIEvent} event */
function swallow(event) {
  // A click that a key or a script makes has no detail.
  if (!isSwallowing || (event.type === "click" && event.detail === 0)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardClicks() {
  addEventListener("pointerdown", judge, true);
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) addEventListener(type, swallow, true);
}
