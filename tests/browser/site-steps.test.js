import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./audit.js";
import { phone, tool } from "./chromium.js";
import { field, link, open, see } from "./site.js";

const steps = (...words) => JSON.parse(tool(...words, "--pasos", "--formato", "json"));

test("a sort goes forward and back, and ends in order", async () => {
  const page = await open("/", phone(360, 740));
  await link(page, "Ordenación por mezcla").click();
  const scores = async () => (await page.locator(".stretches text").allTextContents()).map(Number);
  const sort = steps("ajedrez", "ordenar", "--muestra", "12");
  await see(page, "Paso 1 de 22");
  assert.deepEqual(await scores(), sort.pasos[0].puntuaciones);
  await link(page, "Al último paso").click();
  await see(page, `${sort.comparaciones} comparaciones; n·log₂ n es 43`);
  assert.deepEqual(await scores(), sort.tableros.map((it) => it.puntuacion));
  await link(page, "Atrás").click();
  await see(page, "Paso 21 de 22");
  await audit(page);
});

test("a search draws a range for each probe, by keyboard", async () => {
  const page = await open("/pasos-buscar?puntuacion=-2");
  const search = steps("ajedrez", "buscar", "-2");
  await page.keyboard.press("ArrowRight");
  await see(page, `En el ${search.pasos[1].medio} la puntuación es ${search.pasos[1].puntuacion}`);
  assert.equal(await page.locator(".ranges .range").count(), 2);
  await page.keyboard.press("End");
  await see(page, `en el índice ${search.indice}`);
  await audit(page);
});

test("the two sides of a family's search grow until they meet", async () => {
  const page = await open("/pasos-parentesco?a=Tariq");
  await field(page, "La otra").fill("Uma");
  await page.keyboard.press("Enter");
  await link(page, "Al último paso").click();
  await see(page, "se encuentran en Isla");
  assert.deepEqual(await page.locator(".on-path").allInnerTexts(), ["Tariq", "Isla", "Uma", "Isla"]);
  await audit(page);
});
