// Times a million Code Jam cases of the hardest test set's size, in the command and in the page.
import { execFileSync } from "node:child_process";
import { Site } from "../tests/browser/support/site.js";
import { median, round } from "./figures.js";

const CASES = 1_000_000;
const coordinate = (index, prime) => ((index * prime) % 2_000_000_001) - 1_000_000_000;
// An odd sum makes every case one that has a path to work out.
const line = (_, index) => `${coordinate(index, 982_451_653) | 1} ${coordinate(index, 715_225_739) & ~1}\n`;
const input = `${CASES}\n${Array.from({ length: CASES }, line).join("")}`;

function timeCommand() {
  const start = performance.now();
  execFileSync("target/release/cubelab", ["expogo"], { input, stdio: ["pipe", "ignore", "inherit"] });
  return performance.now() - start;
}

async function timePage(site) {
  const page = await site.newPage(`<cubelab-expogo mode="cases"></cubelab-expogo>`);
  const picker = page.locator("input[type=file]");
  await picker.evaluate((input) => input.addEventListener("change", () => (window.start = performance.now()), true));
  await picker.setInputFiles({ name: "cases.in", mimeType: "text/plain", buffer: Buffer.from(input) });
  const time = await page.evaluate(() => window.figure.ready.then(() => performance.now() - window.start));
  await site.closePages();
  return time;
}

const command = median(Array.from({ length: 5 }, timeCommand));
const site = await Site.start();
const page = median([await timePage(site), await timePage(site), await timePage(site)]);
await site.stop();
console.table([{ cases: CASES, "command ms": round(command), "page ms": round(page) }]);
