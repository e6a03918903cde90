// Runs steps on a page of its own. WEB_BROWSER=firefox picks Firefox over Chromium, and WEB_FACE=file picks the one-file
// page, from the disk, over `life serve`.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { PAGE_FILE, launchChromium, launchFirefox, program, serve } from "./support.js";
import { PATIENCE, User } from "./user.js";

/** @typedef {import("puppeteer-core").Viewport} Viewport */
/** @typedef {Awaited<ReturnType<typeof serve>>} Server */

export const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
export const IS_FIREFOX = process.env.WEB_BROWSER === "firefox";
const IS_FILE = process.env.WEB_FACE === "file";
const DESKTOP = { width: 1200, height: 760 };
export const PHONE = { width: 390, height: 844, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/** Downloads land here, and each scenario has a folder inside. */
export const root = await mkdtemp(join(tmpdir(), "life-"));
process.on("exit", () => rmSync(root, { recursive: true }));
/**
 * The first scenario starts it. In a file that has none for this face, `after` would never be called to close it.
 * @type {import("puppeteer-core").Browser | undefined}
 */
let browser;
after(() => browser?.close());

/**
 * Gives `steps` a way to open tabs, which share their storage. It fails if any of them reports an error.
 * @param {import("node:test").TestContext} context
 * @param {Viewport} viewport
 * @param {(openTab: (url: string, prepare?: () => void) => Promise<User>, folder: string) => Promise<void>} steps
 */
async function withTabs(context, viewport, steps) {
  const folder = await mkdtemp(join(root, "user-"));
  browser ??= await (IS_FIREFOX ? launchFirefox(root) : launchChromium());
  const profile = await browser.createBrowserContext(IS_FIREFOX ? {} : { downloadBehavior: { policy: "allow", downloadPath: root } });
  context.after(() => profile.close());
  if (!IS_FIREFOX) {
    await profile.setPermission("*", ...["clipboard-read", "clipboard-write"].map((name) => ({ permission: { name }, state: /** @type {const} */ ("granted") })));
  }
  /** @type {string[]} */
  const errors = [];
  await steps(async (url, prepare) => {
    const page = await profile.newPage();
    page.setDefaultTimeout(PATIENCE);
    await page.setViewport(viewport);
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    if (url.startsWith("file:")) {
      await page.setOfflineMode(true);
      page.on("request", (request) => request.isNavigationRequest() || /^(blob|data):/.test(request.url()) || errors.push(`it asked for ${request.url()}`));
    }
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(url);
    return new User(page, folder, viewport.hasTouch ?? false);
  }, folder);
  assert.deepEqual(errors, []);
}

/**
 * Steps that only `life serve` can take.
 * @param {string} name
 * @param {string[]} options
 * @param {(user: User, server: Server) => Promise<void>} steps
 * @param {Viewport} viewport
 */
export function serverScenario(name, options, steps, viewport = DESKTOP) {
  if (IS_FILE) return;
  test(name, (context) => withTabs(context, viewport, async (openTab, folder) => {
    const variables = { TMPDIR: folder, XDG_CACHE_HOME: folder, LIFE_PATTERN_PATH: join(folder, "mine") };
    const server = await serve(program("debug"), options, variables);
    context.after(() => server.stop());
    const user = await openTab(server.url);
    await user.sees({ generation: "0" });
    await steps(user, server);
  }));
}

/**
 * Steps that only the one-file page can take. `visit` opens a tab, given a fragment or a whole address, and first runs
 * `prepare` in it.
 * @param {string} name
 * @param {(visit: (where?: string, prepare?: () => void) => Promise<User>) => Promise<void>} steps
 * @param {Viewport} viewport
 */
export function fileScenario(name, steps, viewport = DESKTOP) {
  if (!IS_FILE) return;
  test(name, (context) => withTabs(context, viewport, (openTab) =>
    steps((where = "", prepare) => openTab(/^\w+:/.test(where) ? where : PAGE_FILE.href + where, prepare))));
}

/**
 * Steps for both.
 * @param {string} name
 * @param {{ pattern?: string, rule?: string }} start
 * @param {(user: User) => Promise<void>} steps
 * @param {Viewport} viewport
 */
export function scenario(name, start, steps, viewport = DESKTOP) {
  serverScenario(name, [start.pattern, start.rule && `--rule=${start.rule}`].flatMap((option) => option ?? []), steps, viewport);
  fileScenario(name, async (visit) => {
    const user = await visit(`#${new URLSearchParams(start)}`);
    await user.sees({ generation: "0" });
    await steps(user);
  }, viewport);
}
