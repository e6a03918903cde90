// Links to what is on screen, and copies of the page with it inside.

import { request } from "../connection.js";
import { byId, field, setAttribute, setText } from "../dom.js";
import { download } from "../files.js";
import { MAX_LINK_LENGTH, carriedLink, spell } from "./link.js";

/** The page as it came, before any script has changed it. A page on a disk cannot read its own file. */
const original = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
/** @type {Link | undefined} */
let link;

/** @param {Parameters<typeof spell>[0]} words */
const address = (words) => `${location.href.split("#")[0]}#${spell(words)}`;

/** @param {Link} made */
export function receiveLink(made) {
  link = made;
}

/** @param {string} news */
function show(news) {
  const fits = link !== undefined && address({ ...link, embed: true }).length <= MAX_LINK_LENGTH;
  field("link").value = link && fits ? address(link) : "";
  for (const id of ["copy-link", "copy-embed"]) setAttribute(byId(id), "aria-disabled", !fits);
  setAttribute(byId("download-page"), "aria-disabled", !link);
  setText("link-news", link && !fits ? "This pattern is too large for a link, but a downloaded page can hold it." : news);
}

/** The link is made as the dialog opens, so that copying it needs no waiting, which Safari would not allow. */
export async function prepareLink() {
  link = undefined;
  show("");
  const error = await request("make-link");
  const reach = location.protocol === "file:" ? "The link works only on this computer, since the page is a file here. " : "";
  show(error ?? `${reach}A downloaded page is this editor with the pattern inside, and needs no network.`);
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
  /** @type {(id: string, act: (given: Link) => void) => void} */
  const onClick = (id, act) => byId(id).addEventListener("click", () => link && byId(id).ariaDisabled !== "true" && act(link));
  onClick("copy-link", (given) => copy(address(given)));
  onClick("copy-embed", (given) => {
    const source = address({ ...given, embed: true }).replaceAll("&", "&amp;");
    copy(`<iframe src="${source}" width="720" height="520" title="Game of Life"></iframe>`);
  });
  onClick("download-page", (given) => {
    // Spelled as a link, the user's text has no mark that means anything in HTML.
    carriedLink(original).content = spell(given);
    // eslint-disable-next-line no-restricted-properties -- It is read, and nothing becomes markup.
    download(`${stem()}.html`, new TextEncoder().encode(`<!doctype html>\n${original.outerHTML}\n`));
  });
}
