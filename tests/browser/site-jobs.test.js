import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { audit } from "./audit.js";
import { folder } from "./chromium.js";
import { button, link, open, see } from "./site.js";

/** Holds the database until the function that it returns is called, or the test ends. */
async function lock(context, kind) {
  const writer = spawn("sqlite3", ["tool.db"], { cwd: folder });
  writer.stdin.write(`BEGIN ${kind}; SELECT 1;\n`);
  await once(writer.stdout, "data");
  const release = () => writer.stdin.end();
  context.after(release);
  return release;
}

async function paste(page, name) {
  await page.getByLabel(/Celdas copiadas/).fill(`padre,hijo\n${name},${name} hijo\n`);
  await page.getByLabel("Nombre", { exact: true }).fill(name);
  await button(page, "Importar lo pegado").click();
  await page.waitForURL(/tarea/);
}

test("a job goes on while other pages are read, and its result waits", async (context) => {
  const page = await open("/importar");
  const release = await lock(context, "IMMEDIATE");
  await paste(page, "Zenón");
  await audit(page);
  await link(page, "Partidas").click();
  await see(page, "Importando:");
  await audit(page);
  release();
  await see(page, "Ha terminado.");
  await link(page, "Ver").click();
  await see(page, "Zenón hijo");
});

test("a page that a job keeps from reading opens by itself afterwards", async (context) => {
  const page = await open("/importar");
  const release = await lock(context, "EXCLUSIVE");
  await paste(page, "Yago");
  await link(page, "Inicio").click();
  await see(page, "se abrirá sola");
  release();
  await page.getByRole("row", { name: /Yago/ }).waitFor();
});

test("a job is cancelled from its page", async (context) => {
  const page = await open("/importar");
  await lock(context, "IMMEDIATE");
  await paste(page, "Ximeno");
  await button(page, "Cancelar").click();
  await see(page, "la base de datos sigue como estaba");
});
