// Plays the exported page and the served one by touch. Usage: npm install && node --test
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { setTimeout as wait } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { burrow, exportPage, launch, phone, repository, scratch, serve } from "./phone.mjs";

const MARKUP = "<img src=x onerror=alert(1)></script>";
const browser = await launch();
after(() => browser.close());

/** Writes a district whose one way goes right, down and left, with a seed at each corner. */
function writeDistrict(file, name = "Yard", firstRow = "#P..o") {
  const rows = ["", firstRow, "####.", "#XC.o"].concat(Array(17).fill(""));
  fs.writeFileSync(scratch("yard.txt"), `#name ${JSON.stringify(name)}\n${rows.map((row) => row.padEnd(21, "#")).join("\n")}`);
  fs.mkdirSync(scratch(file.split("/")[0]), { recursive: true });
  burrow("convert", "yard.txt", file);
}

/** Wins that district with one drag. */
async function win({ finger, until }) {
  await finger.down();
  await finger.move(20, 0);
  await until("seeds", "1 /");
  await finger.move(0, 20);
  await until("seeds", "2 /");
  await finger.move(-20, 0);
  await finger.up();
  await until("outcome", "Escaped!");
}

async function eventually(find) {
  for (let tries = 0; tries < 600 && !find(); tries++) await wait(50);
  return find() || assert.fail("it never happened");
}

const replaysIn = (folder) =>
  (fs.existsSync(scratch(folder)) ? fs.readdirSync(scratch(folder)) : []).filter((name) => name.endsWith(".replay"));

/** The direction of each tick of a replay, clockwise from the top, or 4 for none. */
function inputsOf(replay) {
  const held = replay.match(/inputs: "(.*)"/)[1].split(" ");
  return held.flatMap((word) => Array(+word.slice(1)).fill("URDL.".indexOf(word[0])));
}

test("the shipped replays win in WebAssembly on their last tick, with the native score", async () => {
  exportPage(repository("districts"));
  const page = fs.readFileSync(scratch("page.html"), "utf8");
  const part = (name) => inflateSync(Buffer.from(page.match(`data-${name}="(.*?)"`)[1], "base64"));
  const host = new Proxy({}, { get: () => () => 0 });
  const game = (await WebAssembly.instantiate(part("wasm"), { host })).instance.exports;
  function give(bytes) {
    const start = game.buffer(bytes.length);
    new Uint8Array(game.memory.buffer, start).set(bytes);
  }
  give(part("districts"));
  assert.ok(game.load(0));
  const replays = fs.readdirSync(repository("districts/replays")).sort();
  assert.equal(replays.length, 5);
  for (const name of replays) {
    const file = repository(`districts/replays/${name}`);
    const replay = fs.readFileSync(file, "utf8");
    const seed = BigInt(replay.match(/seed:\s*(\d+)/)[1]);
    const native = burrow("replay", repository(`districts/${name.replace(".replay", ".ron")}`), file);
    give(inputsOf(replay));
    assert.equal(game.score_of_win(seed), +native.match(/score (\d+)/)[1], name);
    give(inputsOf(replay).slice(0, -1));
    assert.equal(game.score_of_win(seed), 0, name);
    game.skip(1);
  }
});

test("touch wins the exported page, which asks nothing of the network, and its saved run comes in", async () => {
  writeDistrict("far/yard.ron", MARKUP);
  const tester = await phone(browser);
  const requests = [];
  tester.page.on("request", (request) => requests.push(request.url()));
  const address = exportPage("far");
  await tester.open(address);
  assert.equal(await tester.text("district"), MARKUP);
  await win(tester);
  await tester.page.getByText("Too easy").tap();
  await tester.page.fill("#comment", MARKUP);
  await wait(200);
  const [download] = await Promise.all([tester.page.waitForEvent("download"), tester.page.tap("#save")]);
  await download.saveAs(scratch("far/runs/saved.txt"));
  const [row] = JSON.parse(burrow("testers", "far", "--json")).districts;
  assert.deepEqual([row.wins, row.ratings.too_easy], [1, 1]);
  assert.deepEqual([requests, tester.errors], [[address], []]);
});

test("a served run arrives by itself, even after a dropped connection, and ends natively on the same tick", async (t) => {
  writeDistrict("near/yard.ron");
  const server = await serve("near");
  t.after(server.stop);
  const tester = await phone(browser);
  await tester.open(server.link);
  await tester.context.setOffline(true);
  await win(tester);
  await tester.until("notice", "Your run will be sent");
  assert.deepEqual(replaysIn("near/runs"), []);
  await tester.context.setOffline(false);
  const file = `near/runs/${await eventually(() => replaysIn("near/runs")[0])}`;
  const read = () => fs.readFileSync(scratch(file), "utf8");
  const seconds = +(await tester.text("figures")).split(" ")[0];
  assert.equal(Math.round(inputsOf(read()).length / 6), Math.round(seconds * 10));
  assert.match(burrow("replay", "near/yard.ron", file), /^Won/);
  fs.writeFileSync(scratch("short.replay"), read().replace(/(\d+)",\n\)/, (_, ticks) => `${ticks - 1}",\n)`));
  assert.throws(() => burrow("replay", "near/yard.ron", "short.replay"), { stdout: /^Unfinished/ });

  await tester.page.fill("#tester", MARKUP);
  await tester.page.tap("#next");
  await eventually(() => read().includes(`name:"${MARKUP}"`));
  assert.deepEqual([replaysIn("near/runs").length, tester.errors], [1, []]);
});

test("the served page follows an edit, and a bad token gets nothing", async (t) => {
  writeDistrict("live/yard.ron");
  const server = await serve("live/yard.ron", "--replays", "kept");
  t.after(server.stop);
  const tester = await phone(browser);
  await tester.open(server.link);
  writeDistrict("live/yard.ron", "Richer", "#Pooo");
  await tester.until("seeds", "0 / 3");
  assert.equal(await tester.text("district"), "Richer");
  const response = await tester.page.goto(server.link.replace(/.\/$/, "x/"));
  assert.equal(response.status(), 404);
});

test("a link plays its own district, and one that is cut short says so", async () => {
  writeDistrict("linked/yard.ron", "From a link");
  exportPage("linked");
  const code = fs.readFileSync(scratch("page.html"), "utf8").match(/data-districts="(.*?)"/)[1];
  const address = exportPage(repository("districts"));
  const tester = await phone(browser);
  await tester.open(`${address}#${code}`);
  assert.equal(await tester.text("district"), "From a link");
  await tester.page.goto(`${address}#${code.slice(0, -9)}`);
  await tester.until("notice", "This link is cut short");
});

test("a short swipe starts the run, hiding the tab pauses it, and keys play on", async () => {
  writeDistrict("keys/yard.ron");
  const tester = await phone(browser);
  await tester.open(exportPage("keys"));
  await tester.finger.swipe(8, 0);
  await tester.until("seeds", "1 /");
  await tester.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await tester.until("advice", "Paused");
  await tester.page.keyboard.down("s");
  await tester.until("seeds", "2 /");
  await tester.page.keyboard.down("ArrowLeft");
  await tester.until("outcome", "Escaped!");
});

test("the screen shows Pip where he is, and no seed that he has taken", async () => {
  writeDistrict("seen/yard.ron");
  const tester = await phone(browser);
  await tester.open(exportPage("seen"));
  const board = await tester.page.locator("#board").boundingBox();
  /** The colour at the middle of a tile of the first row. */
  async function colourAt(column) {
    const middle = (tile) => (board.width * (tile + 0.5)) / 21;
    const clip = { x: board.x + middle(column), y: board.y + middle(1), width: 1, height: 1 };
    return (await tester.page.screenshot({ clip, scale: "css" })).toString("base64");
  }
  await wait(200);
  const [pip, corridor, seed] = [await colourAt(1), await colourAt(2), await colourAt(4)];
  assert.equal(new Set([pip, corridor, seed]).size, 3);
  await tester.finger.swipe(20, 0);
  await tester.until("seeds", "1 /");
  await wait(500);
  assert.equal(await colourAt(1), corridor);
  assert.ok(![corridor, seed].includes(await colourAt(4)));
  await tester.finger.swipe(0, 20);
  await tester.until("seeds", "2 /");
  assert.equal(await colourAt(4), corridor);
});

test("the board fills the width, with a canvas pixel to each of the screen's", async () => {
  const address = exportPage(repository("districts"));
  for (const deviceScaleFactor of [1, 2.625, 3]) {
    const tester = await phone(browser, { deviceScaleFactor });
    await tester.open(address);
    const canvas = tester.page.locator("canvas").first();
    const { width } = await canvas.boundingBox();
    assert.ok(width > 389);
    assert.equal(await canvas.evaluate((it) => it.width), Math.round(width * deviceScaleFactor));
  }
});
