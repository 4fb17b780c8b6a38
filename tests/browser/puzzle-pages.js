// Makes HTML puzzles and opens them in headless Chromium. TOOL and CHROMIUM say where the two programs are.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "trivium-"));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
const errors = [];

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(errors.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function tool(...words) {
  const options = { encoding: "utf8", stdio: "pipe" };
  return execFileSync(process.env.TOOL ?? "target/release/tool", [...words, "--db", join(folder, "tool.db")], options);
}

tool("import", "--ejemplos");

/** The puzzle's JSON, with the `path` of its page. */
export function make(name, ...options) {
  const path = join(folder, `${name}.html`);
  return { ...JSON.parse(tool("grilla", "-s", "--formato", "json", "--salida", path, ...options)), path };
}

export function makeLesson(name, lines, ...options) {
  const list = join(folder, `${name}.txt`);
  writeFileSync(list, lines.join("\n"));
  return make(name, "--vocabulario", list, ...options);
}

/** Its rows are these five words, in this order. */
export function makeSmall(name, ...options) {
  const lines = ["roer|Gastar con los dientes", "casería|Granja", "cacao|Da chocolate", "año nuevo|Uno de enero", "sol|Astro"];
  return makeLesson(name, lines, "--frase", "Oscus eeaeo", "--columnas", "5,6", ...options);
}

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

export async function newPage(options = {}) {
  const context = await browser.newContext({ offline: true, ...options });
  context.on("weberror", (error) => errors.push(error.error()));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return context.newPage();
}

export async function visit(page, puzzle) {
  await page.goto(pathToFileURL(puzzle.path).href);
  return page;
}

export const open = async (puzzle, options) => visit(await newPage(options), puzzle);

/** What each row of the grid shows. */
export const written = (page) =>
  page.locator(".row").evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll(".cell")].map((it) => it.textContent).join("")));

/** The numbers of the rows that have a class. */
export const rowsThatAre = async (page, state) => (await page.locator(`.row.${state} > b`).allTextContents()).map(Number);

export const used = (page) => page.locator(".pool :disabled").allTextContents();
export const taken = (page) => page.locator('.pool [aria-pressed="true"]').allTextContents();
export const tile = (page, text) => page.locator(`.pool button:text-is("${text}")`);
export const freeTile = (page, text) => page.locator(`.pool [aria-pressed="false"]:enabled:text-is("${text}")`).first();
