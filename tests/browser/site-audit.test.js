import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./audit.js";
import { phone } from "./chromium.js";
import { MARKUP, firstUrl, open } from "./site.js";

/** Views that no link leads to, or only with other parameters. */
const TYPED = [
  "/", "/nada", "/explorador?desde=x", "/fichas?vocabulario=isla",
  `/hoja?fila=1&hoja=${encodeURIComponent("Frase: So\nColumnas: 1,2\nsol|Astro")}`, "/partida?numero=1", "/familia?persona=Carlos+II",
  `/jugador?nombre=${encodeURIComponent(MARKUP)}`, "/parentesco?a=Felipe+IV&b=Carlos+II", "/familia?persona=Felipe",
];

/** Addresses of one kind give the same page with other figures. */
const kindOf = (url) => `${url.pathname}?${url.searchParams.get("vista") ?? ""}`;

for (const [screen, options] of [
  ["a phone, in the dark", { ...phone(360, 740), colorScheme: "dark" }],
  ["a desktop", { viewport: { width: 1280, height: 720 } }],
]) {
  test(`every kind of page passes the audit on ${screen}`, async () => {
    const page = await open("/", options);
    const pending = TYPED.map((address) => new URL(`.${address}`, firstUrl));
    const kinds = new Set();
    const failures = [];
    for (const url of pending) {
      await page.goto(url.href);
      await audit(page).catch(({ message }) => failures.push(message));
      const links = await page.locator("a[href^='./']").evaluateAll((all) => all.map((it) => it.getAttribute("href")));
      for (const next of links.map((href) => new URL(href, url))) {
        if (next.searchParams.has("salida") || kinds.has(kindOf(next))) continue;
        kinds.add(kindOf(next));
        pending.push(next);
      }
    }
    assert.deepEqual(failures, []);
    assert.ok(kinds.size > 25);
  });
}
