import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { folder, newTab, phone, tool } from "./chromium.js";
import { MARKUP, downloaded, field, firstUrl, importText, link, open, reach, see } from "./site.js";

const VIEWS = [
  "/", "/rechazos", "/grilla?numero=7", "/fichas?vocabulario=isla", "/explorador?desde=x", "/explorador",
  "/partidas", "/partida?numero=1", "/jugadores", `/jugador?nombre=${encodeURIComponent(MARKUP)}`, "/familia",
  "/familia?persona=Carlos+II", "/parentesco?a=Felipe+IV&b=Carlos+II", "/poblacion", "/cruces?vista=plan",
  "/cambios",
];

test("Inicio: lists the files and their rejected rows, and shows an import at the next click", async () => {
  const page = await open("/");
  await page.getByRole("row", { name: /club\.pgn/ }).getByRole("link", { name: "1" }).click();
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
  assert.equal(await page.locator(".picture svg").count(), 2);
  assert.match(await downloaded(page, page.getByRole("button", { name: /Cuaderno/ })), /^%PDF/);
  await link(page, "Jugarla").click();
  await page.locator(".algogrilla").getByText("Montaña con lava").first().waitFor();
});

test("every view fits 360 px, names its controls and keeps text as text", async () => {
  const page = await open("/", { ...phone(360, 740), colorScheme: "dark" });
  for (const view of VIEWS) {
    await page.goto(new URL(view, firstUrl).href);
    const faults = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      headings: document.querySelectorAll("h1").length,
      injected: document.querySelectorAll("img[src=x]").length,
      unnamed: [...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
        .filter((control) => control.labels.length === 0 && !control.ariaLabel).length,
      repeatedIds: [...document.querySelectorAll("[id]")].filter((it) => document.getElementById(it.id) !== it).length,
    }));
    assert.deepEqual(faults, { width: 360, headings: 1, injected: 0, unnamed: 0, repeatedIds: 0 }, view);
  }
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

test("a browser needs the token once, and keeps it out of sight", async () => {
  const page = await newTab();
  const bookmark = new URL("/familia", firstUrl).href;
  assert.equal((await page.goto(bookmark)).status(), 403);
  await page.goto(firstUrl);
  assert.deepEqual(await page.evaluate(() => [location.search, document.cookie]), ["", ""]);
  assert.equal((await page.goto(bookmark)).status(), 200);
});

test("a page from another port can read nothing, though it shares the cookie", async () => {
  const page = await open("/");
  const other = createServer((_, response) => response.end("otra")).listen(0, "127.0.0.1");
  await once(other, "listening");
  // Its refusals are the point, and no error of ours.
  page.context().removeAllListeners("console");
  await page.goto(`http://127.0.0.1:${other.address().port}/`);
  const read = await page.evaluate(async (url) => {
    const attempt = (mode) => fetch(url, { mode, credentials: "include" }).then(() => "read", () => "refused");
    return [await attempt("cors"), await attempt("no-cors")];
  }, new URL("/familia", firstUrl).href);
  other.close().closeAllConnections();
  assert.deepEqual(read, ["refused", "refused"]);
});
