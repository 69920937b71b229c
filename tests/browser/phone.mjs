// A phone in real Chromium, and the `burrow` program in a scratch folder. BURROW names the program.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const program = path.resolve(process.env.BURROW ?? repository("target/debug/burrow"));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "burrow-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

export const scratch = (name) => path.join(folder, name);
export const burrow = (...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });

/** Exports some districts, and returns the page's address. */
export function exportPage(districts) {
  burrow("convert", districts, "page.html");
  return pathToFileURL(scratch("page.html")).href;
}

/** Starts `burrow serve` on the loopback address. */
export async function serve(...args) {
  const server = spawn(program, ["serve", ...args, "--host", "127.0.0.1"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const [link] = await once(createInterface(server.stdout), "line");
  return { link, stop: () => server.kill() };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** A phone in portrait, with a finger. */
export async function phone(browser, options = {}) {
  const portrait = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
  const context = await browser.newContext({ ...portrait, ...options });
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("dialog", (dialog) => errors.push(`dialog: ${dialog.message()}`));
  let point;
  const send = (type, touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const finger = {
    down: () => send("touchStart", [(point = { x: 160, y: 300 })]),
    move: (dx, dy) => send("touchMove", [(point = { x: point.x + dx, y: point.y + dy })]),
    up: () => send("touchEnd", []),
    async swipe(dx, dy) {
      await finger.down();
      await finger.move(dx, dy);
      await finger.up();
    },
  };
  const text = (id) => page.locator(`#${id}`).textContent();
  const until = (id, start) =>
    page.waitForFunction(([id, start]) => document.getElementById(id).textContent.startsWith(start), [id, start]);
  async function open(address) {
    await page.goto(address);
    await until("advice", "Swipe");
  }
  return { context, page, devtools, errors, finger, text, until, open };
}
