// The one-file page inside an article, from a static host. The article is the one in examples/.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, fileScenario } from "./scenario.js";
import { PAGE_FILE } from "./support.js";
import { until } from "./user.js";

/** @typedef {import("./user.js").User} User */

const ARTICLE = new URL("../../examples/article.html", import.meta.url);

/**
 * @param {string} name
 * @param {(user: User, embed: import("puppeteer-core").Frame, middle: () => Promise<[number, number]>) => Promise<void>} steps Starts at the first embed.
 * @param {import("puppeteer-core").Viewport} [viewport]
 */
function reading(name, steps, viewport) {
  fileScenario(name, async (visit) => {
    const files = new Map([["/", await readFile(ARTICLE)], ["/life.html", await readFile(PAGE_FILE)]]);
    const host = createServer(({ url = "" }, response) => response.writeHead(files.has(url) ? 200 : 404, { "Content-Type": "text/html" }).end(files.get(url)));
    await once(host.listen(0, "127.0.0.1"), "listening");
    try {
      const user = await visit(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (host.address()).port}/`);
      const middle = () => user.page.$eval("iframe", (frame) => {
        frame.scrollIntoView({ block: "center" });
        const { x, y, width, height } = frame.getBoundingClientRect();
        return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
      });
      await middle();
      const embed = await user.page.waitForFrame((frame) => frame.url().includes("pattern=glider"));
      await embed.waitForFunction(() => /^[1-9]/.test(document.getElementById("count")?.textContent ?? ""));
      await steps(user, embed, middle);
    } finally {
      host.close().closeAllConnections();
    }
  }, viewport);
}

/**
 * Whether the article moves when the reader does this.
 * @param {User} user
 * @param {() => Promise<unknown>} act
 */
async function scrolls(user, act) {
  const before = await user.page.evaluate(() => scrollY);
  await act();
  await sleep(400);
  return before !== (await user.page.evaluate(() => scrollY));
}

reading("the wheel is the article's until a click, and an embed waits while it is out of sight", async (user, embed, middle) => {
  const turnWheel = () => user.page.mouse.wheel({ deltaY: 60 });
  const text = (/** @type {string} */ id) => embed.$eval(id, (element) => element.textContent);
  const scale = await text("#whereabouts");
  await user.page.mouse.move(...(await middle()));
  assert.ok(await scrolls(user, turnWheel));
  await user.click(await middle());
  assert.ok(!(await scrolls(user, turnWheel)));
  await until(async () => (await text("#whereabouts"))?.split(" ")[0] !== scale, () => "the wheel does not zoom");
  assert.match(await embed.$eval("a", (link) => link.href), /life\.html#pattern=glider(?!.*embed)/);

  await user.page.evaluate(() => scrollTo(0, 1e6));
  await until(async () => {
    const before = await text("#count");
    await sleep(400);
    return before === (await text("#count"));
  }, () => "it runs on out of sight");
  const paused = await text("#count");
  await middle();
  await until(async () => (await text("#count")) !== paused, () => "it does not go on");
});

reading("a finger is the article's until a tap, and everything fits 300 pixels", async (user, embed, middle) => {
  const swipe = async () => {
    const [x, y] = await middle();
    return scrolls(user, () => user.drag([x, y], [x, y - 50]));
  };
  assert.ok(await swipe());
  await user.click(await middle());
  await embed.waitForSelector("body:not(.resting)");
  assert.ok(!(await swipe()));
  const fits = () => ({
    width: innerWidth,
    isOneRow: (document.querySelector("footer")?.offsetHeight ?? Infinity) < 56,
    outside: [...document.querySelectorAll("button, a, input, #count")].filter((each) => each.getBoundingClientRect().right > innerWidth).length,
  });
  assert.deepEqual(await embed.evaluate(fits), { width: 300, isOneRow: true, outside: 0 });
}, { ...PHONE, width: 332 });
