import { describe, expect, test } from 'vitest';
import { READERS, checkCase, fuzzerOf, inputOf, pumpOf } from './support/cases.js';

const SEED = Number(process.env.SEED ?? 2026);
const CASES = 120;
const PUMPED_CASES = 6;

const load = (path) => import(/* @vite-ignore */ `../../src/${path}`);

/** What went wrong in each case, by the number that `scripts/fuzz.js --case` takes. */
async function failuresOf(count, check) {
  const failures = [];
  for (let number = 0; number < count; number += 1) {
    try {
      await check(number);
    } catch (error) {
      failures.push(`case ${number}: ${error.stack}`);
    }
  }
  return failures;
}

describe.each(READERS)('%s', async (reader) => {
  const fuzzer = await fuzzerOf(reader, load);

  test('a seed fixes the cases, which differ', () => {
    const inputs = () => Array.from({ length: 20 }, (_, number) => inputOf(fuzzer, SEED, number).toString('hex'));
    expect(inputs()).toEqual(inputs());
    expect(new Set(inputs()).size).toBeGreaterThan(5);
  });

  test('generated and damaged files keep the invariants', async () => {
    expect(await failuresOf(CASES, (number) => checkCase(fuzzer, SEED, number))).toEqual([]);
  });

  test('so do files with a long repetition', async () => {
    const check = (number) => checkCase(fuzzer, SEED, number, pumpOf(fuzzer, SEED, number).bytesAt(20_000));
    expect(await failuresOf(PUMPED_CASES, check)).toEqual([]);
  });
});
