import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "./chromium.js";
import { downloaded, field, importText, link, open, reach, see } from "./site.js";

const ewes = Array.from({ length: 92 }, (_, number) => `O${number},,,hembra,Alta\n`).join("");
importText("ovejas.csv", `id,padre,madre,sexo,Majada\nCarnero,,,macho,Alta\n${ewes}`);

const tile = (page, name) => page.locator(".tiles div", { has: page.getByText(name, { exact: true }) }).locator("dd");
const rows = (page) => page.locator("tbody tr").filter({ visible: true });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("a year: the report of a farm, the males' quotas, the plan and a certificate", async () => {
  const page = await open("/poblacion");
  await field(page, "Solo los vivos").check();
  await field(page, "Ganadería").fill("la vega");
  await page.keyboard.press("Enter");
  await reach(page, "donde.ganaderia", "la vega");
  assert.equal(await tile(page, "Individuos").innerText(), "18");
  assert.match(await downloaded(page, link(page, /Informe en PDF/)), /^%PDF-/);
  assert.match(await downloaded(page, link(page, /Excel/)), /^PK/);

  await link(page, "Contribuciones").click();
  await field(page, "Columna que se mejora").selectOption("Índice");
  await field(page, "Coancestría, como mucho").fill("0.01");
  await press(page, "Calcular");
  await see(page, /la menor posible es 0\.1/);
  await field(page, "Coancestría, como mucho").fill("15 %");
  await press(page, "Calcular");
  await see(page, "Media de «Índice»");
  assert.match(await downloaded(page, link(page, /Cupos en CSV/)), /^macho,hembras\nES/);

  await press(page, "Planear los cruces con estos cupos");
  await see(page, "Cupos: los de la lista");
  assert.equal(await rows(page).count(), 13);
  await field(page, "Consanguinidad, como mucho").fill("0.05");
  await press(page, "Planear");
  await see(page, "Las hembras sin cruce");
  await rows(page).first().getByRole("link").first().click();
  assert.match(await downloaded(page, page.getByRole("button", { name: /Certificado/ })), /^%PDF-/);
});

test("a list has pages, and downloads and prints whole from any of them", async () => {
  const page = await open("/cruces?vista=plan&donde.majada=Alta");
  assert.equal(await rows(page).count(), 50);
  await link(page, /Siguiente/).click();
  await see(page, "Página 2");
  assert.equal(await rows(page).count(), 42);
  assert.equal((await downloaded(page, link(page, /CSV/))).trim().split("\n").length, 93);
  await page.emulateMedia({ media: "print" });
  assert.equal(await rows(page).count(), 92);
  assert.equal(await field(page, "Nacidos").isVisible(), false);
  await see(page, "Animales: los que cumplen «Majada=Alta».");
  await page.emulateMedia({ media: "screen" });
  await link(page, /Ver todas las filas/).click();
  await reach(page, "todas", "si");
  assert.equal(await rows(page).count(), 92);
});

test("a pasted group is kept before it is applied, and after a visit to an animal", async () => {
  const page = await open("/poblacion");
  await page.getByText("Grupo: todos").click();
  await page.getByLabel("Nombres o ids").fill("Tomillo\nBaronesa\nAceituna");
  await link(page, "Coancestría").click();
  await see(page, "Los menos emparentados");
  assert.equal(await rows(page).count(), 3);
  await link(page, /Tomillo/).click();
  await link(page, "Mejores parejas").click();
  await see(page, "Las mejores parejas");
  assert.equal(await rows(page).count(), 2);
  await link(page, "Familia").click();
  await link(page, "Población").click();
  assert.equal(await tile(page, "Individuos").innerText(), "3");
});

test("on a phone a plot's labels can be read, and nothing is off the screen", async () => {
  const page = await open("/poblacion?donde.fuente=vacas.csv", phone(360, 740));
  const labels = page.locator(".picture text").filter({ visible: true });
  const heights = await labels.evaluateAll((all) => all.map((label) => label.getBoundingClientRect().height));
  assert.ok(heights.length > 20 && Math.min(...heights) >= 12, String(heights));
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
});
