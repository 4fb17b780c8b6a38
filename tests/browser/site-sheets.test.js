// Algogrilla on the site: playing, preparing sheets, editing them and keeping them.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, phone, tool } from "./chromium.js";
import { downloaded, field, importText, link, open, reach, see } from "./site.js";

const LESSON = "isla\nvolcán|Montaña con lava\nglaciar|Río de hielo";
const PROSE = "Los ríos nacen en las montañas y bajan hasta el mar.\nDespués, llegan a la llanura.\nFinalmente, desembocan.";

const solved = (...options) => JSON.parse(tool("grilla", "-s", "--formato", "json", ...options));
const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).first();
const lessonField = (page) => page.getByLabel(/Palabras de la lección/);
const solvedRows = (page) => page.locator(".row.solved > b").allTextContents();
const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const utf8 = (latin1) => Buffer.from(latin1, "latin1").toString();

/** How many of some elements are in the window, with nothing over them. */
const countInView = (page, selector) =>
  page.locator(selector).evaluateAll((all) =>
    all.filter((it) => {
      const box = it.getBoundingClientRect();
      return [box.top + 3, box.bottom - 3].every((y) => it.contains(document.elementFromPoint(box.left + box.width / 2, y)));
    }).length);

for (const [width, height] of [[1280, 720], [1366, 768]]) {
  test(`the whole grid is beside its clues at ${width}×${height}`, async () => {
    const page = await open("/grilla?numero=7", { viewport: { width, height } });
    await drawn(page);
    assert.equal(await page.evaluate(() => scrollY), 0);
    assert.deepEqual([await countInView(page, ".row"), await countInView(page, ".clues button")], [14, 14]);
    const [grid, clues] = [await page.locator(".grid").boundingBox(), await page.locator(".clues").boundingBox()];
    assert.ok(grid.x + grid.width <= clues.x);
  });
}

test("at 360 px the grid is in view, with the clue and the syllables", async () => {
  for (const height of [740, 640]) {
    const page = await open("/grilla?numero=7", phone(360, height));
    await drawn(page);
    assert.ok((await countInView(page, ".row")) >= (height === 740 ? 14 : 13));
    assert.equal(await countInView(page, ".current, .answer, .pool button:first-child"), 3);
  }
});

test("printing a puzzle prints the sheet alone", async () => {
  const page = await open(`/grilla?numero=1&vocabulario=${encodeURIComponent("isla\nvalle\nmeseta\nxyzzy")}`);
  await see(page, /xyzzy» no está/);
  await page.emulateMedia({ media: "print" });
  assert.equal((await page.locator("body").innerText()).trim(), (await page.locator(".algogrilla").innerText()).trim());
});

test("a lesson's list and its options are kept on every page of the section", async () => {
  const page = await open("/fichas");
  const long = `${LESSON}\n${"meseta|Llano elevado y muy extenso\n".repeat(300)}`;
  await lessonField(page).fill(long);
  await field(page, "Relleno").selectOption("Primaria");
  await button(page, "Ver las fichas").click();
  await see(page, "palabras son de la lista");
  for (const step of [/^Jugarla/, "Jugar", "Mis fichas", "Comprobar frases", "Preparar fichas", "Editar o guardar", "Preparar fichas"]) {
    const before = page.url();
    await link(page, step).click();
    await page.waitForURL((url) => url.href !== before);
  }
  assert.equal(await lessonField(page).inputValue(), long);
  assert.equal(await field(page, "Relleno").inputValue(), "primaria");
});

test("prose shows how each line was read, and gives no sheet until that is accepted", async () => {
  const page = await open("/fichas");
  await lessonField(page).fill(PROSE);
  await button(page, "Ver las fichas").click();
  await see(page, "parece un texto seguido");
  const lines = await page.locator("#lectura tbody tr").allInnerTexts();
  assert.equal(lines.length, 3);
  assert.match(lines[0], /no se entiende/);
  assert.match(lines[1], /Después: llegan a la llanura/);
  assert.equal(await page.locator(".sheet-row").count(), 0);
  await link(page, "Jugar").click();
  await see(page, "Más opciones");
  await page.waitForURL(/grilla/);
  assert.equal(await page.locator(".algogrilla").count(), 0);
  await link(page, /Está bien leída/).click();
  await page.locator(".algogrilla").waitFor();
});

test("a row takes another word or another clue, and the sheets are saved and opened again", async () => {
  const page = await open("/fichas?cantidad=2&numero=7");
  await link(page, /clima/).click();
  await page.locator(".alternatives").getByRole("link", { name: /^crema/ }).click();
  await page.locator(".picture").getByText(/Se unta en la piel/).waitFor();
  await link(page, /urdir/).press("Enter");
  await field(page, "Palabra").fill("perro");
  await page.keyboard.press("Enter");
  await see(page, /«perro» no cabe en la fila 2/);
  await field(page, "Palabra").fill("urdir");
  await field(page, "Definición").fill("Preparar <b> un plan");
  await page.keyboard.press("Enter");
  await page.locator(".picture").getByText("Preparar <b> un plan").waitFor();
  await field(page, "Título").fill("Repaso");
  await button(page, "Aplicar a todas").click();
  await page.locator(".picture text").getByText("Repaso").waitFor();

  await field(page, "Nombre con que se guardan").fill("Semana 1");
  await button(page, "Guardar").click();
  await see(page, "No hay cambios sin guardar");
  const later = await open("/hoja");
  await link(later, "Semana 1").click();
  writeFileSync(join(folder, "bajado.txt"), await downloaded(later, link(later, /Cuaderno en texto/)), "latin1");
  const sheet = solved("--hoja", "bajado.txt", "-n", "7");
  assert.deepEqual([sheet.titulo, sheet.filas[0].palabra, sheet.filas[1].definicion], ["Repaso", "crema", "Preparar <b> un plan"]);

  await link(later, "Mis fichas").click();
  await later.locator(".deleting summary").click();
  await button(later, /Sí, borrar/).click();
  await see(later, "Todavía no ha guardado ninguna");
  assert.ok(!readFileSync(join(folder, "tool.db"), "latin1").includes("Preparar <b>"));
});

test("a text file is opened, and a faulty line is mended on the page", async () => {
  tool("grilla", "-n", "7", "--salida", "siete.txt");
  const text = readFileSync(join(folder, "siete.txt"), "utf8");
  const page = await open("/hoja");
  const buffer = Buffer.from(text.replace("clima", "perro"));
  await field(page, "O elija un fichero").setInputFiles({ name: "mal.txt", mimeType: "text/plain", buffer });
  await button(page, "Abrir").click();
  await see(page, /mal.txt: línea \d+: «perro» no cabe/);
  await page.locator("#hoja").fill((await page.locator("#hoja").inputValue()).replace("perro", "clima"));
  await button(page, "Abrir").click();
  await link(page, /clima/).waitFor();
});

test("every file is the one that its command writes", async () => {
  const page = await open("/grilla?numero=7");
  const files = [
    [/PDF para imprimir/, "a.pdf"], [/PDF con la solución/, "a.pdf", "-s"], [/HTML/, "a.html"],
    [/ipuz/, "a.ipuz"], [/Texto editable/, "a.txt"], [/SVG$/, "a.svg"], [/SVG de la solución/, "a.svg", "-s"],
  ];
  for (const place of ["playing", "editing"]) {
    if (place === "editing") await link(page, "Editar esta grilla").click().then(() => page.waitForURL(/hoja\?/));
    for (const [label, name, ...options] of files) {
      tool("grilla", "-n", "7", "--salida", name, ...options);
      assert.ok((await downloaded(page, link(page, label))) === readFileSync(join(folder, name), "latin1"), `${label} ${place}`);
    }
  }
});

test("the pages offer what the commands' options do", async () => {
  const page = await open("/grilla?numero=1");
  await page.getByText("Más opciones").click();
  await field(page, "Frase propia").fill("Buen viaje");
  await field(page, "Columnas").fill("2,5");
  await page.getByLabel(/Palabras preferidas/).fill("uva|De ella sale el mosto");
  await button(page, "Hacer la grilla").click();
  await reach(page, "frase", "Buen viaje");
  await see(page, "De ella sale el mosto");
  await link(page, "Comprobar frases").click();
  await see(page, "Todas las frases se pueden llenar");

  const sheets = await open("/fichas?cantidad=2&versiones=2&serie=si&relleno=primaria&excluir=casa");
  writeFileSync(join(folder, "x.txt"), "casa");
  tool("grilla", "cuaderno", "--cantidad", "2", "--versiones", "2", "--serie", "--relleno", "primaria", "--excluir", "x.txt", "--salida", "c.txt");
  await see(sheets, "Ficha 2, versión B");
  assert.equal(utf8(await downloaded(sheets, link(sheets, /Cuaderno en texto/))), readFileSync(join(folder, "c.txt"), "utf8"));
  assert.match(await downloaded(sheets, link(sheets, /Cuaderno en PDF/)), /^%PDF/);
});

// This one changes the dictionary, and so comes last.
test("a puzzle in progress outlives a change of level and an import, and the first page offers it", async () => {
  const puzzle = solved("-n", "7");
  const page = await open("/grilla?numero=7");
  await page.keyboard.type("climaurdir");
  await field(page, "Nivel").selectOption("Fácil");
  await button(page, "Jugar").click();
  await reach(page, "nivel", "facil");
  await page.locator(".row.active").waitFor();
  assert.deepEqual(await solvedRows(page), ["1", "2"]);

  importText("mas.csv", "frase|autor\nA la casa de todos|Ana\nAbre bien los ojos|Luis\n");
  assert.notEqual(solved("-n", "7").frase, puzzle.frase);
  await page.reload();
  await link(page, "Inicio").click();
  await page.waitForURL((url) => url.pathname.endsWith("/"));
  await see(page, "Algogrilla número 7: 2 de 14 palabras");
  await button(page, /Continuar/).click();
  await page.locator(".row.active").waitFor();
  assert.deepEqual(await solvedRows(page), ["1", "2"]);
  for (const row of puzzle.filas.slice(2)) await page.keyboard.type(row.palabra);
  assert.equal(await page.locator(".phrase p").innerText(), puzzle.frase);
  await link(page, "Inicio").click();
  await page.waitForURL((url) => url.pathname.endsWith("/"));
  assert.equal(await page.getByText("Grillas a medias").isVisible(), false);
});
