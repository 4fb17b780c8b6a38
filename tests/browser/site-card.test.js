import assert from "node:assert/strict";
import { test } from "node:test";
import { downloaded, field, importText, link, open, see } from "./site.js";

const children = Array.from({ length: 11 }, (_, number) => `h${number},Hermano Largo ${number} Sanz,M,${1900 + number},p,m`);
importText("sanz.csv", ["id,nombre,sexo,nacimiento,padre,madre", "p,Pío Sanz,M,,,", "m,Ana Rey,F,,,", ...children, "z,Zoe Sanz,F,1915,p,m"].join("\n"));

const PHONE = { viewport: { width: 360, height: 740 } };
const button = (page, name) => page.getByRole("button", { name });

test("Familia: on a phone, the drawing opens on the person whom it is about", async () => {
  for (const address of ["/familia?persona=Zoe+Sanz", "/familia?persona=Felipe+II", "/familia?persona=sanz.csv:h0", "/parentesco?a=Carlos+II&b=Felipe+II"]) {
    const page = await open(address, PHONE);
    const box = await page.locator(".picture [aria-current] rect").first().boundingBox();
    assert.ok(box.x >= 0 && box.x + box.width <= 360, address);
    if (address.startsWith("/familia")) assert.ok(box.y + box.height <= 740, address);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});

test("Familia: a person is corrected, and given a child, from their card", async () => {
  const page = await open("/familia?persona=Zoe+Sanz", PHONE);
  await page.getByText("Corregir sus datos").click();
  const facts = page.locator("#corregir-datos");
  await field(facts, "Fecha de nacimiento").fill("31/02/1916");
  await field(facts, "Lugar de nacimiento").fill("Soria");
  await page.keyboard.press("Enter");
  await see(page, "ese día no existe");
  await field(facts, "Fecha de nacimiento").fill("28/02/1916");
  await button(page, "Guardar los datos").click();
  await see(page, "28/02/1916, en Soria");

  await page.getByText("Añadir un pariente").click();
  await field(page.locator("#anadir-pariente"), "Nombre").fill("Noa Sanz");
  await button(page, "Añadir el pariente").click();
  await page.locator(".facts").getByRole("link", { name: /Noa Sanz/ }).click();
  await page.getByRole("heading", { name: "Noa Sanz", level: 1 }).waitFor();
  await link(page, "Su ascendencia").click();
  await see(page, "Noa Sanz tiene 3 antepasados conocidos en 2 generaciones");
  assert.match(await downloaded(page, link(page, /Tabla en CSV/)), /2;4;2;2/);
});

test("Familia: «Ver más» lists more lines each time", async () => {
  const page = await open("/parentesco?a=Felipe+IV&b=Mariana+de+Austria&limite=3");
  const rows = page.locator(".lines tbody tr");
  const before = await rows.count();
  await link(page, "Ver más").click();
  await rows.nth(before).waitFor();
});

test("Familia: a fan that is cut says so, and pasted pairs are answered", async () => {
  importText("line.csv", `padre,hijo\n${Array.from({ length: 12 }, (_, it) => `Gen${it + 1},Gen${it}`).join("\n")}`);
  const page = await open("/familia?persona=Gen0");
  await field(page, "Forma").selectOption("Abanico");
  await field(page, "Generaciones").fill("12");
  assert.match(await downloaded(page, button(page, /PDF/).first()), /^%PDF/);
  await see(page, "para ver más");

  await link(page, "Muchos pares").click();
  await page.getByRole("textbox").fill("Zoe Sanz, Pío Sanz\nFelipe 1605, Carlos II");
  await button(page, "Ver qué son").click();
  await see(page, "Carlos II es hijo de Felipe IV");
  assert.match(await downloaded(page, link(page, /Todos en CSV/)), /Zoe Sanz/);
});
