// Light or dark: as the system says, until the user chooses.

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** A browser may forbid storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @param {string} theme */
function apply(theme) {
  root.dataset.theme = theme;
  dispatchEvent(new Event("themechange"));
}

/**
 * In an article, the user's choice for the editor does not count, and the system's answer is the article's.
 * @param {Face} face
 */
export function followTheme({ theme, isEmbedded }) {
  const follow = () => apply(theme ?? (isEmbedded ? null : storage()?.getItem("theme")) ?? (system.matches ? "dark" : "light"));
  system.addEventListener("change", follow);
  follow();
}

export function toggleTheme() {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  apply(theme);
  try {
    localStorage.setItem("theme", theme);
  } catch {
    // The choice then lasts only as long as the page.
  }
}

/** @param {string} name */
export const colour = (name) => getComputedStyle(root).getPropertyValue(`--${name}`).trim();
