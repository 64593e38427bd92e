import fc from 'fast-check';
import { expect, test } from 'vitest';
import { affordableAt, allowanceOf, budgetAt, charged } from '../../../src/crawl/watch/budget.js';
import { pageOf, startListedSite } from '../../support/site.js';
import { DAY, HOUR, startWatched } from '../../support/watch.js';

const MINUTE = 60_000;

const numbered = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`/${i}`, pageOf(i)]));

/** By how long each URL's next fetch misses the time that is given now. */
async function missesOf(watched, rows, stepMs) {
  const misses = new Map();
  while (misses.size < rows.length) {
    const asked = await watched.pass(stepMs);
    for (const [path, { nextFetchAt }] of rows)
      if (asked.includes(path) && !misses.has(path)) misses.set(path, watched.clock.time - Date.parse(nextFetchAt));
  }
  return [...misses.values()];
}

test('a URL is fetched at its time, and not before', async () => {
  const watched = await startWatched(await startListedSite(numbered(2)));
  await watched.pass();
  const due = Date.parse((await watched.urls())['/0'].nextFetchAt);
  expect(await watched.pass(due - watched.clock.time - MINUTE)).toEqual([]);
  // That round has put the next one off.
  const given = Date.parse((await watched.urls())['/0'].nextFetchAt);
  expect(given).toBe(due + 4 * MINUTE);
  expect(await watched.pass(given - watched.clock.time - 1)).toEqual([]);
  expect(await watched.pass(1)).toContain('/0');
});

test('URLs that wait for the budget are each given the time of their place in the queue', async () => {
  const watched = await startWatched(await startListedSite(numbered(140)), { dailyBudget: 40 });
  await watched.pass();
  const waiting = Object.entries(await watched.urls()).filter(([, { outcome }]) => outcome === 'pending');
  expect(waiting.length).toBeGreaterThan(100);
  expect(waiting.at(-1)[1].why).toBe(
    `It waits for the budget of 40 requests a day, behind ${waiting.length - 1} other URLs.`,
  );
  const misses = await missesOf(watched, waiting, HOUR);
  // Rounds are an hour apart here. A URL at the end of a day's budget may slip to the next day.
  expect(misses.filter((ms) => Math.abs(ms) <= 3 * HOUR).length).toBeGreaterThan(0.9 * misses.length);
});

test('a watch that no service runs says so', async () => {
  const watched = await startWatched(await startListedSite(numbered(1)));
  await watched.pass();
  watched.clock.time += HOUR;
  expect((await watched.watch()).notes).toEqual([expect.stringContaining('No service has run this watch')]);
  await watched.pass();
  expect((await watched.watch()).notes).toEqual([]);
});

test('the time at which requests are affordable is that at which spending gets to them', () => {
  const step = 5 * MINUTE;
  const start = fc.record({ credit: fc.integer({ min: -5, max: 40 }), spentToday: fc.nat(40), countedAt: fc.nat(287) });
  fc.assert(
    fc.property(start, fc.integer({ min: 1, max: 150 }), ({ countedAt, ...rest }, requests) => {
      let balance = { ...rest, countedAt: countedAt * step };
      const expected = affordableAt(balance, 40, requests);
      for (let left = requests; ; balance = budgetAt(balance, 40, balance.countedAt + step)) {
        left -= allowanceOf(balance, 40);
        if (left <= 0) break;
        balance = charged(balance, allowanceOf(balance, 40));
      }
      // The fraction of a request that a day leaves over is worth up to one request's time.
      expect(Math.abs(balance.countedAt - expected)).toBeLessThanOrEqual(DAY / 40 + step);
    }),
  );
});
