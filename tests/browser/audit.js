// What every page must do, whoever wrote it.
import assert from "node:assert/strict";
import axe from "axe-core";

/** axe-core finds nothing, the page fits its screen, and no message speaks of the terminal. */
export async function audit(page) {
  await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const { violations } = await globalThis.axe.run();
    const messages = [...document.querySelectorAll(".notice, .fault, .done")].map((it) => it.textContent);
    return {
      violations: violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
      injected: document.querySelectorAll("img[src=x]").length,
      aboutTerminal: messages.filter((text) => /(^|[\s«(])--[a-z]|\btool [a-z]/.test(text)),
      repeatedIds: [...document.querySelectorAll("[id]")].filter((it) => document.getElementById(it.id) !== it).length,
    };
  });
  const none = { violations: [], overflow: 0, injected: 0, aboutTerminal: [], repeatedIds: 0 };
  assert.deepEqual(faults, none, `${page.url()}: ${JSON.stringify(faults, null, 1)}`);
}
