import { isUnfinished } from '../../contract/scan.js';
import type { Store } from '../../store/store.js';
import { groupedBy } from '../../util/lists.js';
import { DAY_MS } from '../../util/time.js';
import { scannedSiteOf } from './site-scans.js';

/** A scan's list of URLs is as long as its site, so a nightly scan would fill the disk. Its pages stay. */
const KEPT_SCANS = 20;
const KEPT_MS = DAY_MS;

/** Another site's frequent scans must not leave a site without two to compare. A preview's address is never used again. */
const KEPT_OF_SITE = 2;
const KEPT_OF_SITE_MS = 90 * DAY_MS;

const ROWS_AT_ONCE = 5000;
const SCANS_AT_ONCE = 1000;

/** Deletes the scans of a collection that are neither among its latest, nor of the last day, nor the last of their site. */
export async function pruneScans(store: Store, collection: number, name: string): Promise<void> {
  const latest = await store.read(({ scans }) => scans.list(collection, Number.MAX_SAFE_INTEGER, SCANS_AT_ONCE));
  const withResult = latest.filter(({ progress }) => progress.figures !== undefined);
  const lastOfSite = new Set(
    [...groupedBy(withResult, scannedSiteOf).values()].flatMap((some) => some.slice(0, KEPT_OF_SITE)),
  );
  const old = latest
    .filter((scan) => !isUnfinished(scan))
    .slice(KEPT_SCANS)
    .filter((scan) => (scan.finishedAt ?? 0) < Date.now() - (lastOfSite.has(scan) ? KEPT_OF_SITE_MS : KEPT_MS));
  for (const { key } of old) await deleteScan(store, name, key);
}

export async function deleteScan(store: Store, collectionName: string, key: number): Promise<void> {
  while (!(await store.writeTo(collectionName, ({ scans }) => scans.deleteSome(key, ROWS_AT_ONCE))));
}
