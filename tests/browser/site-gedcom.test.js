import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, downloaded, field, importText, link, open, see } from "./site.js";

importText(
  "roa.ged",
  `0 HEAD\n0 @P1@ INDI\n1 NAME Blas /Roa/\n1 DEAT\n2 DATE 1998\n1 OCCU Herrero\n2 SOUR Censo de 1960
1 NOTE Primera\n2 CONT ${MARKUP}\n0 @P2@ INDI\n1 NAME Noa /Roa/\n1 BIRT\n2 DATE 1975
0 @G1@ FAM\n1 HUSB @P1@\n1 CHIL @P2@\n0 TRLR\n`,
);

test("Familia: a card has its events, notes and sources, as text", async () => {
  const page = await open("/familia?persona=Blas+Roa");
  assert.deepEqual(await page.locator(".fact-list li").allInnerTexts(), [
    "Ocupación: Herrero",
    `Primera\n${MARKUP}`,
    "Censo de 1960 (ocupación)",
  ]);
  await field(page, "Quiénes").selectOption("Descendientes");
  await field(page, "Privacidad").selectOption("Sin vivos ni reservado");
  const chart = await downloaded(page, page.getByRole("button", { name: "↓ SVG" }));
  assert.match(chart, /persona viva/);
  assert.doesNotMatch(chart, /Noa/);
});

test("Familia: a branch with someone living is downloaded only once that is decided", async () => {
  const page = await open("/familia?persona=Blas+Roa");
  await link(page, "Exportar su rama…").click();
  await page.getByRole("heading", { name: "Exportar a GEDCOM" }).waitFor();
  const button = page.getByRole("button", { name: /Descargar/ });
  await field(page, "Quiénes").selectOption("Descendientes");
  await button.click();
  await see(page, "1 persona que puede estar viva");
  await field(page, "Privacidad").selectOption("Sin vivos ni reservado");
  const shared = await downloaded(page, button);
  assert.match(shared, /1 OCCU Herrero/);
  assert.doesNotMatch(shared, /Noa|1975|Felipe/);
  await field(page, "Privacidad").selectOption("Todo");
  assert.match(await downloaded(page, button), /1 NAME Noa \/Roa\//);
});
