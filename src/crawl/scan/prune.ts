import { isUnfinished } from '../../contract/scan.js';
import type { Store } from '../../store/store.js';

/** A scan's list of URLs is as long as its site, so a nightly scan would fill the disk. Its pages stay. */
const KEPT_SCANS = 20;
const KEPT_MS = 24 * 3600_000;

const ROWS_AT_ONCE = 5000;
const SCANS_AT_ONCE = 1000;

/** Deletes the scans of a collection that are neither among its latest nor of the last day. */
export async function pruneScans(store: Store, collection: number, name: string): Promise<void> {
  const latest = await store.read(({ scans }) => scans.list(collection, Number.MAX_SAFE_INTEGER, SCANS_AT_ONCE));
  const old = latest
    .filter((scan) => !isUnfinished(scan))
    .slice(KEPT_SCANS)
    .filter(({ finishedAt }) => (finishedAt ?? 0) < Date.now() - KEPT_MS);
  for (const { key } of old) await deleteScan(store, name, key);
}

export async function deleteScan(store: Store, collectionName: string, key: number): Promise<void> {
  while (!(await store.writeTo(collectionName, ({ scans }) => scans.deleteSome(key, ROWS_AT_ONCE))));
}
