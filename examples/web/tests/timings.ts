/** Prints how long a first answer takes. It asserts nothing, since that depends on the machine. */

import { gzipSync } from "node:zlib";
import { test } from "./support/test";

const SUGGESTION = ".suggestion button";
const HINT = ".badge b";

/** A link to open, what shows its answer, and a later position. */
const JOBS = {
  Wordle: ["wordle", SUGGESTION, "wordle?clues=fuzzy=BBBBB"],
  "Bulls and Cows": ["bulls-and-cows", SUGGESTION, "bulls-and-cows?clues=0123=0,1"],
  "Five Russian letters": [
    "codes?symbols=а-я&length=5",
    SUGGESTION,
    "codes?symbols=а-я&length=5&clues=слова=0,1",
  ],
  "Connect 4": ["connect4?tab=two", HINT, "connect4?tab=two&moves=12345671"],
  Nim: ["nim?hints=yes", ".hinted", "nim?hints=yes&game=kayles&heaps=40&misere=yes"],
  Hanoi: ["hanoi?hints=yes", ".notice", "hanoi?hints=yes&discs=8&pegs=4&moves=AB"],
} as const;

/** Runs in the page: the milliseconds from its start, or from going to `hash`, until an answer. */
async function timeAnswer([selector, hash]: readonly [string, string?]): Promise<number> {
  const start = hash ? performance.now() : 0;
  if (hash) {
    location.hash = hash;
    await new Promise((changed) => addEventListener("hashchange", changed));
  }
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(selector));
  return Math.round(performance.now() - start);
}

for (const [name, [link, answer, later]] of Object.entries(JOBS)) {
  // Chromium slows the page's thread alone. Four times the unslowed figure bounds a slow worker too.
  for (const rate of [1, 4]) {
    test(`${name}, slowed ${rate} times`, async ({ page, context, host }) => {
      // Until the browser has finished starting, it competes with the page for the processor.
      await page.waitForTimeout(1000);
      await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
      await page.goto(`#/${link}`, { waitUntil: "commit" });
      const first = await page.evaluate(timeAnswer, [answer] as const);
      const next = await page.evaluate(timeAnswer, [answer, `#/${later}`] as const);
      const needed = new Map(
        host.sent
          .filter(({ name }) => !name.endsWith(".book"))
          .map(({ name, bytes }) => [name, bytes]),
      );
      const size = [...needed.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
      console.log(
        `${Math.round(size / 1000)} kB, ${first} ms from opening, ${next} ms from a move`,
      );
    });
  }
}
