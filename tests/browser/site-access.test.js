import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { audit } from "./audit.js";
import { folder, newTab } from "./chromium.js";
import { see, serve } from "./server.js";

const examplesOn = (port) => serve(["--ejemplos", "--no-abrir", "--puerto", port]);

test("a bookmark says what to do after a restart, and works once the new address has been opened", async () => {
  const first = await examplesOn("0");
  const page = await newTab();
  await page.goto(first.url);
  assert.deepEqual(await page.evaluate(() => [location.search, document.cookie]), ["", ""]);
  const bookmark = new URL("./familia?persona=Carlos+II", first.url);
  first.server.kill();
  await once(first.server, "exit");

  const second = await examplesOn(bookmark.port);
  await page.goto(bookmark.href);
  await see(page, "Esta dirección ha caducado");
  await audit(page);
  await page.goto(second.url);
  for (const old of [bookmark, new URL("/familia?persona=Carlos+II", bookmark)]) {
    await page.goto(old.href, { waitUntil: "commit" });
    await page.getByRole("heading", { name: /Carlos II/ }).first().waitFor();
  }
});

test("a server on another port gets no cookie, and its page can neither read nor change anything", async () => {
  const { url } = await serve(["--no-abrir", "--puerto", "0", "--db", "vecino.db"]);
  const page = await newTab();
  await page.goto(url);
  const received = [];
  const other = createServer((request, response) => {
    received.push(request.headers.cookie, request.headers.referer);
    response.end("otra");
  }).listen(0, "127.0.0.1");
  await once(other, "listening");
  // Its refusals are the point, and no error of ours.
  page.context().removeAllListeners("console");
  await page.evaluate((port) => void location.assign(`http://127.0.0.1:${port}/`), other.address().port);
  await see(page, "otra");
  assert.deepEqual(received.slice(0, 2), [undefined, undefined]);

  // It is even given the secret path, which it has no way to learn.
  const results = await page.evaluate(async (home) => {
    const attempt = (address, options) =>
      fetch(new URL(address, home), { credentials: "include", ...options }).then(() => "read", () => "refused");
    const change = { method: "POST", mode: "no-cors", body: new FormData() };
    return [await attempt("./"), await attempt("./", { mode: "no-cors" }), await attempt("./ejemplos", change)];
  }, url);
  other.close().closeAllConnections();
  assert.deepEqual(results, ["refused", "refused", "refused"]);
  assert.ok(!existsSync(join(folder, "vecino.db")));
});

test("the address on the browser's command line holds no secret, and works once", async () => {
  writeFileSync(join(folder, "xdg-open"), '#!/bin/sh\necho "$1" > abriendo && mv abriendo abierta\n', { mode: 0o755 });
  const { url } = await serve(["--ejemplos", "--puerto", "0"], { PATH: `${folder}:${process.env.PATH}` });
  while (!existsSync(join(folder, "abierta"))) await pause(20);
  const opened = readFileSync(join(folder, "abierta"), "utf8").trim();
  for (const secret of url.match(/[0-9a-f]{32}/g)) assert.ok(!opened.includes(secret));

  const [owner, stranger] = [await newTab(), await newTab()];
  await owner.goto(opened);
  await see(owner, "Lo que hay guardado");
  await stranger.goto(opened);
  await see(stranger, "Esta dirección ha caducado");
});
