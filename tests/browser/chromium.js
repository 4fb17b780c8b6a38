// Headless browsers, and the program in a folder of its own. TOOL, CHROMIUM and FIREFOX say where they are.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { chromium, firefox } from "playwright-core";

export const program = resolve(process.env.TOOL ?? "target/release/tool");
export const folder = mkdtempSync(join(tmpdir(), "trivium-"));
const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();
const browsers = [await chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium"), args: ["--disable-quic"] })];
const errors = [];

afterEach(async () => {
  for (const context of browsers.flatMap((browser) => browser.contexts())) await context.close();
  assert.deepEqual(errors.splice(0), []);
});

after(async () => {
  for (const browser of browsers) await browser.close();
  rmSync(folder, { recursive: true });
});

export function tool(...words) {
  return execFileSync(program, [...words, "--db", "tool.db"], { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** A script's error fails the test, and so does whatever the content security policy refuses. */
export async function newTab(options = {}, browser = browsers[0]) {
  const context = await browser.newContext(options);
  // The site answers a wrong field with 400, a stranger with 403, an unknown page with 404, and a view that
  // waits for a job with 503.
  const isError = (message) => message.type() === "error" && !/status of (40[034]|503)/.test(message.text());
  context.on("weberror", (error) => errors.push(error.error()));
  context.on("console", (message) => isError(message) && errors.push(message.text()));
  return context.newPage();
}

/** This channel drives the Firefox that people have, and not a build made for testing. Playwright is held at
 * 1.64, because later versions send it a command that Debian's Firefox does not know. */
export async function newFirefoxTab(options = {}) {
  browsers[1] ??= await firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? which("firefox-esr") });
  return newTab(options, browsers[1]);
}
