import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, tool } from "./chromium.js";
import { MARKUP, downloaded, field, link, open, reach, see } from "./site.js";

const square = (page, name) => page.locator(`[data-square="${name}"]`);
const hasPiece = async (page, name) => (await square(page, name).locator("svg").count()) === 1;
const rows = (page) => page.locator(".games tbody tr");

test("Explorador: moves by drag, click and table, and goes back", async () => {
  const page = await open("/explorador");
  await square(page, "e2").dragTo(square(page, "e4"));
  await reach(page, "jugadas", "e4");
  await square(page, "e7").click();
  await square(page, "e4").click();
  await square(page, "e7").click();
  await square(page, "e5").click();
  await reach(page, "jugadas", "e4 e5");

  const [expected] = JSON.parse(tool("ajedrez", "explorar", "--jugadas", "e4 e5", "--formato", "json"));
  const first = page.locator(".moves-played tbody tr").first();
  assert.equal(await first.locator("td").nth(1).innerText(), String(expected.partidas));
  assert.match(await first.getByRole("img").getAttribute("aria-label"), /^blancas \d+ %/);
  await first.click();
  await square(page, expected.uci.slice(2)).locator("svg").waitFor();

  await page.goBack();
  await square(page, expected.uci.slice(0, 2)).locator("svg").waitFor();
  await page.keyboard.press("ArrowLeft");
  await reach(page, "jugadas", "e4");
  await page.keyboard.press("ArrowRight");
  await reach(page, "jugadas", "e4 e5");
  await page.keyboard.press("ArrowLeft");
  await reach(page, "jugadas", "e4");
  await link(page, "Girar").click();
  await reach(page, "girar", "si");
  await page.reload();
  assert.equal(await page.locator("[data-square]").first().getAttribute("data-square"), "h1");
  assert.deepEqual([await hasPiece(page, "e4"), await hasPiece(page, "e5")], [true, false]);
});

test("Explorador: takes a FEN, and promotes by tap", async () => {
  const fen = "8/P6k/8/8/8/8/8/K7 w - - 0 1";
  const page = await open("/explorador", phone(360, 740));
  await field(page, "FEN").fill(fen);
  await page.keyboard.press("Enter");
  await see(page, "Ninguna partida llega aquí");
  await square(page, "a7").tap();
  await square(page, "a8").tap();
  await link(page, "a8=C").tap();
  await page.waitForURL(/tablero=N7/);
  await link(page, "Atrás").tap();
  await reach(page, "tablero", fen);
  await field(page, "Jugada").fill("Rb1");
  await page.keyboard.press("Enter");
  await square(page, "b1").locator("svg").waitFor();
});

test("Explorador: filters, and opens a game at its board", async () => {
  const page = await open("/explorador?jugadas=f3");
  await page.getByText("Filtro").click();
  await field(page, "Jugador").fill("ana");
  await field(page, "Hasta").fill("ayer");
  await page.keyboard.press("Enter");
  await page.locator("#hasta + .fault").getByText("«ayer» no es una fecha").waitFor();
  assert.equal(await field(page, "Jugador").inputValue(), "ana");
  await field(page, "Hasta").fill("2020");
  await page.keyboard.press("Enter");
  await see(page, "tool ajedrez explorar --jugadas f3 --jugador ana --hasta 2020");
  assert.equal(await rows(page).count(), 1);
  await rows(page).click();
  await see(page, "Tras 1. f3");
});

test("Partidas: pages, sorts, filters and downloads", async () => {
  const page = await open("/partidas");
  await see(page, "122 partidas");
  await link(page, /Siguiente/).click();
  await see(page, "Página 2");
  await link(page, /Siguiente/).click();
  await see(page, "Página 3");
  assert.equal(await rows(page).count(), 22);
  await link(page, "Más recientes").click();
  await see(page, "2021.03.04");
  assert.match(await rows(page).first().innerText(), /Ana 1600/);
  await page.getByText("Filtro").click();
  await field(page, "Evento").fill("club");
  await page.keyboard.press("Enter");
  await reach(page, "evento", "club");
  const expected = tool("ajedrez", "partidas", "--evento", "club", "--orden", "fecha", "--anotadas");
  assert.equal(await downloaded(page, link(page, /PGN/)), expected);
});

test("Partidas: steps through a game, its variation and its graph", async () => {
  const page = await open("/partida?numero=1");
  assert.equal(await page.locator(".comment").innerText(), MARKUP);
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowRight");
  await see(page, "Tras 2. g4 (jugada 3) · evaluación #-1");
  assert.deepEqual(await page.locator(".clock").allInnerTexts(), ["0:02:41", "0:01:07"]);
  assert.equal(await page.locator(".movetext [aria-current]").innerText(), "2. g4??");
  await link(page, "2. e4").click();
  await see(page, "En una variante");
  await link(page, "Adelante").click();
  await square(page, "c5").locator("svg").waitFor();
  assert.equal(await hasPiece(page, "g4"), false);
  await page.locator(".graph rect").first().click();
  await see(page, "Tras 1. f3");
  await page.keyboard.press("End");
  await see(page, "Tras 2... Dh4#");
  await page.goBack();
  await see(page, "Lo que hay guardado");
});

test("Jugadores: from the ranking to a player, and on to the games", async () => {
  const page = await open("/jugadores");
  await see(page, "GambitoSur, con 15 victorias");
  await field(page, "Mínimo de partidas").fill("1");
  await page.keyboard.press("Enter");
  await link(page, "Ana").click();
  await see(page, "Elo de Ana");
  assert.match(await downloaded(page, page.getByRole("button", { name: /Ejercicios/ })), /^%PDF/);
  await link(page, "Apertura de prueba").click();
  await reach(page, "grupo", "apertura:Apertura de prueba");
  await see(page, "2 partidas");
  await page.goBack();
  await link(page, "Meses").click();
  await link(page, "2021-03").click();
  await see(page, "1 partida");
  await page.goBack();
  await link(page, "2. g4").click();
  await see(page, "Tras 1... e5");
});
