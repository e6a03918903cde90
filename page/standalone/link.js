// The address's fragment, and the copy of one that a downloaded page carries.

import { find } from "../dom.js";

/** Firefox opens no address that is much longer. */
export const MAX_LINK_LENGTH = 1_000_000;
const KEYS = ["pattern", "rule", "generation", "run", "embed"];

/** @param {ParentNode} root */
export const carriedLink = (root) => find('meta[name="link"]', HTMLMetaElement, root);

/** @param {Partial<Link> & { embed?: boolean }} link */
export function spell(link) {
  const given = Object.entries(link).filter(([, value]) => value);
  const pairs = KEYS.flatMap((key) => given.filter(([each]) => each === key));
  // Forums end a link at some of the marks that a URL may hold.
  const escape = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return pairs.map(([key, value]) => `${key}=${value === true ? 1 : encodeURIComponent(String(value)).replace(/[!'()*]/g, escape)}`).join("&");
}

/**
 * Stands for a link's text in storage. It is FNV-1a.
 * @param {string} text
 */
function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
}

/** What the page was opened with. The fragment's pattern replaces the carried one, and its other keys add to it. */
export function readLink() {
  const fragment = location.hash.slice(1);
  const isTooLong = fragment.length > MAX_LINK_LENGTH;
  const given = new URLSearchParams(isTooLong ? "" : fragment);
  const carried = new URLSearchParams(given.has("pattern") ? "" : carriedLink(document).content);
  const [pattern, rule, generation, run, embed] = KEYS.map((key) => given.get(key) ?? carried.get(key));
  const isOn = (/** @type {string | null} */ value) => value !== null && !["0", "false"].includes(value);
  const unknown = [...given.keys()].find((key) => !KEYS.includes(key));
  const link = pattern || rule || generation ? { pattern, rule, generation, run: isOn(run) } : undefined;
  return {
    link,
    key: link ? fingerprint(JSON.stringify([pattern, rule, generation])) : "",
    isEmbedded: isOn(embed),
    fault: isTooLong
      ? `This link is over ${MAX_LINK_LENGTH.toLocaleString("en")} characters long, so it was not opened. Open the pattern as a file.`
      : unknown && `This link has “${unknown.slice(0, 40)}”, which is not one of ${KEYS.join(", ")}. A link looks like #pattern=acorn.`,
  };
}
