// Makes HTML puzzles and opens them, offline.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { folder, newTab, tool } from "./chromium.js";

export { phone } from "./chromium.js";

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

export const newPage = (options) => newTab({ offline: true, ...options });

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
