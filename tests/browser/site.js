// Starts `tool web` on the examples and a few games of its own.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, newTab, tool } from "./chromium.js";
import { serve } from "./server.js";

export * from "./server.js";

export const MARKUP = "<img src=x onerror=alert(1)>";

const game = (date, rating, moves) => `[Event "Club"]\n[White "Ana"]\n[Black "${MARKUP}"]\n[Date "${date}"]
[WhiteElo "${rating}"]\n[TimeControl "180+2"]\n[Opening "Apertura de prueba"]\n\n${moves}\n\n`;

export function importText(name, text) {
  writeFileSync(join(folder, name), text);
  tool("import", name);
}

importText(
  "club.pgn",
  game("2020.01.02", 1500, `1. f3 {[%eval -0.5] [%clk 0:02:58] ${MARKUP}} e5 {[%eval -0.5] [%clk 0:02:41]}
2. g4 $4 {[%eval #-1] [%clk 0:01:07]} (2. e4 Bc5) Qh4# 0-1`) +
    game("2021.03.04", 1600, "1. f3 d5 1-0") +
    game("2021.03.05", 1610, "1. e5 1-0"),
);
tool("import", "--ejemplos");

export const { url: firstUrl } = await serve(["--puerto", "0", "--no-abrir", "--db", "tool.db"]);

/** Opens a page such as `/partidas`, once the first URL has been opened. */
export async function open(address, options) {
  const page = await newTab(options);
  await page.goto(firstUrl);
  await page.goto(new URL(`.${address}`, firstUrl).href);
  return page;
}
