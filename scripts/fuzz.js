// Fuzzes the built readers for crashes, broken invariants, hangs and growth beyond linear.
// Usage: node scripts/fuzz.js [READER...] [--minutes 10] [--seed 1] [--case NUMBER [--save FILE]]
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import { READERS, checkCase, fuzzerOf, inputOf } from '../test/fuzz/support/cases.js';
import { checkGrowth } from '../test/fuzz/support/growth.js';

/** A pumped case costs far more than another, so only every so many are pumped. */
const PUMP_EVERY = 4;

/** CPU time, so that a busy machine is not taken for a hang. A reader that waits for ever uses none. */
const HANG_CPU_SECONDS = 30;
const HANG_SECONDS = 300;

const load = (path) => import(`../dist/${path}`);

if (isMainThread) await main();
else await runCases(workerData);

async function main() {
  const text = { type: 'string' };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { minutes: { ...text, default: '10' }, seed: { ...text, default: '1' }, case: text, save: text },
  });
  const [minutes, seed, first] = [values.minutes, values.seed, values.case ?? 0].map(Number);
  if (positionals.some((name) => !READERS.includes(name)) || ![minutes, seed, first].every((value) => value >= 0)) {
    console.error(`Give numbers to --minutes, --seed and --case. The readers are ${READERS.join(', ')}.`);
    process.exit(2);
  }
  for (const reader of positionals.length > 0 ? positionals : READERS) {
    if (values.save !== undefined) writeFileSync(values.save, inputOf(await fuzzerOf(reader, load), seed, first));
    await fuzz({ reader, seed, first, until: values.case === undefined ? Date.now() + minutes * 60_000 : 0 });
  }
}

async function fuzz({ reader, seed, first, until }) {
  const started = cpuSeconds();
  let failures = 0;
  const report = ({ number, message }) => {
    failures += 1;
    process.exitCode = 1;
    console.log(`FAILED: node scripts/fuzz.js ${reader} --seed ${seed} --case ${number}\n  ${message.slice(0, 1500)}`);
  };
  let next = first;
  do next = (await watched({ reader, seed, first: next, until }, report)) + 1;
  while (Date.now() < until);
  const pumped = Math.ceil(next / PUMP_EVERY) - Math.ceil(first / PUMP_EVERY);
  const cpu = Math.round(cpuSeconds() - started);
  console.log(
    `${reader}: ${next - first} cases, ${pumped} also pumped, ${failures} failed; seed ${seed}, ${cpu} s of CPU`,
  );
}

/** Runs cases in a thread that can be stopped, and gives the number of the last one. */
function watched(plan, report) {
  const current = new Int32Array(new SharedArrayBuffer(4)).fill(plan.first);
  const worker = new Worker(new URL(import.meta.url), { workerData: { ...plan, current } });
  let seen = {};
  const watchdog = setInterval(() => {
    if (seen.number !== current[0]) seen = { number: current[0], cpu: cpuSeconds(), time: Date.now() };
    if (cpuSeconds() - seen.cpu < HANG_CPU_SECONDS && Date.now() - seen.time < HANG_SECONDS * 1000) return;
    clearInterval(watchdog);
    report({ number: current[0], message: 'hangs' });
    void worker.terminate();
  }, 1000);
  worker.on('message', report);
  worker.on('error', (error) => report({ number: current[0], message: error.stack }));
  return new Promise((resolve) =>
    worker.on('exit', (code) => {
      clearInterval(watchdog);
      // Node's code for a top-level await that nothing can settle.
      if (code === 13) report({ number: current[0], message: 'waits for ever' });
      resolve(current[0]);
    }),
  );
}

async function runCases({ reader, seed, first, until, current }) {
  const fuzzer = await fuzzerOf(reader, load);
  for (let number = first; number === first || Date.now() < until; number += 1) {
    Atomics.store(current, 0, number);
    try {
      await checkCase(fuzzer, seed, number);
      if (number % PUMP_EVERY === 0) await checkGrowth(fuzzer, seed, number, until === 0);
    } catch (error) {
      parentPort.postMessage({ number, message: error.stack });
    }
  }
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
