import assert from "node:assert/strict";
import { test } from "node:test";
import { downloaded, field, link, open, see } from "./site.js";

test("Libro: is asked for from a card, and downloaded", async () => {
  const page = await open("/familia?persona=Felipe II");
  await link(page, "Su libro de familia").click();
  await see(page, /El libro de Felipe II .* tendrá/);
  await field(page, "Quiénes").selectOption("Sus descendientes");
  await field(page, "Generaciones").fill("2");
  assert.match(await downloaded(page, page.getByRole("button", { name: /Descargar el libro/ })), /^%PDF/);
  await see(page, "--descendientes --generaciones 2");
});
