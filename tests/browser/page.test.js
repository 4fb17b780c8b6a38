// Playing the page, by keyboard and by syllables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { freeTile, make, makeLesson, makeSmall, open, phone, rowsThatAre, taken, tile, used, visit, written } from "./puzzle-pages.js";

const author = "</script><script>window.attacked = true</script>";
const proverb = make("proverb", "-n", "7", "--frase", "Año de nieves, año de bienes", "--autor", author);
const small = makeSmall("small");

test("is solved by keyboard, and remembers its progress", async () => {
  const page = await open(proverb);
  const [first, ...rest] = proverb.filas;
  await page.keyboard.type("z".repeat(first.palabra.length));
  assert.deepEqual(await rowsThatAre(page, "wrong"), [1]);
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type(first.palabra.toUpperCase());
  await page.reload();
  assert.deepEqual((await used(page)).sort(), [...first.silabas].sort());
  assert.equal(await page.locator(".phrase").isVisible(), false);

  for (const row of rest) await page.keyboard.type(row.palabra.normalize("NFD").replace(/\u0301/g, ""));
  assert.equal(await page.locator(".phrase p").innerText(), proverb.frase);
  assert.equal(await page.locator(".phrase cite").innerText(), author);
  assert.equal(await page.evaluate(() => window.attacked), undefined);
});

test("is solved by touch on a narrow phone", async () => {
  const page = await open(proverb, phone(320, 640));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.locator(".hint").tap();
  for (const syllable of proverb.filas.flatMap((row) => row.silabas).slice(1)) await freeTile(page, syllable).tap();
  assert.equal((await used(page)).length, proverb.silabas.length);
  assert.equal(await page.locator(".phrase").isVisible(), true);
});

test("two tabs keep each other's words", async () => {
  const one = await open(small);
  const other = await visit(await one.context().newPage(), small);
  await other.locator(".clues button").nth(2).click();
  await one.keyboard.type("roer");
  await other.keyboard.type("cacao");
  await one.locator(".row.solved").nth(1).waitFor();
  for (const page of [one, other]) {
    await page.reload();
    assert.deepEqual(await rowsThatAre(page, "solved"), [1, 3]);
  }
});

test("Enter after a right word stays on the next open row", async () => {
  const page = await open(small);
  await page.keyboard.type("roer\n");
  assert.deepEqual(await rowsThatAre(page, "active"), [2]);
  await page.keyboard.type("\ncacao\n");
  assert.deepEqual(await rowsThatAre(page, "solved"), [1, 3]);
  assert.deepEqual(await rowsThatAre(page, "active"), [4]);
});

test("a word composed on a phone's keyboard is taken when it ends", async () => {
  const page = await open(small, phone(360, 640));
  await page.locator(".answer").tap();
  const keyboard = await page.context().newCDPSession(page);
  for (const text of ["ro", "roer"]) {
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await keyboard.send("Input.insertText", { text: "roer" });
  await page.keyboard.press("Enter");
  assert.deepEqual(await written(page), ["roer", "", "", "", ""]);
  assert.deepEqual(await rowsThatAre(page, "active"), [2]);
});

test("typing goes to the active row after loading and after any button", async () => {
  const page = await open(small);
  await page.keyboard.type("x");
  assert.equal((await written(page))[0], "x");
  for (const [button, expected] of [[".erase", "x"], [".hint", "rox"], [".pool button >> nth=0", "roxax"]]) {
    await page.locator(button).focus();
    await page.keyboard.press("Space");
    await page.keyboard.type("x");
    assert.equal(await page.locator(".answer").inputValue(), expected);
  }
  page.on("dialog", (dialog) => dialog.accept());
  await page.locator(".restart").click();
  await page.keyboard.type("r");
  assert.deepEqual(await written(page), ["r", "", "", "", ""]);
});

test("Tab to Pista hints the row being worked on", async () => {
  const page = await open(small);
  await page.locator(".clues button").nth(1).click();
  while (!(await page.evaluate(() => document.activeElement.matches(".hint")))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  assert.deepEqual(await written(page), ["", "case", "", "", ""]);
  assert.deepEqual(await taken(page), ["ca", "se"]);
});

test("a letter is corrected in mid-word", async () => {
  const page = await open(small);
  await page.locator(".clues button").nth(1).click();
  await page.keyboard.type("caxxria");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
  await page.locator(".row.active > .cell:nth-of-type(5).caret").waitFor();
  await page.keyboard.type("e");
  assert.equal(await page.locator(".answer").inputValue(), "caxxeria");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Backspace");
  assert.equal((await written(page))[1], "caxeria");
  await page.locator(".row.active > .cell").nth(2).click();
  await page.keyboard.type("s");
  assert.deepEqual(await rowsThatAre(page, "solved"), [2]);
});

test("tapping a syllable again returns it, from whichever row", async () => {
  const page = await open(small, phone(375, 553));
  for (const text of ["se", "ro"]) await tile(page, text).tap();
  await tile(page, "se").tap();
  assert.deepEqual([(await written(page))[0], await taken(page)], ["ro", ["ro"]]);
  await page.locator(".next").tap();
  await tile(page, "ro").tap();
  assert.deepEqual([await written(page), await taken(page)], [["", "", "", "", ""], []]);
});

test("of equal syllables, a solved word uses up those that it took", async () => {
  const page = await open(small);
  await tile(page, "ca").nth(0).click();
  await page.locator(".next").click();
  for (const each of [tile(page, "ca").nth(2), tile(page, "se"), tile(page, "rí"), tile(page, "a").first()]) await each.click();
  await page.reload();
  const states = await tile(page, "ca").evaluateAll((tiles) => tiles.map((it) => [it.ariaPressed, it.disabled]));
  assert.deepEqual(states, [["true", false], ["false", false], ["false", true]]);
});

test("too long is wrong", async () => {
  const lines = ["roer|Gastar con los dientes", "ejecutoria|Sentencia firme"];
  const page = await open(makeLesson("too-long", lines, "--frase", "Reoj", "--columnas", "1,2"), phone(360, 640));
  for (const text of ["ro", "e", "ria"]) await tile(page, text).tap();
  assert.equal((await written(page))[0], "roer");
  assert.deepEqual([await rowsThatAre(page, "solved"), await rowsThatAre(page, "wrong")], [[], [1]]);
  assert.match(await page.locator(".current").innerText(), /Sobran 2 letras/);
});

test("a short wrong word is marked on Enter", async () => {
  const page = await open(small);
  await page.keyboard.type("ra");
  assert.deepEqual(await rowsThatAre(page, "wrong"), []);
  await page.keyboard.press("Enter");
  assert.deepEqual([await rowsThatAre(page, "wrong"), await rowsThatAre(page, "active")], [[1], [1]]);
  assert.match(await page.locator(".current").innerText(), /Faltan 2 letras/);
});

test("the easy level shows letters outside the marked cells, and a word is still typed or tapped whole", async () => {
  const page = await open(makeSmall("easy", "--nivel", "facil"));
  assert.equal(await page.locator(".marked[data-given]").count(), 0);
  assert.equal(await page.locator(".answer").getAttribute("placeholder"), "r···");
  await page.keyboard.type("roer" + "caseria");
  for (const syllable of ["ca", "ca", "o"]) await freeTile(page, syllable).click();
  assert.deepEqual(await rowsThatAre(page, "solved"), [1, 2, 3]);
});

test("the hard level has no syllables, and still gives hints", async () => {
  const page = await open(makeSmall("hard", "--nivel", "dificil"));
  assert.equal(await page.locator(".pool").count(), 0);
  await page.locator(".hint").click();
  assert.equal((await written(page))[0], "ro");
});
