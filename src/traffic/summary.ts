import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import type { TrafficSummary } from '../contract/traffic.js';
import { unlistedOf } from '../store/traffic.js';
import { iso } from '../util/time.js';
import { originOf } from '../util/url.js';
import { byKey } from '../util/walk.js';
import { storedUrlsOf } from './stored-urls.js';

/** The sums of all that was imported. */
export async function getTraffic({ store }: Catalog, name: string): Promise<TrafficSummary> {
  const { key, rows, first } = await store.read(async (reader) => {
    const { key } = await existingCollection(reader, name);
    const rows = await byKey(reader.traffic.all.bind(reader.traffic, key), ({ url }) => url);
    return { key, rows, first: (await reader.traffic.marks(key, undefined, 1)).at(0) };
  });
  const totals = { views: 0, crawls: 0, clicks: 0, impressions: 0 };
  const all = rows.size;
  for await (const urls of all === 0 ? [] : storedUrlsOf(store, key)) {
    for (const url of urls) {
      const row = rows.get(url);
      if (row === undefined) continue;
      // A page's URL comes again as an address.
      rows.delete(url);
      totals.views += row.views;
      totals.crawls += row.crawls + row.variantCrawls;
      totals.clicks += row.clicks ?? 0;
      totals.impressions += row.impressions ?? 0;
    }
  }
  return {
    urls: all - rows.size,
    totals,
    unmatchedUrls: [...rows.keys()].filter((url) => url !== unlistedOf(originOf(url))).length,
    loggedSince: first === undefined ? null : iso(first[0] * 1000),
  };
}
