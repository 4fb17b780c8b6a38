// Headless Chromium, and the program in a folder of its own. TOOL and CHROMIUM say where the two are.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";

export const program = resolve(process.env.TOOL ?? "target/release/tool");
export const folder = mkdtempSync(join(tmpdir(), "trivium-"));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
const errors = [];

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(errors.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function tool(...words) {
  return execFileSync(program, [...words, "--db", "tool.db"], { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** A script's error fails the test, and so does whatever the content security policy refuses. */
export async function newTab(options = {}) {
  const context = await browser.newContext(options);
  // The site answers a wrong field with 400, and a stranger with 403.
  const isError = (message) => message.type() === "error" && !/status of 40[03]/.test(message.text());
  context.on("weberror", (error) => errors.push(error.error()));
  context.on("console", (message) => isError(message) && errors.push(message.text()));
  return context.newPage();
}
