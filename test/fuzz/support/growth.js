import { pumpOf } from './cases.js';
import { Random } from './random.js';

/** Each is under one of the readers' caps on a tag, a line or a file, beyond which any cost looks linear. */
const LARGE_SIZES = [15_000, 60_000, 120_000, 120_000, 450_000];

/** Shorter times are mostly noise. */
const TELLING_MS = 25;

/** Twice the input takes twice as long if the cost is linear, and four times if it is quadratic. */
const STEP = 2;
const MOST_GROWTH = 2.8;
const REPEATS = 6;

/**
 * Throws if a pumped case's CPU time outgrows its size over two steps in a row, which no single threshold explains.
 * A `thorough` check, as of a case that has failed, is for a fresh process: it judges only once the code is warm.
 */
export async function checkGrowth(fuzzer, seed, number, thorough = false) {
  const pump = pumpOf(fuzzer, seed, number);
  const size = new Random('size', seed, number).pick(LARGE_SIZES);
  const timeAt = async (length) => {
    const bytes = pump.bytesAt(length);
    const start = process.cpuUsage();
    await fuzzer.read(bytes, new Random('options', seed, number));
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  };
  for (let round = 0; thorough && round < REPEATS; round += 1) await timeAt(size);
  const least = [Infinity, Infinity, Infinity];
  for (let round = 0; round < REPEATS; round += 1) {
    least[0] = Math.min(least[0], await timeAt(size));
    if (least[0] < (thorough ? TELLING_MS / 5 : TELLING_MS)) return;
    least[1] = Math.min(least[1], await timeAt(size / STEP));
    if (least[0] < MOST_GROWTH * least[1]) return;
    least[2] = Math.min(least[2], await timeAt(size / STEP ** 2));
    if (round > 0 && least[1] < MOST_GROWTH * least[2]) return;
  }
  const times = least.map((ms, i) => `${ms.toFixed(1)} ms at ${Math.round(size / STEP ** i)}`).join(', ');
  throw new Error(`grows faster than its input: ${times} characters of ${pump.description}`);
}
