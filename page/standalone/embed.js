// The page inside an article. The wheel and the fingers are the article's until the reader clicks or taps the picture.

import { command } from "../connection.js";
import { find } from "../dom.js";
import { canvas } from "../picture.js";

let isInSight = true;

/** @param {boolean} isResting */
const rest = (isResting) => document.body.classList.toggle("resting", isResting);

/** A run waits while nobody can see it. */
export const tellIfSeen = () => command({ seen: isInSight && !document.hidden });

/** @param {string} editorAddress Where the same pattern opens in the full editor. */
export function embed(editorAddress) {
  // Share's preview has no address.
  if (location.protocol !== "about:") find("#full-editor", HTMLAnchorElement).href = editorAddress;
  rest(true);
  // A finger may be starting to scroll, so only its tap counts.
  canvas.addEventListener("pointerdown", (event) => event.pointerType === "touch" || rest(false));
  canvas.addEventListener("click", () => {
    rest(false);
    canvas.focus({ preventScroll: true });
  });
  addEventListener("blur", () => rest(true));
  addEventListener("keydown", (event) => event.key === "Escape" && rest(true));
  document.documentElement.addEventListener("pointerleave", (event) => event.pointerType === "touch" || rest(true));
  document.addEventListener("visibilitychange", tellIfSeen);
  // With no root of its own, it goes by the article's window, whichever site that is on.
  new IntersectionObserver((entries) => {
    isInSight = entries[entries.length - 1].isIntersecting;
    if (!isInSight) rest(true);
    tellIfSeen();
  }).observe(canvas);
}
