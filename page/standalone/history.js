// The tab's history. Each entry knows which work it showed, so a reload, Back and Forward all bring that one.

/** The entry has changed under the page, which must not write to it. */
let isLeaving = false;

export const bareAddress = () => location.href.split("#")[0];

/** @returns {string | undefined} */
export const notedId = () => history.state?.id;

/** @type {(id: string, address: string) => void} */
export function note(id, address) {
  if (!isLeaving && (notedId() !== id || location.href !== address)) history.replaceState({ id }, "", address);
}

function reload() {
  if (!isLeaving) location.reload();
  isLeaving = true;
}

/** @param {string} id */
export function leaveFor(id) {
  history.pushState({ id }, "", bareAddress());
  reload();
}

export function followHistory() {
  // Entries that differ only in their fragment or their state do not load the page again by themselves.
  for (const type of ["popstate", "hashchange"]) addEventListener(type, reload);
  // The user was asked whether to leave, and has stayed.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isLeaving = false), true);
}
