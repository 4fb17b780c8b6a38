import assert from "node:assert/strict";
import { test } from "node:test";
import { tool } from "./chromium.js";
import { MARKUP, downloaded, field, importText, open, see } from "./site.js";

/** A couple with forty-five children, and then some of the tree's own. */
function tree(id, father, rest) {
  const children = Array.from({ length: 45 }, (_, n) => `${id}${n},Vástago ${n + 1} Oliva,M,13/03/${1800 + n},${id}P,${id}M\n`);
  const parents = `${id}P,${father},M,17/01/1770,,\n${id}M,Catalina Ruiz Mora,F,1775,,\n`;
  return `id,nombre,sexo,nacimiento,padre,madre\n${parents}${children.join("")}${rest}`;
}
importText("mio.csv", tree("a", "José Oliva Soto", `aX,Petra ${MARKUP},F,,aP,aM\n`));
importText("primo.csv", tree("b", "Joseph Oliva", "bX,(sin nombre),F,,bP,bM\n"));

const button = (page, name) => page.getByRole("button", { name });

test("Fusionar: ticks outlive the turning of pages, and are joined as one change", async () => {
  const page = await open("/fusionar");
  await field(page, "Su árbol").selectOption("mio.csv");
  await field(page, "El otro árbol").selectOption("primo.csv");
  await button(page, "Comparar").click();
  await see(page, "47 pares seguros y 1 dudoso");
  await see(page, MARKUP);
  await page.getByRole("checkbox", { name: /mio.csv:aX/ }).check();
  await see(page, "Pares marcados en total: 48");

  await button(page, /Todos los seguros/).click();
  await page.getByRole("checkbox", { name: /mio.csv:a0 / }).uncheck();
  await button(page, /Siguiente/).click();
  await see(page, "Página 2 de 2");
  await button(page, "Desmarcarla").click();
  await see(page, "Pares marcados en total: 40");
  const table = await downloaded(page, button(page, /CSV/));
  assert.match(table, /mio.csv:a0;primo.csv:b0;no;seguro/);

  await button(page, "Unir los marcados").click();
  await see(page, "Se han unido 40 pares");
  assert.equal(JSON.parse(tool("cambios", "--formato", "json")).length, 1);
});

test("Fusionar: the pairs stay side by side on a phone", async () => {
  const page = await open("/fusionar?a=mio.csv&b=primo.csv&ver=seguros", { viewport: { width: 360, height: 700 } });
  const [left, right] = await Promise.all([0, 1].map((n) => page.locator(".record").nth(n).boundingBox()));
  assert.equal(left.y, right.y);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
