// The one message over the picture, which is the editor's or the page's own.

import { byId, setText } from "./dom.js";

/** How long a message stays, in seconds: this much, and more for each character. */
const LEAST_TIME = 4;
const TIME_PER_CHARACTER = 0.06;

/** The id of the editor's last notice. One of the page's own stays until that changes, or the user goes on. */
let lastId = -1;
let isOwn = false;

/** @param {Status} status */
export function showNotice({ notice, offer }) {
  if ((notice?.id ?? -1) !== lastId) show(notice, offer);
  lastId = notice?.id ?? -1;
}

/** @param {string} text */
export function complain(text) {
  show({ text, isError: true }, null);
  isOwn = true;
}

/**
 * @param {Notice | null} notice
 * @param {string | null} offer
 */
function show(notice, offer) {
  const card = byId("message");
  isOwn = false;
  card.hidden = !notice;
  card.classList.toggle("error", notice?.isError ?? false);
  card.classList.toggle("fleeting", !notice?.isError && !offer);
  card.style.setProperty("--reading-time", `${LEAST_TIME + (notice?.text.length ?? 0) * TIME_PER_CHARACTER}s`);
  setText("notice", notice && notice.text);
  setText("offer", offer);
  // Putting it back in its place starts its fading afresh.
  byId("messages").append(card);
}

export function listenForMovingOn() {
  for (const type of ["pointerdown", "keydown", "drop", "paste", "change"]) {
    addEventListener(type, () => isOwn && show(null, null), true);
  }
}
