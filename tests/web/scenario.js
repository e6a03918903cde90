// Runs steps on a page of its own server. WEB_BROWSER=firefox picks Firefox, and the default is Chromium.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium, launchFirefox, program, serve } from "./support.js";
import { PATIENCE, User } from "./user.js";

export const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
export const IS_FIREFOX = process.env.WEB_BROWSER === "firefox";
export const DESKTOP = { width: 1100, height: 760 };
export const PHONE = { width: 390, height: 844, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/** Downloads land here, and each scenario has a folder inside. */
export const root = await mkdtemp(join(tmpdir(), "life-"));
const browser = await (IS_FIREFOX ? launchFirefox : launchChromium)(root);
after(async () => {
  await browser.close();
  await rm(root, { recursive: true });
});

/**
 * It fails if the page reports any error.
 * @param {string} name
 * @param {string[]} options The server's.
 * @param {(user: User, server: Awaited<ReturnType<typeof serve>>) => Promise<void>} steps
 * @param {import("puppeteer-core").Viewport} viewport
 */
export function scenario(name, options, steps, viewport = DESKTOP) {
  test(name, async (context) => {
    const folder = await mkdtemp(join(root, "user-"));
    const server = await serve(program("debug"), options, { TMPDIR: folder });
    context.after(() => server.stop());
    const page = await browser.newPage();
    context.after(() => page.close());
    page.setDefaultTimeout(PATIENCE);
    await page.setViewport(viewport);
    if (!IS_FIREFOX) {
      await browser.defaultBrowserContext().overridePermissions(new URL(server.url).origin, ["clipboard-read", "clipboard-sanitized-write"]);
    }
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(server.url);
    const user = new User(page, folder, viewport.hasTouch ?? false);
    await user.sees({ generation: "0" });
    await steps(user, server);
    assert.deepEqual(errors, []);
  });
}
