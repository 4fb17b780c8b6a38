import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { folder, tool } from "./chromium.js";
import { downloaded, field, importText, link, open, reach, see } from "./site.js";

test("Inicio: lists the files and their rejected rows, and shows an import at the next click", async () => {
  const page = await open("/");
  await page.getByRole("row", { name: /club\.pgn/ }).getByRole("link", { name: "1", exact: true }).click();
  await see(page, "la jugada «1. e5» es ilegal");
  importText("nuevo.csv", "padre,hijo\nÍñigo,Begoña\n");
  await link(page, "Inicio").click();
  await see(page, "nuevo.csv");
});

test("Algogrilla: plays any number", async () => {
  const page = await open("/grilla");
  assert.match(page.url(), /numero=\d+/);
  await field(page, "Número").fill("7");
  await page.keyboard.press("Enter");
  await reach(page, "numero", "7");
  const puzzle = JSON.parse(tool("grilla", "-n", "7", "-s", "--formato", "json"));
  for (const row of puzzle.filas) await page.keyboard.type(row.palabra.normalize("NFD").replace(/\u0301/g, ""));
  assert.equal(await page.locator(".phrase p").innerText(), puzzle.frase);
});

test("Algogrilla: previews a pasted list's sheets, and downloads the booklet", async () => {
  const page = await open("/fichas");
  const list = "isla\nvolcán|Montaña con lava\nglaciar|Río de hielo";
  await page.getByLabel(/Palabras de la lección/).fill(list);
  await field(page, "Fichas").fill("2");
  await field(page, "Nivel").selectOption("Fácil");
  await field(page, "Filas de cada una").fill("muchas");
  await page.keyboard.press("Enter");
  await page.locator("#filas-error").waitFor();
  assert.equal(await page.getByLabel(/Palabras de la lección/).inputValue(), list);
  await field(page, "Filas de cada una").fill("12");
  await page.keyboard.press("Enter");
  await see(page, "de sus 12 palabras son de la lista");
  assert.equal(await page.locator(".sheet-row").count(), 24);
  assert.match(await downloaded(page, link(page, /Cuaderno en PDF/)), /^%PDF/);
  await link(page, /^Jugarla/).click();
  await page.locator(".algogrilla").getByText("Montaña con lava").first().waitFor();
});

test("a slow answer shows that it is working", async () => {
  const page = await open("/partidas");
  const writer = spawn("sqlite3", ["tool.db"], { cwd: folder });
  writer.stdin.write("BEGIN EXCLUSIVE; SELECT 1;\n");
  await once(writer.stdout, "data");
  await link(page, "Más cortas").click();
  await see(page, "Calculando…");
  writer.stdin.end();
  await reach(page, "orden", "movimientos");
  assert.equal(await page.locator("#espera").innerText(), "");
});
