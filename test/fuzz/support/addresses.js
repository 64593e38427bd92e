import assert from 'node:assert/strict';
import { SITE, chunksOf } from './pieces.js';

/** Reads sitemaps, feeds and lists of URLs. */
export async function addressReader(load) {
  const { readSitemap, NotASitemap } = await load('crawl/sitemap/read.js');
  const { normaliseUrl } = await load('util/url.js');

  async function read(bytes, random, cutter) {
    const options = {
      base: random.pick([`${SITE}/maps/sitemap.xml`, undefined]),
      contentType: random.pick(['', '', 'text/xml; charset=shift_jis', 'text/csv; charset=utf-16']),
      column: random.oneIn(8) ? random.pick(['1', '2', 'URL']) : undefined,
    };
    const items = [];
    try {
      for await (const batch of readSitemap(chunksOf(bytes, cutter), options)) items.push(...batch);
    } catch (error) {
      if (!(error instanceof NotASitemap)) throw error;
      assert.equal(items.length, 0, 'a refusal comes before any item');
      return [{ kind: 'fault', detail: error.message }];
    }
    return items;
  }

  async function check(bytes, again) {
    const items = await read(bytes, again());
    assert.deepEqual(await read(bytes, again(), again()), items, 'the chunks make no difference');
    assert.ok(items.filter(({ kind }) => kind === 'fault').length <= 16, 'faults are few');
    for (const { kind, url, lastmod, detail } of items) {
      if (kind === 'fault') assert.ok(detail.length < 2000 && !/\p{Cc}/u.test(detail), `printable: ${detail}`);
      else assert.ok(url.length <= 2048 && normaliseUrl(url) === url, `normalised: ${url}`);
      if (lastmod !== undefined) assert.equal(new Date(lastmod).toISOString(), lastmod);
    }
  }

  return { read, check };
}
