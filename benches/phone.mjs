// Times the phone's page in Chromium. It needs `npm install` in tests/browser.
// Usage: BURROW=target/release/burrow node benches/phone.mjs
import fs from "node:fs";
import { setTimeout as wait } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { exportPage, launch, phone, repository, scratch, serve } from "../tests/browser/phone.mjs";

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))].toFixed(1);
const browser = await launch();
const address = exportPage(repository("districts"));
console.log(`page: ${gzipSync(fs.readFileSync(scratch("page.html"))).length} bytes gzipped`);

/** Keeps the start and the length of each of the page's frames. */
function timeFrames() {
  const request = requestAnimationFrame;
  window.timed = [];
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const start = performance.now();
      draw(now);
      timed.push({ now, start, length: performance.now() - start });
    });
}

for (const rate of [1, 4]) {
  const tester = await phone(browser);
  await tester.page.addInitScript(timeFrames);
  await tester.devtools.send("Emulation.setCPUThrottlingRate", { rate });
  const starts = [];
  for (let load = 0; load < 7; load++) {
    await tester.open(address);
    starts.push(await tester.page.evaluate(() => timed.map((it) => it.start + it.length).find((_, index) => timed[index].length > 3)));
  }
  console.log(`CPU slowed ${rate} x: playable after ${percentile(starts, 0.5)} ms`);
  for (let district = 0; district < 5; district++) {
    await tester.finger.swipe(20, 0);
    await wait(500);
    await tester.page.evaluate(() => (timed.length = 0));
    for (const [dx, dy] of [[0, 20], [-20, 0], [20, 0], [-20, 0], [20, 0], [-20, 0]]) {
      await tester.finger.swipe(dx, dy);
      await wait(1000);
    }
    const timed = await tester.page.evaluate(() => timed);
    const perSecond = (1000 * (timed.length - 1)) / (timed.at(-1).now - timed[0].now);
    const lengths = timed.map((it) => it.length);
    const script = `${percentile(lengths, 0.5)} ms of script (99 %: ${percentile(lengths, 0.99)})`;
    console.log(`  ${await tester.text("district")}: ${perSecond.toFixed(1)} frames a second, of ${script}`);
    // A run that has been lost hides the button.
    await tester.page.dispatchEvent("#skip", "click");
  }
  await tester.context.close();
}

const source = fs.readFileSync(repository("districts/05-core-vault.ron"), "utf8");
fs.writeFileSync(scratch("vault.ron"), source);
const server = await serve("vault.ron");
const tester = await phone(browser);
await tester.open(server.link);
const delays = [];
for (let edit = 0; edit < 20; edit++) {
  await wait(7 * edit);
  const start = performance.now();
  fs.writeFileSync(scratch("vault.ron"), source.replace("Core Vault", `Edit ${edit}.`));
  await tester.until("district", `Edit ${edit}.`);
  delays.push(performance.now() - start);
}
console.log(`a saved edit is on the served page after ${percentile(delays, 0.5)} ms (at most ${percentile(delays, 1)})`);
server.stop();
await browser.close();
