// Links to what is on screen, and copies of the page with it inside.

import { request } from "../connection.js";
import { dialog } from "../dialogs.js";
import { byId, field, find, setAttribute, setText } from "../dom.js";
import { download } from "../files.js";
import { bareAddress } from "./history.js";
import { MAX_LINK_LENGTH, carriedLink, spell } from "./link.js";

const WIDTH = 720;
/** As wide as its column, and no taller than that. */
const FRAME = `title="Game of Life" width="100%" height="400" loading="lazy" style="max-width:${WIDTH}px;max-height:90vw;border:0"`;

/** The page as it came, before any script has changed it. A page on a disk cannot read its own file. */
const original = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
const camera = find("#share-camera", HTMLSelectElement);
/**
 * What the editor has made, before the dialog's choices.
 * @type {Link | undefined}
 */
let made;
let news = "";

/** @param {Link} link */
const address = (link) => `${bareAddress()}#${spell(link)}`;

/** @param {Link} link */
export function receiveLink(link) {
  made = link;
  camera.value = link.camera ?? "";
  field("share-loop").value = link.loop ?? "";
}

/**
 * The link, with the dialog's choices.
 * @returns {Link | undefined}
 */
function chosen() {
  if (!made) return;
  const link = { ...made, run: field("share-run").checked ? "1" : undefined, loop: field("share-loop").value.trim() || undefined };
  if (camera.value === (made.camera ?? "")) return link;
  // A camera that is to move by itself starts on the pattern.
  const place = camera.value ? { x: undefined, y: undefined, zoom: camera.value === "fit" ? undefined : made.zoom } : {};
  return { ...link, ...place, camera: camera.value || "still", track: undefined };
}

/**
 * The whole page, with a link inside. Spelled as a link, the user's text has no mark that means anything in HTML.
 * @param {Link} link
 */
function pageWith(link) {
  carriedLink(original).content = spell(link);
  // eslint-disable-next-line no-restricted-properties -- It is read, and nothing becomes markup.
  return `<!doctype html>\n${original.outerHTML}\n`;
}

function show() {
  const link = chosen();
  const fits = link !== undefined && address({ ...link, embed: "1" }).length <= MAX_LINK_LENGTH;
  field("link").value = link && fits ? address(link) : "";
  for (const id of ["copy-link", "copy-embed"]) setAttribute(byId(id), "aria-disabled", !fits);
  setAttribute(byId("download-page"), "aria-disabled", !link);
  setText("link-news", link && !fits ? "This pattern is too large for a link, but a downloaded page can hold it." : news);
  // It is the embed itself. A new frame, unlike a new source, leaves the tab's history alone.
  const srcdoc = link && fits && dialog("share").open && pageWith({ ...link, embed: "1", theme: document.documentElement.dataset.theme });
  byId("preview").style.setProperty("--scale", String(byId("preview").clientWidth / WIDTH));
  byId("preview").replaceChildren(srcdoc ? Object.assign(document.createElement("iframe"), { title: "Preview", srcdoc }) : "");
}

/** The link is made as the dialog opens, so that copying it needs no waiting, which Safari would not allow. */
export async function prepareLink() {
  [made, news] = [undefined, ""];
  field("share-run").checked = byId("run-label").textContent === "Pause";
  show();
  const error = await request("make-link");
  const reach = location.protocol === "file:" ? "The link works only on this computer, since the page is a file here. " : "";
  news = error ?? `${reach}A downloaded page is this editor with the pattern inside, and needs no network.`;
  show();
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    setText("link-news", "Copied.");
  } catch {
    Object.assign(field("link"), { value: text }).select();
    setText("link-news", "The browser refused the clipboard; copy this by hand.");
  }
}

/** @param {() => string} stem */
export function listenForSharing(stem) {
  /** @type {(id: string, act: (link: Link) => void) => void} */
  const onClick = (id, act) => byId(id).addEventListener("click", () => {
    const link = chosen();
    if (link && byId(id).ariaDisabled !== "true") act(link);
  });
  onClick("copy-link", (link) => copy(address(link)));
  onClick("copy-embed", (link) => copy(`<iframe src="${address({ ...link, embed: "1" }).replaceAll("&", "&amp;")}" ${FRAME}></iframe>`));
  onClick("download-page", (link) => download(`${stem()}.html`, new TextEncoder().encode(pageWith(link))));
  byId("share-choices").addEventListener("change", show);
  dialog("share").addEventListener("close", () => dialog("share").open || byId("preview").replaceChildren());
}
