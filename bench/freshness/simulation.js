// Runs the real scheduler, on a real SQLite file, against a made-up site and a supplied clock.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { closeCatalog, openCatalog } from '../../dist/catalog/open.js';
import { WatchRequest } from '../../dist/contract/watch.js';
import { Scheduler } from '../../dist/crawl/watch/scheduler.js';
import { putWatch } from '../../dist/crawl/watch/watches.js';
import { openSqliteStore } from '../../dist/store/sqlite/sqlite-store.js';
import { DAY_MS } from '../../dist/util/time.js';
import { pagesOf, roundRobinFetches, stalenessOf } from './world.js';

const START = Date.UTC(2026, 0, 1);
const STEPS_PER_DAY = 24;
const SITEMAP = 'https://example.com/sitemap.xml';

const sightingOf = (url) => ({ url, via: 'list', depth: 0, lastmod: null });

/** As a scan and the import of a log leave a collection. */
function seed({ store }, pages) {
  return store.write(async (writer) => {
    const { key } = await writer.collection('default');
    const record = { source: SITEMAP, etag: null, lastModified: null, basis: '', directives: '', links: null };
    for (const { url } of pages)
      await writer.scans.putFetchRecord(key, { ...record, url, fetchedAt: START, awaySince: null });
    await writer.sites.list(
      key,
      pages.map(({ url }) => url),
      SITEMAP,
    );
    await writer.traffic.addLogged(
      key,
      pages.map(({ url, logged }) => ({ url, views: logged, crawls: 0, variantCrawls: 0 })),
    );
  });
}

/** Gives the days on which each page was fetched. */
async function watch(catalog, pages, days, dailyBudget) {
  let day = 0;
  const now = () => START + Math.round(day * DAY_MS);
  const visits = new Map(pages.map(({ url, changes }) => [url, { changes, seen: 0, fetches: [] }]));
  const fetch = ({ url }) => {
    const visit = visits.get(url);
    const before = visit.seen;
    while (visit.changes[visit.seen] <= day) visit.seen += 1;
    visit.fetches.push(day);
    const hasChanged = visit.seen > before;
    return { ...sightingOf(url), outcome: hasChanged ? 'stored' : 'unchanged', detail: null, hasChanged };
  };
  await putWatch(catalog, { now, changed() {} }, 'default', WatchRequest.parse({ url: SITEMAP, dailyBudget }));
  const scheduler = new Scheduler(catalog, 'default', now);
  await scheduler.sight(pages.map(({ url }) => sightingOf(url)));
  for (let step = 0; step < days * STEPS_PER_DAY; step += 1) {
    day = step / STEPS_PER_DAY;
    await scheduler.plan();
    for (let turn; turn?.isFull !== false;) {
      turn = await scheduler.take();
      await scheduler.report(turn.entries.map(fetch));
    }
  }
  return pages.map(({ url }) => visits.get(url).fetches);
}

export async function simulate({ pageCount = 10_000, days = 90, dailyBudget = 1000, randomSeed = 1 } = {}) {
  const pages = pagesOf(pageCount, days, randomSeed);
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-freshness-'));
  const catalog = await openCatalog(await openSqliteStore(join(folder, 'pages.db')));
  try {
    await seed(catalog, pages);
    const times = await watch(catalog, pages, days, dailyBudget);
    const staleness = stalenessOf(pages, days, (i) => times[i]);
    const perDay = new Array(days).fill(0);
    for (const day of times.flat()) perDay[Math.floor(day)] += 1;
    const gapsOf = (fetches) => [...fetches, days].map((day, i) => day - (fetches[i - 1] ?? 0));
    return {
      fetches: times.flat().length,
      staleness,
      roundRobin: roundRobinFetches(pages, days, staleness),
      busiestDay: Math.max(...perDay),
      longestWaitDays: times.flatMap(gapsOf).reduce((a, b) => Math.max(a, b)),
    };
  } finally {
    await closeCatalog(catalog);
    rmSync(folder, { recursive: true });
  }
}
