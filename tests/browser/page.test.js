// Plays the HTML puzzle in headless Chromium. TOOL and CHROMIUM say where the two programs are.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "trivium-"));
const tool = (...words) =>
  execFileSync(process.env.TOOL ?? "target/release/tool", [...words, "--db", join(folder, "tool.db")], { encoding: "utf8" });
const author = "</script><script>window.attacked = true</script>";
let browser;
let puzzle;

before(async () => {
  tool("import", "--ejemplos");
  const own = ["--frase", "Año de nieves, año de bienes", "--autor", author, "--salida", join(folder, "page.html")];
  puzzle = JSON.parse(tool("grilla", "-n", "7", "-s", "--formato", "json", ...own));
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(options = {}) {
  const page = await (await browser.newContext({ offline: true, ...options })).newPage();
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  return page;
}

const struck = (page) => page.locator("#syllables button:disabled").allTextContents();

test("is solved by keyboard, and remembers its progress", async () => {
  const page = await open();
  const [first, ...rest] = puzzle.filas;
  await page.keyboard.press("Tab");
  await page.keyboard.type("z".repeat(first.palabra.length));
  assert.equal(await page.locator(".row.wrong").count(), 1);
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type(first.palabra.toUpperCase());
  await page.reload();
  assert.deepEqual((await struck(page)).sort(), [...first.silabas].sort());
  assert.equal(await page.locator("#phrase").isVisible(), false);

  await page.locator("#clues label").nth(1).click();
  for (const row of rest) await page.keyboard.type(row.palabra.normalize("NFD").replace(/\u0301/g, ""));
  assert.equal(await page.locator("#phrase p").innerText(), puzzle.frase);
  assert.equal(await page.locator("#phrase cite").innerText(), author);
  assert.equal(await page.evaluate(() => window.attacked), undefined);
});

test("is solved by touch on a narrow phone", async () => {
  const page = await open({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.locator("#hint").tap();
  for (const syllable of puzzle.filas.flatMap((row) => row.silabas).slice(1)) {
    await page.locator(`#syllables button:enabled:not(.taken):text-is("${syllable}")`).first().tap();
  }
  assert.equal((await struck(page)).length, puzzle.silabas.length);
  assert.equal(await page.locator("#phrase").isVisible(), true);
});

test("prints on one page, without its buttons", async () => {
  const page = await open();
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("#hint").isVisible(), false);
  assert.match((await page.pdf({ format: "A4" })).toString("latin1"), /\/Count 1\b/);
});
