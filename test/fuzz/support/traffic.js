import assert from 'node:assert/strict';
import { SITE, chunksOf } from './pieces.js';

const KNOWN = [`${SITE}/`, `${SITE}/a`, `${SITE}/b`, `${SITE}/page`, `${SITE}/%C3%A9`, 'https://x.org/a'];

/** Imports exports and logs into lists, where the service would write to its store. */
export async function trafficReader(load) {
  const { readTraffic } = await load('traffic/import.js');
  const { findPagesTable } = await load('traffic/export/archive.js');
  const { KnownUrls } = await load('traffic/known-urls.js');
  const { Problem } = await load('contract/problem.js');
  const known = await KnownUrls.of([KNOWN]);

  async function read(bytes, random, cutter) {
    const stored = { searched: [], logged: [], marks: [] };
    const traffic = {
      of: async () => undefined,
      putSearched: async (_, rows) => stored.searched.push(...rows),
      addLogged: async (_, rows) => stored.logged.push(...rows),
      markRequests: async (_, marks) => (stored.marks.push(...marks), [...marks.keys()]),
    };
    const site = random.pick([undefined, undefined, 'example.com', SITE]);
    try {
      const file = { chunks: chunksOf(bytes, cutter), contentType: '' };
      const job = { known, site, write: (work) => work(traffic, 1) };
      return { result: await readTraffic(file, job, (archive) => findPagesTable(undefined, archive)), ...stored };
    } catch (error) {
      if (error instanceof Problem) return { refusal: error.message };
      throw error;
    }
  }

  async function check(bytes, again) {
    const whole = await read(bytes, again());
    assert.deepEqual(await read(bytes, again(), again()), whole, 'the chunks make no difference');
    if ('refusal' in whole) return assert.ok(whole.refusal.length < 2000, 'a refusal is short');
    const { result, searched, logged, marks } = whole;
    const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
    assert.ok(Object.values(result.totals).every(isCount), 'totals are counts');
    assert.ok(result.errors.length <= 101 && result.errors.every(({ detail }) => detail.length < 1000));
    assert.ok(searched.length <= result.matched + result.unmatched, 'a row gives at most one URL');
    for (const { url, clicks, impressions } of searched)
      assert.ok(/^https?:\/\/[!-~]+$/.test(url) && isCount(clicks) && isCount(impressions), `stored ${url}`);
    assert.ok(logged.every(({ url }) => KNOWN.includes(url)));
    assert.ok(marks.flat().every(Number.isSafeInteger), 'marks are whole numbers');
    if (result.kind === 'log') assert.equal(result.totals.views + result.totals.crawls, result.matched);
  }

  return { read, check };
}
