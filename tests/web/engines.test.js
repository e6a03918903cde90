// The engines as WebAssembly, which is the same in every browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileScenario } from "./scenario.js";
import { program } from "./support.js";

/** @param {string[]} options */
const life = (options) => execFileSync(program("debug"), options, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

fileScenario("every family of rules and every kind of grid gives the program's cells", async (visit) => {
  const jobs = [
    ["soup:300x200", "B3/S23", "3000"],
    ["soup:512x300", "B3/S23:T512,300", "500"],
    ["soup:90x70", "B3678/S34678:K100*,77", "300"],
    ["soup:130x70", "B3/S2-i34q:P131,90", "300"],
    ["soup:40x40", "B2/S34H:T50+7,50", "201"],
    ["soup:40x40", "B013/S23:T0,64", "101"],
    ["soup:60x60", "345/2/4", "150"],
    ["soup:90x90", "R5,C0,M1,S34..58,B34..45,NM:T100,100", "60"],
    ["soup:30x30", "LifeHistory", "2000"],
    ["xq4_153", "B36/S23", "2^200"],
    ["rabbits", "B3/S23", "10^40"],
    ["wireworld-diodes", "WireWorld", "10^20"],
    ["langtons-ant", "Langtons-Ant", "10^9"],
  ];
  const cells = (/** @type {string} */ macrocell) => macrocell.split("\n").filter((line) => !/^(#[NCO@]|\[M2)/.test(line));
  for (const [pattern, rule, generation] of jobs) {
    const user = await visit(`#${new URLSearchParams({ pattern, rule, generation })}`);
    const expected = life(["run", pattern, "--rule", rule, "--until", generation, "--keep-states", "--to", "mc"]);
    await user.sees({ generation: /^[1-9]/, busy: null });
    await user.type("sout.mc\n");
    assert.deepEqual(cells(String(await user.downloaded("out.mc"))), cells(expected), `${pattern} under ${rule}`);
    await user.page.close();
  }
});

fileScenario("a pattern that outgrows the page's memory says so", async (visit) => {
  const user = await visit(`#${new URLSearchParams({ pattern: "o!", rule: "R200,C0,M0,S0..160000,B1..160000,NM", generation: "10^6" })}`);
  await user.sees({ notice: /memory limit.*what a phone can bear/ });
  await user.click("Reset");
  await user.sees({ population: "1" });
});
