// The tab's history. Each entry knows which work it showed, so a reload, Back and Forward all bring that one.

/** The entry has changed under the page, which must not write to it. */
let isLeaving = false;

export const bareAddress = () => location.href.split("#")[0];

/** @returns {string | undefined} */
export const notedId = () => history.state?.id;

export const wasStored = () => history.state?.isStored === true;

/** @param {Piece} piece */
export function note({ id, address, isStored }) {
  const isNews = notedId() !== id || location.href !== address || wasStored() !== isStored;
  if (isNews && !isLeaving) history.replaceState({ id, isStored }, "", address);
}

function reload() {
  if (!isLeaving) location.reload();
  isLeaving = true;
}

/** @param {string} id */
export function leaveFor(id) {
  history.pushState({ id, isStored: true }, "", bareAddress());
  reload();
}

export function followHistory() {
  // Entries that differ only in their fragment or their state do not load the page again by themselves.
  for (const type of ["popstate", "hashchange"]) addEventListener(type, reload);
  // The user was asked whether to leave, and has stayed.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isLeaving = false), true);
}
