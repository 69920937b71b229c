// Takes the phone's page before and after a run, as before.png and after.png in the current folder.
import { setTimeout as wait } from "node:timers/promises";
import { exportPage, launch, phone, repository } from "../tests/browser/phone.mjs";

const browser = await launch();
const { page, finger, open, text } = await phone(browser, { deviceScaleFactor: 2 });
await open(exportPage(repository("districts")));
await page.screenshot({ path: "before.png" });
const swipes = [[20, 0], [0, -20], [-20, 0], [0, -20], [20, 0], [0, 20], [-20, 0]];
for (let count = 0; !(await text("outcome")); count++) {
  await finger.swipe(...swipes[count % swipes.length]);
  await wait(600);
}
await wait(1000);
await page.screenshot({ path: "after.png" });
await browser.close();
