import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "./chromium.js";
import { MARKUP, downloaded, field, importText, link, open, reach, see } from "./site.js";

const game = ([year, round, white, black, moves]) => `[Event "Copa de Otoño"]\n[Date "${year}.10.01"]
[Round "${round}"]\n[White "${white}"]\n[Black "${black}"]\n\n${moves}\n\n`;

importText(
  "copa.pgn",
  [
    [2023, 1, "Eva", "Luis", "1. d4 1-0"],
    [2024, 1, "Eva", "Luis", "1. e4 e6 1-0"],
    [2024, 2, "Luis", "Eva", "1. c4 1/2-1/2"],
    [2024, 3, "Luis", MARKUP, "+/-"],
  ]
    .map(game)
    .join(""),
);

test("Torneos: finds an event, and each result opens its game", async () => {
  const page = await open("/partidas");
  await link(page, "Torneos").click();
  await field(page, "Buscar un torneo").fill("otono");
  await page.keyboard.press("Enter");
  await reach(page, "evento", "otono");
  await link(page, /Copa de Otoño.*2024/).click();
  await reach(page, "desde", "2024");
  await see(page, "3 jugadores");
  assert.deepEqual(await page.locator(".crosstable tbody th").allInnerTexts(), ["Eva", "Luis", MARKUP]);
  await see(page, "son incomparecencias");
  assert.match(await downloaded(page, link(page, /CSV/)), /1;Eva;;1,5;2;1;/);

  await field(page, "Desempate").selectOption("buchholz");
  await page.getByRole("button", { name: "Ordenar" }).click();
  await reach(page, "desempate", "buchholz");
  await link(page, "Por rondas").click();
  await see(page, "R3");
  await page.getByTitle("Eva · ronda 1 · con blancas · contra Luis").click();
  await see(page, "C00 Defensa francesa");

  await link(page, "Ver el torneo").click();
  await see(page, "se jugó 2 veces");
});

test("Torneos: a phone scrolls the table, and not the page", async () => {
  const page = await open("/torneo?evento=copa&juntos=si", phone(360, 740));
  await see(page, "4 partidas");
  const overflow = await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
  assert.equal(overflow, 0);
});

test("Explorador: names the opening, and where each move leads", async () => {
  const page = await open("/explorador?jugadas=e4");
  await see(page, "B00 Apertura de peón de rey");
  await see(page, "B20 Defensa siciliana");
});
