import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { PLACE_KEPT_MS } from '../../../src/store/coordinator.js';
import { open, times } from '../support.js';

const LONG_MS = 60_000;
const coordinator = async () => (await open()).store.coordinator;

test('of many who ask at once, one gets a lease', async () => {
  const leases = await coordinator();
  const grants = await Promise.all(times(20, (i) => leases.take('host', `replica ${i}`, LONG_MS)));
  expect(grants.filter(Boolean)).toEqual([{ note: null }]);
  expect(await leases.take('another host', 'replica 0', LONG_MS)).toEqual({ note: null });
});

test('the first who was refused comes next, and gets the note', async () => {
  const leases = await coordinator();
  await leases.take('host', 'a', LONG_MS);
  expect(await leases.renew('host', 'a', LONG_MS, null)).toBe('held');
  for (const holder of ['b', 'c']) expect(await leases.take('host', holder, LONG_MS)).toBeUndefined();
  expect(await leases.renew('host', 'a', LONG_MS, null)).toBe('wanted');
  await leases.release('host', 'a', 'wait a second');
  for (const holder of ['a', 'c']) expect(await leases.take('host', holder, LONG_MS)).toBeUndefined();
  expect(await leases.take('host', 'b', LONG_MS)).toEqual({ note: 'wait a second' });
});

test('one who stops asking loses its place', async () => {
  const leases = await coordinator();
  for (const holder of ['a', 'b']) await leases.take('host', holder, LONG_MS);
  await sleep(PLACE_KEPT_MS + 50);
  expect(await leases.renew('host', 'a', LONG_MS, null)).toBe('held');
  await leases.release('host', 'a', null);
  expect(await leases.take('host', 'c', LONG_MS)).toEqual({ note: null });
});

test('a lease that has run out is taken over, and its old holder can do nothing with it', async () => {
  const leases = await coordinator();
  await leases.take('host', 'a', LONG_MS);
  await leases.renew('host', 'a', 10, 'paused');
  await sleep(30);
  expect(await leases.take('host', 'b', LONG_MS)).toEqual({ note: 'paused' });
  expect(await leases.renew('host', 'a', LONG_MS, null)).toBe('lost');
  await leases.release('host', 'a', null);
  expect(await leases.take('host', 'c', LONG_MS)).toBeUndefined();
});

test("a minute's requests pass at once, and a refused one costs nothing", async () => {
  const limits = await coordinator();
  const waits = await Promise.all(times(8, () => limits.spend('key', 3)));
  expect(waits.filter((wait) => wait === 0)).toHaveLength(3);
  expect(Math.max(...waits)).toBeLessThanOrEqual(20_100);
  expect(await limits.spend('another key', 3)).toBe(0);
});
