// The page on phones, on paper and inside another page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { make, makeSmall, newPage, open, phone, rowsThatAre } from "./puzzle-pages.js";

const long = make("long", "-n", "1", "--frase", "A caballo regalado no se le miran los dientes");
const small = makeSmall("small");

/** Whether an element is in the window, with nothing over its top or its bottom. */
const isInView = (page, selector) =>
  page.locator(selector).first().evaluate((element) => {
    const box = element.getBoundingClientRect();
    return [box.top + 2, box.bottom - 2].every((y) => element.contains(document.elementFromPoint(box.left + box.width / 2, y)));
  });

for (const [width, height] of [[844, 340], [375, 553], [360, 640], [360, 300]]) {
  test(`the active row and its clue stay in view at ${width}×${height}`, async () => {
    const page = await open(long, phone(width, height));
    async function check(step) {
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(drawn)));
      for (const part of [".row.active", ".current", ".answer"]) assert.ok(await isInView(page, part), `${part} ${step}`);
    }
    await check("on loading");
    await page.locator(".clues button").last().evaluate((clue) => clue.click());
    await check("after the last clue");
    await page.evaluate(() => scrollTo(0, 0));
    await page.locator(".pool button").first().tap();
    await check("after a syllable");
    for (const [button, scrolledTo] of [[".next", 9999], [".hint", 9999], [".previous", 0], [".hint", 0]]) {
      await page.evaluate((y) => scrollTo(0, y), scrolledTo);
      await page.locator(button).tap();
      await check(`after ${button}`);
    }
    await page.locator(".clues button").first().evaluate((clue) => clue.click());
    for (const row of long.filas.slice(0, 10)) {
      await page.locator(".answer").fill(row.palabra);
      await check(`after ${row.palabra}`);
    }
    await page.evaluate(() => scrollTo(0, 0));
    await page.reload();
    await check("on coming back");
  });
}

test("a phone's targets are 44 px", async () => {
  const page = await open(small, phone(360, 640));
  const sizes = await page.locator("button, input").evaluateAll((all) => all.flatMap((it) => [it.offsetWidth, it.offsetHeight]));
  assert.equal(Math.min(...sizes), 44);
});

test("indented rows line up on the marked columns", async () => {
  const page = await open(small, phone(320, 640));
  const lefts = await page.locator(".marked").evaluateAll((all) => all.map((it) => Math.round(it.getBoundingClientRect().left)));
  assert.ok(small.filas.some((row) => row.sangria > 0));
  assert.equal(new Set(lefts).size, 2);
});

test("prints the same blank sheet after playing, with instructions", async () => {
  const page = await open(long, { colorScheme: "dark" });
  async function printed() {
    await page.emulateMedia({ media: "print" });
    const sheet = { text: await page.locator("body").innerText(), picture: await page.screenshot({ fullPage: true }) };
    await page.emulateMedia({ media: "screen" });
    return sheet;
  }
  const blank = await printed();
  assert.match(blank.text, /Nombre:[^]*Forme con las sílabas[^]*SÍLABAS/);
  assert.doesNotMatch(blank.text, /Pista/);

  const [first, ...rest] = long.filas.map((row) => row.palabra);
  await page.keyboard.type(first + "z".repeat(12));
  await page.locator(".pool :enabled").first().click();
  assert.ok(blank.picture.equals((await printed()).picture));
  await page.locator(".erase").click();
  await page.keyboard.type(rest.join(""));
  assert.ok(await page.locator(".phrase").isVisible());
  assert.ok(blank.picture.equals((await printed()).picture));
  await page.emulateMedia({ media: "print" });
  assert.match((await page.pdf({ format: "A4" })).toString("latin1"), /\/Count 1\b/);
});

test("its pieces play inside another page, under a strict policy", async () => {
  const markup = (puzzle) => readFileSync(puzzle.path, "utf8").match(/<article[^]*<\/article>/)[0];
  const head = '<meta charset="utf-8"><link rel="stylesheet" href="page.css"><script type="module" src="page.js"></script>';
  const script = readFileSync(small.path, "utf8").match(/<script type="module">([^]*)<\/script>/)[1];
  const files = {
    "/": ["text/html", `<!DOCTYPE html>${head}<input id="own">${markup(small)}${markup(long)}`],
    "/page.css": ["text/css", readFileSync(new URL("../../src/render/grid/page/page.css", import.meta.url))],
    "/page.js": ["text/javascript", script],
  };
  const page = await newPage({ colorScheme: "dark" });
  const headers = { "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'" };
  await page.route("**/*", (route) => {
    const [contentType, body] = files[new URL(route.request().url()).pathname];
    return route.fulfill({ contentType, body, headers });
  });
  await page.goto("http://localhost/");
  await page.keyboard.type("roer");
  await page.locator("#own").pressSequentially("casería");
  assert.deepEqual(await rowsThatAre(page, "solved"), [1]);
  assert.equal(await page.locator(".dock").first().evaluate((it) => getComputedStyle(it).backgroundColor), "rgb(28, 31, 35)");

  const selectors = await page.evaluate(() => {
    const of = (rule) => rule.selectorText?.split(",") ?? [...rule.cssRules].flatMap(of);
    return [...document.styleSheets[0].cssRules].flatMap(of);
  });
  assert.deepEqual(selectors.filter((selector) => !selector.trim().startsWith(".algogrilla")), []);
});
