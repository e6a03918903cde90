// The one-file page's links, and its copies of itself.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { GLIDER, fileScenario } from "./scenario.js";
import { PAGE_FILE } from "./support.js";

/** @param {Record<string, string>} pairs */
const fragment = (pairs) => `#${new URLSearchParams(pairs)}`;

fileScenario("a link gives a pattern, a rule and a generation, and can run", async (visit) => {
  await (await visit("#pattern=acorn&generation=5206")).sees({ generation: "5,206", population: "633", name: "Acorn" });
  await (await visit("#pattern=r-pentomino&generation=stable")).sees({ generation: "1,103" });
  await (await visit("#rule=HighLife")).sees({ rule: "B36/S23", population: "0" });
  const user = await visit("#pattern=gosper-gun&generation=10%5E30");
  await user.sees({ generation: "1.0000e30", population: "1.6666e29" });
  await user.follow(fragment({ pattern: GLIDER, generation: "1000", run: "1" }));
  await user.page.waitForFunction(() => /^1,0[1-9]/.test(document.getElementById("generation")?.textContent ?? ""));
  await user.sees({ "run-label": "Pause", population: "5" });
});

fileScenario("a bad or oversized link gives a message and a working page", async (visit) => {
  const faults = /** @type {const} */ ([
    ["#pattern=glidr", /"glidr" is not a built-in pattern.*did you mean glider/],
    ["#acorn", /“acorn”, which is not one of pattern, rule/],
    ["#pattern=%E0%A4%A", /is not a built-in pattern/],
    ["#pattern=glider&rule=B9", /Cannot open the link: .*8 neighbours/],
    ["#pattern=soup:1e6x1e6", /memory limit.*use the life program/],
    ["#pattern=soup:0x", /needs a width and a height/],
    ["#generation=-3", /Cannot read the link's generation/],
    [fragment({ rule: "<img src=x>" }), /<img src=x>/],
    [`#pattern=${"o".repeat(1_000_000)}!`, /over 1,000,000 characters/],
  ]);
  for (const [where, notice] of faults) {
    const user = await visit(where);
    await user.sees({ notice });
    await user.type("ppulsar\n");
    await user.sees({ population: "48" });
    await user.page.close();
  }
});

fileScenario("a pattern that outgrows the worker's stack says so", async (visit) => {
  await (await visit("#pattern=gosper-gun&generation=10%5E900")).sees({ notice: /limit of 2\^512 cells/ });
});

fileScenario("a copied link shows what was on screen", async (visit) => {
  const user = await visit("#pattern=acorn");
  const copiedLink = async () => {
    await user.click("Share");
    await user.sees({ link: /#pattern/ });
    await user.click("Copy link");
    await user.sees({ "link-news": "Copied." });
    await user.click("Close");
    return user.page.evaluate(() => navigator.clipboard.readText());
  };
  await user.sees({ generation: "0" });
  await user.type("g100\n");
  await user.sees({ generation: "100", "go-to-dialog": null });
  assert.equal(await copiedLink(), `${PAGE_FILE}#pattern=acorn&generation=100`);
  await user.drawLine();
  await user.type("[+");
  await user.click("Step");
  await user.sees({ generation: "101" });
  const [link, population] = [await copiedLink(), await user.text("#population")];
  await (await visit(link)).sees({ generation: "101", population, first: "100", whereabouts: /^1:12/, speed: "60 gen/s" });
});

fileScenario("Share's choices go into the link and its preview", async (visit) => {
  const user = await visit("#pattern=glider");
  await user.sees({ generation: "0" });
  await user.click("Share");
  await user.sees({ link: /#pattern=glider$/ });
  await user.fill("share-camera", "follow");
  await user.fill("share-loop", "40");
  await user.page.click("#share-run");
  await user.sees({ link: /#pattern=glider&camera=follow&loop=40&run=1$/ });
  await user.page.waitForFunction(() => /^[1-9]/.test(document.querySelector("iframe")?.contentDocument?.getElementById("count")?.textContent ?? ""));
});

fileScenario("a downloaded page holds the pattern, and its words stay text", async (visit) => {
  const words = `</script><script>document.title = "run"</script><!-- "'&amp;`;
  let user = await visit(fragment({ pattern: `#N ${words}\n#C ${words}\n${GLIDER}`, generation: "8" }));
  // A copy can make a copy.
  for (const name of ["first.html", "second.html"]) {
    await user.sees({ generation: "8", name: words });
    await user.click("Share");
    await user.sees({ link: /#pattern/ });
    await user.click("Download a page");
    await writeFile(join(user.folder, name), await user.downloaded("script-script-document-title-run-script-amp.html"));
    user = await visit(pathToFileURL(join(user.folder, name)).href);
  }
  await user.click(words);
  await user.sees({ "report-text": words, generation: "8", population: "5" });
});

fileScenario("a browser that is too old is told what the page needs", async (visit) => {
  const user = await visit("", () => Reflect.deleteProperty(window, "DecompressionStream"));
  await user.sees({ "offline-reason": /cannot run the editor.*Chrome 105/ });
});
