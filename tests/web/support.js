// Starts `life serve` and a browser. LIFE names the program, and CHROMIUM and FIREFOX the browsers.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

/** @param {string} profile */
export const program = (profile) =>
  process.env.LIFE ?? fileURLToPath(new URL(`../../target/${profile}/life`, import.meta.url));

/** What tools/build-page writes. */
export const PAGE_FILE = new URL("../../target/page/life.html", import.meta.url);

/** No graphics card, and no traffic of the browser's own. Chromium's sandbox does not start as root. */
export const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/**
 * @param {string} name
 * @param {string} variable
 */
function findProgram(name, variable) {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)).find(existsSync);
  const path = process.env[variable] ?? onPath;
  if (!path) throw new Error(`install ${name}, or set ${variable} to a browser`);
  return path;
}

export const findChromium = () => findProgram("chromium", "CHROMIUM");

export const launchChromium = () => puppeteer.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });

/** @param {string} downloadPath */
export function launchFirefox(downloadPath) {
  const extraPrefsFirefox = {
    "browser.download.dir": downloadPath,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": false,
    "dom.events.testing.asyncClipboard": true,
  };
  return puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox-esr", "FIREFOX"), extraPrefsFirefox });
}

/**
 * @param {string} life
 * @param {string[]} options
 * @param {Record<string, string>} [variables]
 */
export async function serve(life, options, variables = {}) {
  const env = { ...process.env, ...variables };
  const child = spawn(life, ["serve", "--port", "0", "--no-open", ...options], { env, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  const failed = ended.then(() => Promise.reject(new Error("life serve ended without an address")));
  /** @type {string[]} */
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  /** @param {NodeJS.Signals} signal */
  const stop = async (signal = "SIGKILL") => {
    child.kill(signal);
    await ended;
  };
  return { url, stop };
}
