import { setTimeout as sleep } from 'node:timers/promises';

export async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const median = (values) => percentile(values, 0.5);

/** The time of each of `count` calls, one after another. */
export async function inTurn(count, work) {
  const times = [];
  for (let i = 0; i < count; i += 1) times.push(await millisecondsOf(() => work(i)));
  return times;
}

const BEAT_MS = 20;

/** The time of each call, made on a steady beat whether the last has answered or not, so that no stall hides. */
export async function onTheBeat(goesOn, work) {
  const calls = [];
  for (const start = performance.now(); goesOn(calls.length);) {
    const number = calls.length;
    calls.push(millisecondsOf(() => work(number)));
    calls.at(-1).catch(() => {});
    await sleep(Math.max(0, start + calls.length * BEAT_MS - performance.now()));
  }
  return Promise.all(calls);
}
