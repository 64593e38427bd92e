import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SlowAnswers } from '../../src/ui/slow-answers.js';

const PATIENCE = 700;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** `runs` has each run that was started, for the test to end. */
function setUp() {
  const [slow, runs] = [new SlowAnswers(PATIENCE), []];
  const ask = () => new Promise((resolve, reject) => runs.push({ resolve, reject }));

  /** What a view gets that was first asked for at `since`, if `meanwhile` happens while it waits. */
  async function look({ key = 'question', since = Date.now(), meanwhile } = {}) {
    await vi.advanceTimersByTimeAsync(1);
    const latest = slow.get(key, since, ask).catch((error) => ({ error }));
    await vi.advanceTimersByTimeAsync(1);
    meanwhile?.();
    await vi.advanceTimersByTimeAsync(PATIENCE);
    return latest;
  }
  return { slow, runs, look };
}

test('a quick answer is given at once, and leaves no timer', async () => {
  expect(await setUp().slow.get('question', Date.now(), async () => 1)).toEqual({ value: 1, isPending: false });
  expect(vi.getTimerCount()).toBe(0);
});

test('a slow answer is pending, and looking again waits for the same run', async () => {
  const [{ runs, look }, since] = [setUp(), Date.now()];
  expect(await look({ since })).toEqual({ value: undefined, isPending: true });
  expect(await look({ since })).toEqual({ value: undefined, isPending: true });
  runs[0].resolve('first');
  expect(await look({ since })).toEqual({ value: 'first', isPending: false });
  expect(runs).toHaveLength(1);
});

test('a new visit asks anew, and sees the answer from before while it waits', async () => {
  const { runs, look } = setUp();
  await look({ meanwhile: () => runs[0].resolve('old') });
  const since = Date.now();
  expect(await look({ since })).toEqual({ value: 'old', isPending: true });
  expect(await look({ since, meanwhile: () => runs[1].resolve('new') })).toEqual({ value: 'new', isPending: false });
});

test('visits during a run share one more, which starts when that has ended', async () => {
  const { runs, look } = setUp();
  await look();
  const since = Date.now();
  for (let visit = 0; visit < 3; visit += 1) await look();
  expect(runs).toHaveLength(1);
  expect(await look({ since, meanwhile: () => runs[0].resolve('old') })).toEqual({ value: 'old', isPending: true });
  expect(await look({ since, meanwhile: () => runs[1].resolve('new') })).toEqual({ value: 'new', isPending: false });
  expect(runs).toHaveLength(2);
});

test('a question neither waits for another nor gets its answer', async () => {
  const { runs, look } = setUp();
  await look({ key: 'a' });
  expect(await look({ key: 'b', meanwhile: () => runs[1].resolve('b') })).toEqual({ value: 'b', isPending: false });
  expect(await look({ key: 'a' })).toEqual({ value: undefined, isPending: true });
});

test('a late failure reaches the visit that waited for it, and the next visit tries again', async () => {
  const [{ runs, look }, since, error] = [setUp(), Date.now(), new Error('locked')];
  await look({ since });
  runs[0].reject(error);
  expect(await look({ since })).toEqual({ error });
  expect(await look()).toEqual({ value: undefined, isPending: true });
  expect(runs).toHaveLength(2);
});

test('the answers to old questions are forgotten', async () => {
  const { slow, look } = setUp();
  for (let key = 0; key < 100; key += 1) await slow.get(String(key), Date.now(), async () => key);
  expect([(await look({ key: '0' })).value, (await look({ key: '99' })).value]).toEqual([undefined, 99]);
});
