// Gives the command an input past each limit, under a cap on memory and time. It fails unless each is refused.
import { measure } from "./command.js";
import { round } from "./figures.js";
import { OVERSIZED } from "./oversized.js";

const cap = { megabytes: 1500, seconds: 10 };

const rows = Object.entries(OVERSIZED).map(([name, [call, refusal, input]]) => {
  const { status, message, seconds, megabytes } = measure(call(), { cap, input });
  const isRefused = (status === 1 || status === 2) && refusal.test(message);
  if (!isRefused) console.error(`${name}: status ${status}, ${message.slice(-300)}`);
  return { input: name, refused: isRefused, seconds: round(seconds), "peak MB": round(megabytes) };
});
console.table(rows);
process.exitCode = Number(rows.some((row) => !row.refused));
