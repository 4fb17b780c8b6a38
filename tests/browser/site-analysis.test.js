// It needs Stockfish: that of TOOL_MOTOR, or Debian's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "./chromium.js";

process.env.TOOL_MOTOR ??= "/usr/games/stockfish";
const { downloaded, field, importText, link, open, reach, see } = await import("./site.js");

const square = (page, name) => page.locator(`[data-square="${name}"]`);
const button = (page, name) => page.getByRole("button", { name });
const game = (round, moves, fen) =>
  `[White "Lucía"]\n[Black "Mario"]\n[Round "${round}"]\n${fen ? `[FEN "${fen}"]\n` : ""}\n${moves} *\n\n`;

importText(
  "planillas.pgn",
  game(1, "1. h3 h6", "r5k1/5ppp/8/8/8/1r6/3R1PPP/3R2K1 w - - 0 1") + game(2, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3"),
);

test("Análisis: a job finds the mistakes, and a game's graph leads to them", async () => {
  const page = await open("/analisis?jugador=Lucía");
  await see(page, "0 errores");
  await field(page, "Esfuerzo").selectOption("20000");
  await button(page, "Analizar").click();
  await see(page, "2 partidas analizadas");
  await link(page, "4. Df3").click();
  await page.locator("#momento").getByText("evaluación #1").waitFor();
  await page.locator(".graph").getByRole("link", { name: "4. Df3?" }).click();
  await reach(page, "jugada", "7");
});

test("Ejercicios: one is solved by dragging, and the next by typing", async () => {
  const page = await open("/analisis?jugador=Lucía&vista=ejercicios", phone(360, 740));
  await field(page, "Esfuerzo").selectOption("100000");
  await button(page, "Preparar ejercicios").click();
  await see(page, "2 ejercicios preparados");
  assert.match(await downloaded(page, link(page, /Hoja en PDF/)), /^%PDF-/);
  await link(page, "Resolverlos").click();
  await see(page, "Juegan blancas: mate en 2");
  await square(page, "g2").tap();
  await square(page, "g3").tap();
  await see(page, "g3 no es la mejor");
  await square(page, "d2").dragTo(square(page, "d8"));
  await see(page, "Bien: 1. Td8+");
  await link(page, "Ver la solución").click();
  await see(page, "La solución es 1. Td8+");

  await link(page, "Siguiente →").click();
  await see(page, "Juegan blancas: mate en una");
  await field(page, "Jugada").fill("Dxf7");
  await page.keyboard.press("Enter");
  await see(page, "¡Resuelto! 4. Dxf7#");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
