import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./audit.js";
import { phone } from "./chromium.js";
import { downloaded, field, importText, link, open, reach, see } from "./site.js";

const hasPiece = async (page, name) => (await page.locator(`[data-square="${name}"] svg`).count()) === 1;

test("Explorador: a typo leaves the board, and is mended where it was typed", async () => {
  const page = await open("/explorador?jugadas=e4 e5");
  await field(page, "Jugadas").fill("e4 e5 Cf9");
  await page.keyboard.press("Enter");
  await page.locator("#jugadas + .fault").waitFor();
  assert.deepEqual([await hasPiece(page, "e4"), await hasPiece(page, "e5")], [true, true]);
  await audit(page);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("3");
  await page.keyboard.press("Enter");
  await page.locator('[data-square="f3"] svg').waitFor();
});

test("Partida: the keys go into each variation and out, and none has the game's clocks", async () => {
  importText(
    "variantes.pgn",
    '[White "Vera"]\n\n1. e4 {[%clk 0:03:00]} e5 {[%clk 0:02:59]} (1... c5 2. Nf3) (1... e6 {[%clk 0:01:00]}) 2. Nf3 *',
  );
  const page = await open("/partidas?jugador=Vera");
  await page.locator(".games tbody tr").click();
  await see(page, "Al empezar");
  const clocks = () => page.locator(".clock").allInnerTexts();
  const press = async (key, current) => {
    await page.keyboard.press(key);
    await page.locator(".movetext [aria-current]").getByText(current).waitFor();
  };
  await press("ArrowRight", "1. e4");
  await press("ArrowDown", "1... c5");
  assert.deepEqual(await clocks(), []);
  await press("ArrowDown", "1... e6");
  assert.deepEqual(await clocks(), ["0:01:00"]);
  await audit(page);
  await press("ArrowUp", "e5");
  assert.deepEqual(await clocks(), ["0:02:59", "0:03:00"]);
});

test("the labels of the rating's plot and of the histogram can be read at any width", async () => {
  for (const options of [phone(360, 740), phone(1000, 740), {}]) {
    const page = await open("/jugador?nombre=Ana", options);
    const sizes = await page
      .locator(".plots text")
      .filter({ visible: true })
      .evaluateAll((all) => all.map((text) => text.getAttribute("font-size") * text.getScreenCTM().a));
    assert.ok(sizes.length > 4 && Math.min(...sizes) >= 11, String(sizes));
  }
  const page = await open("/partidas", phone(360, 740));
  await link(page, "Resumen").click();
  await see(page, "Tableros de cada puntuación");
  await audit(page);
  await link(page, "-3").click();
  assert.match(await downloaded(page, link(page, /Tablero en SVG/)), /^<svg/);
});

test("Informe: from a player to the report, its games and its PDF", async () => {
  const page = await open("/jugador?nombre=Ana", phone(360, 740));
  await link(page, "Informe").click();
  await see(page, "Falla más en la apertura");
  await audit(page);
  assert.match(await downloaded(page, link(page, /Informe en PDF/)), /^%PDF/);
  await page.locator(".tiles div", { hasText: "Con evaluaciones" }).getByRole("link").click();
  await see(page, "1 partida");
});

test("Repertorio: a chosen file is kept from a player to a rival, and down to a game", async () => {
  const page = await open("/repertorio", phone(360, 740));
  const file = { name: "blancas.pgn", mimeType: "text/plain", buffer: Buffer.from("1. f3 e5 2. e4 *") };
  await field(page, "O elija un fichero").setInputFiles(file);
  await page.getByRole("button", { name: "Comparar" }).click();
  await see(page, "Escriba de quién son las partidas");
  await field(page, "Jugador").fill("ana");
  await page.keyboard.press("Enter");
  await see(page, "Ana y su repertorio de blancas");
  await audit(page);
  await page.locator("tr", { hasText: "2. g4" }).getByRole("link", { name: "1", exact: true }).click();
  await reach(page, "ver", "2");
  await audit(page);
  await page.locator(".games tbody tr").click();
  await see(page, "Tras 1... e5");

  await page.goBack();
  await page.getByText("Repertorio, color y jugador").click();
  await field(page, "Jugador").fill("");
  await field(page, "Contra").fill("Fianchetto");
  await page.keyboard.press("Enter");
  await see(page, "Lo que juega Fianchetto contra el repertorio de blancas");
});
