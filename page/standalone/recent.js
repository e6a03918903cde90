// What the user is told of the browser's storage: the list of stored work, and how safe it is.

import { openDialog } from "../dialogs.js";
import { byId, make, setText } from "../dom.js";
import { leaveFor } from "./history.js";
import { isClaimedElsewhere, list, remove } from "./storage.js";

const LASTING = "This browser keeps each tab’s work until you clear its data. Save what matters as a file too.";
const FRAGILE = "This browser may erase your stored work: Safari does after about a week without a visit. Save what matters as a file.";
/** Firefox asks the user, who may never answer. */
const PATIENCE = 3000;

let hasAsked = false;

/**
 * @param {string} news
 * @param {boolean} offersList
 */
export function tell(news, offersList) {
  setText("storage-news", news);
  byId("storage-recent").hidden = !offersList;
  byId("storage").hidden = false;
}

export const endTelling = () => (byId("storage").hidden = true);

/** Asks the browser, once, to keep the storage for good, and says so if it makes no such promise. */
export async function askToKeepStorage() {
  if (hasAsked) return;
  hasAsked = true;
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE, false));
  // A page that came over plain HTTP has no `storage`.
  if (!(await Promise.race([navigator.storage?.persist().catch(() => false), silence]))) setText("fragile", FRAGILE);
}

/** @param {() => void} onRoom Hears that some work was deleted. */
async function showList(onRoom) {
  /** @param {Summary} summary */
  const item = ({ id, title, unsaved, time }) => {
    const name = title ?? "Untitled";
    const opener = make("button", make("b", name), make("small", `${new Date(time).toLocaleString()}${unsaved ? ", in no file" : ""}`));
    opener.addEventListener("click", () => leaveFor(id));
    const deleter = make("button", "Delete");
    deleter.addEventListener("click", async () => {
      if (unsaved && !confirm(`Delete “${name}” for good?${isClaimedElsewhere(id) ? " Another tab may have it open." : ""}`)) return;
      await remove(id);
      onRoom();
      await showList(onRoom);
    });
    return make("li", opener, deleter);
  };
  byId("recent").replaceChildren(...(await list().catch(() => [])).map(item));
  setText("safety", (await navigator.storage?.persisted().catch(() => false)) ? LASTING : FRAGILE);
  openDialog("recent");
}

/** @param {() => void} onRoom */
export function listenForRecent(onRoom) {
  for (const id of ["show-recent", "storage-recent"]) byId(id).addEventListener("click", () => showList(onRoom));
  byId("storage-dismiss").addEventListener("click", endTelling);
}
