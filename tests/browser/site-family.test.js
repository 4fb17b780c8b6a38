import assert from "node:assert/strict";
import { test } from "node:test";
import { tool } from "./chromium.js";
import { downloaded, field, importText, link, open, see } from "./site.js";

importText("herd.csv", "id,padre,madre,sexo\nToro,,,M\nOtro,,,M\nVaca,,,F\nNovilla,Toro,Vaca,F\nCría,Toro,Novilla,F\n");
importText(
  "odd.ged",
  "0 HEAD\n0 @X1@ INDI\n1 NAME Luz /Paz/\n1 BIRT\n2 DATE 1900\n1 DEAT\n2 DATE 1850\n" +
    "0 @X2@ INDI\n1 NAME Luz /Paz/\n1 BIRT\n2 DATE 1990\n0 TRLR\n",
);

const heading = (page, name) => page.getByRole("heading", { name, level: 1, exact: true }).waitFor();

test("Familia: finds a person as they type, walks the tree and downloads a chart", async () => {
  const page = await open("/familia");
  await page.getByRole("combobox").pressSequentially("felipe i");
  await page.getByRole("option", { name: /Felipe IV 1605–1665/ }).click();
  await heading(page, "Felipe IV");
  assert.match(await page.locator(".facts").innerText(), /Nacimiento\s+1605/);
  await page.locator(".picture").getByRole("link", { name: /^Felipe III/ }).click();
  await heading(page, "Felipe III");
  await field(page, "Forma").selectOption("Abanico");
  assert.match(await downloaded(page, page.getByRole("button", { name: /PDF/ })), /^%PDF/);
  assert.match(await downloaded(page, page.getByRole("button", { name: /SVG/ })), /Felipe II</);
  await see(page, "--abanico --generaciones 4");
  await page.goBack();
  await page.goBack();
  await heading(page, "Felipe IV");
});

test("Familia: two people by keyboard, with all their lines", async () => {
  const page = await open("/parentesco");
  await field(page, "Una persona").focus();
  for (const name of ["Felipe IV", "Mariana"]) {
    await page.keyboard.type(name);
    await page.getByRole("option").first().getByText(name).waitFor();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
  }
  await see(page, "Mariana de Austria es sobrina de Felipe IV");
  await page.locator(".picture").getByText("Juana I", { exact: true }).waitFor();
  const text = tool("parentesco", "Felipe IV", "Mariana de Austria", "--todos");
  assert.equal(await page.locator(".lines tbody tr").count(), text.match(/: aporta /g).length);
  assert.match(await downloaded(page, page.getByRole("button", { name: /Dibujo/ })), /^<svg/);
});

test("Familia: namesakes and slips are offered beside their field", async () => {
  const page = await open("/parentesco?a=Luz+Paz&b=Felipe+IW");
  await page.locator("#a-error").getByRole("link", { name: /1990/ }).click();
  await page.locator("#b-error").waitFor();
  assert.equal(await field(page, "Y la otra").inputValue(), "Felipe IW");
  await link(page, "Felipe IV").click();
  await see(page, "ninguna relación conocida");
});

test("Población: the report, the checks and the best mates of a group", async () => {
  const page = await open("/poblacion");
  await see(page, "Consanguinidad por generación");
  await page.getByText("Grupo: todos").click();
  await page.getByLabel("Nombres o ids").fill("Toro\nOtro\nNovilla\nCría");
  await page.getByRole("button", { name: "Aplicar" }).click();
  await see(page, "0.0625 (6.25 %)");
  await link(page, "Mejores parejas").click();
  await field(page, "Para quién").fill("Novilla");
  await page.keyboard.press("Enter");
  await see(page, "Las mejores parejas");
  assert.deepEqual(await page.locator("tbody td").allInnerTexts(), ["Otro", "0", "Toro", "0.25"]);
  await link(page, "Plan de cruces").click();
  await see(page, "Un macho para cada hembra");
  assert.deepEqual(await page.locator("tbody td:nth-child(2)").allInnerTexts(), ["Otro", "Otro"]);
  await link(page, "Comprobaciones").click();
  await link(page, /Luz Paz 1900/).click();
  await heading(page, "Luz Paz");
});
