import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulate } from '../../../bench/freshness/simulation.js';
import { allowanceOf, charged, fullBudget, budgetAt } from '../../../src/crawl/watch/budget.js';
import { NO_HISTORY, observed, rateOf } from '../../../src/crawl/watch/change-rate.js';
import { Scheduler } from '../../../src/crawl/watch/scheduler.js';
import { DEFAULT, startService } from '../../support/service.js';
import { sized } from '../../support/soak.js';
import { DAY, HOUR } from '../../support/watch.js';

test('pages over 90 days take at most half the fetches of round-robin', { timeout: 600_000 }, async () => {
  const pageCount = sized(2000, 10_000);
  const dailyBudget = pageCount / 10;
  const { fetches, roundRobin, busiestDay, longestWaitDays } = await simulate({ pageCount, dailyBudget });
  expect(fetches).toBeLessThanOrEqual(roundRobin / 2);
  expect(busiestDay).toBeLessThanOrEqual(dailyBudget);
  expect(longestWaitDays).toBeLessThanOrEqual(61);
});

test('URLs under the threshold wait and say so, but none for ever, however much the others need', async () => {
  let time = Date.UTC(2030, 0, 1);
  const { call, store, list, catalog } = await startService({ now: () => time, background: false });
  const urls = Array.from({ length: 300 }, (_, i) => `https://a.example/${i}`);
  const busy = urls.slice(0, 30);
  await store(urls.map((url) => ({ url, text: url, views: busy.includes(url) ? 1e6 : 0 })));
  await call('PUT', `${DEFAULT}/watch`, { url: 'https://a.example/', dailyBudget: 10 });
  const scheduler = new Scheduler(catalog, 'default', () => time);
  await scheduler.sight(urls.map((url) => ({ url, via: 'list', depth: 0, lastmod: null })));
  const fetches = new Map(urls.map((url) => [url, 0]));
  const waits = new Set();
  for (let step = 0; step < 4 * 200; step += 1, time += 6 * HOUR) {
    await scheduler.plan();
    const { entries } = await scheduler.take();
    for (const { url } of entries) fetches.set(url, fetches.get(url) + 1);
    await scheduler.report(entries.map((one) => ({ ...one, outcome: 'stored', hasChanged: busy.includes(one.url) })));
    if (step % 100 === 0) for (const { waiting } of await list(`${DEFAULT}/urls`, 1000)) waits.add(waiting);
  }
  const counts = [...fetches.values()];
  expect(Math.min(...counts)).toBeGreaterThanOrEqual(2);
  expect(Math.min(...counts.slice(0, 30))).toBeGreaterThan(3 * Math.max(...counts.slice(30)));
  expect([...waits]).toEqual(expect.arrayContaining(['threshold', 'tier', 'budget']));
});

test('a change never lowers the estimated rate, and a fetch without one never raises it', () => {
  const fetches = fc.array(fc.tuple(fc.double({ min: 0, max: 400, noNaN: true }), fc.boolean()), { maxLength: 60 });
  fc.assert(
    fc.property(fetches, (series) => {
      let history = NO_HISTORY;
      for (const [days, hasChanged] of series) {
        const before = rateOf(history);
        history = observed(history, days, hasChanged);
        expect((rateOf(history) / before - 1) * (hasChanged ? 1 : -1)).toBeGreaterThan(-1e-9);
        expect(rateOf(history)).toBeGreaterThan(0);
      }
    }),
  );
});

test('whoever spends all that the balance allows never exceeds the budget of a day', () => {
  fc.assert(
    fc.property(fc.integer({ min: 10, max: 5000 }), fc.array(fc.nat(DAY), { maxLength: 80 }), (budget, pauses) => {
      let [now, balance] = [0, fullBudget(budget, 0)];
      const spent = [];
      for (const pause of pauses) {
        balance = budgetAt(balance, budget, (now += pause));
        const day = Math.floor(now / DAY);
        spent[day] = (spent[day] ?? 0) + allowanceOf(balance, budget);
        balance = charged(balance, allowanceOf(balance, budget));
        expect(spent[day]).toBeLessThanOrEqual(budget);
      }
    }),
  );
});
