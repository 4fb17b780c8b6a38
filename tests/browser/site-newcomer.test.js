// From an empty folder to an answer about one's own files, with no terminal.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { audit } from "./audit.js";
import { folder, newFirefoxTab, newTab, phone } from "./chromium.js";
import { button, downloaded, field, link, see, serve } from "./server.js";

const GAMES = `[White "Paz, Eva"]\n[Black "Gil, Noé"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n
[White "Eva Paz"]\n[Black "Rey, Luz"]\n[Result "1-0"]\n\n1. d4 d5 1-0\n\n[White "Mal"]\n\n1. e5 *\n`;
const TREE = `0 HEAD\n1 CHAR UTF-8\n0 @I1@ INDI\n1 NAME Luis /Paz/\n1 SEX M\n0 @I2@ INDI\n1 NAME Eva /Paz/\n1 SEX F
0 @F1@ FAM\n1 HUSB @I1@\n1 CHIL @I2@\n0 TRLR\n`;

function written(name, text) {
  mkdirSync(join(folder, name, ".."), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

let databases = 0;

/** Opens the site on a database that does not exist yet. */
async function start(page) {
  const database = `nueva-${++databases}.db`;
  const { url } = await serve(["--puerto", "0", "--no-abrir", "--db", database]);
  await page.goto(url);
  return join(folder, database);
}

/** Reaches a control with the Tab key alone. */
async function tabTo(page, control) {
  await control.waitFor({ state: "attached" });
  for (let presses = 0; !(await control.evaluate((it) => it === document.activeElement)); presses++) {
    assert.ok(presses < 80, `Tab never reaches ${control}`);
    await page.keyboard.press("Tab");
  }
}

async function press(page, control) {
  await tabTo(page, control);
  await page.keyboard.press("Enter");
}

for (const [browser, open] of [
  ["on a phone", () => newTab(phone(360, 740))],
  ["in Firefox", () => newFirefoxTab()],
]) {
  test(`a chess player imports their games and joins two spellings, ${browser}`, async () => {
    const page = await open();
    const database = await start(page);
    await audit(page);
    assert.ok(!existsSync(database));
    await field(page, "Elegir ficheros").setInputFiles(written("club.pgn", GAMES));
    await see(page, "«1. e5» es ilegal");
    await audit(page);

    await link(page, "Cambios").click();
    await link(page, "Alias de jugadores").click();
    await button(page, /^Unir con/).click();
    await see(page, "cuentan ahora como de");
    await audit(page);
    await link(page, "Jugadores").click();
    await see(page, /con 2 victorias/);
  });

  test(`a breeder pastes a table and says what its columns are, ${browser}`, async () => {
    const page = await open();
    await start(page);
    await page.getByLabel(/Celdas copiadas/).fill("Lucera\tTrueno\nMora\tRayo\n");
    await button(page, "Importar lo pegado").click();
    await page.getByRole("cell", { name: "Trueno" }).waitFor();
    await audit(page);
    await field(page, "Columna 1").selectOption("Hijo");
    await field(page, "Columna 2").selectOption("Padre");
    await field(page, "La línea 1").selectOption("Lleva datos");
    await button(page, "Leerlo así").click();
    await link(page, "Ver la familia").click();
    await link(page, /^Lucera/).click();
    await link(page, /^Trueno/).waitFor();
  });

  test(`a teacher takes the examples and makes sheets of a lesson, ${browser}`, async () => {
    const page = await open();
    await start(page);
    await button(page, "Probar con los ejemplos").click();
    await see(page, "Los ejemplos están importados");
    await page.goto(new URL("./fichas", page.url()).href);
    await page.locator("textarea[name=vocabulario]").fill("volcán: Montaña con lava\nglaciar: Río de hielo");
    await button(page, "Ver las fichas").click();
    await see(page, "Montaña con lava");
  });
}

test("a genealogist imports, replaces, backs up, removes and restores a tree, by keyboard", async () => {
  const page = await newTab();
  // A first listener takes a moment to reach the browser, and a key can be quicker.
  page.on("filechooser", () => {});
  await start(page);
  const choose = async (label, path) => {
    await tabTo(page, field(page, label));
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Space")]);
    await chooser.setFiles(path);
  };
  await choose("Elegir ficheros", written("familia.ged", TREE));
  await press(page, link(page, "Importar más"));
  await choose("Elegir ficheros", written("familia.ged", TREE.replace("Luis", "Blas")));
  await see(page, "Ya hay un fichero con ese nombre");
  await audit(page);
  await press(page, button(page, "Sustituir"));
  await press(page, link(page, "Ver la familia"));
  await press(page, link(page, /^Eva Paz/));
  await link(page, /^Blas Paz/).waitFor();

  await press(page, link(page, "Inicio"));
  await press(page, link(page, "Copia de seguridad"));
  const backup = await downloaded(page, link(page, /Descargar una copia/));
  await press(page, link(page, "Inicio"));
  await press(page, link(page, /^Quitar .*familia\.ged/));
  await see(page, "Esto no se puede deshacer");
  await press(page, button(page, "Quitar 1 fichero"));
  await see(page, "Todavía no hay nada guardado");

  await press(page, link(page, "restaurarla"));
  await choose("Elegir la copia", written("lunes.db", Buffer.from(backup, "latin1")));
  await button(page, "Restaurar la copia").waitFor();
  await audit(page);
  await press(page, button(page, "Restaurar la copia"));
  await page.getByRole("row", { name: /familia\.ged/ }).waitFor();
});

test("a folder is chosen, and a file and a folder are dropped", async () => {
  const page = await newTab();
  await start(page);
  written("elegida/2020/club.pgn", GAMES);
  written("elegida/arbol.ged", TREE);
  await field(page, "Elegir una carpeta").setInputFiles(join(folder, "elegida"));
  await see(page, "elegida/2020/club.pgn");
  await link(page, "Importar más").click();

  written("soltada/dentro/primos.csv", "padre,hijo\nAda,Gil\n");
  const files = [join(folder, "soltada"), written("frases.csv", "frase;autor\nEl saber no ocupa lugar;Refrán\n")];
  await see(page, "Suelte aquí");
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
  }
  await see(page, "soltada/dentro/primos.csv");
  await see(page, "El saber no ocupa lugar");
});

test("an upload that is cancelled stores nothing, and the next one works", async () => {
  const page = await newTab();
  const database = await start(page);
  const devtools = await page.context().newCDPSession(page);
  const limit = (uploadThroughput) =>
    devtools.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput });
  await devtools.send("Network.enable");
  await limit(100_000);
  await field(page, "Elegir ficheros").setInputFiles(written("mes.pgn", GAMES.repeat(100_000)));
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await audit(page);
  await page.keyboard.press("Enter");
  await see(page, "Ha cancelado el envío");
  assert.ok(!existsSync(database));

  await limit(-1);
  await field(page, "Elegir ficheros").setInputFiles(written("mes.pgn", GAMES));
  await see(page, "1 fichero importado");
});
