// Starts `life serve` and a browser. LIFE names the program, and CHROMIUM the browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @param {string} profile */
export const program = (profile) =>
  process.env.LIFE ?? fileURLToPath(new URL(`../../target/${profile}/life`, import.meta.url));

/** No graphics card, and no traffic of the browser's own. */
export const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const launchBrowser = () => chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });

export function findChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  if (!executablePath) throw new Error("install chromium, or set CHROMIUM to a browser");
  return executablePath;
}

/**
 * @param {string} life
 * @param {string[]} options
 */
export async function serve(life, options) {
  const child = spawn(life, ["serve", "--port", "0", "--no-open", ...options], { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  const failed = ended.then(() => Promise.reject(new Error("life serve ended without an address")));
  /** @type {string[]} */
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const stop = async () => {
    child.kill("SIGKILL");
    await ended;
  };
  return { url, stop };
}
