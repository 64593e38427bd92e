import type { ChangedCollection, Collection, List } from '../contract/answers.js';
import { isUnfinished, pagesReadBy } from '../contract/scan.js';
import { DEFAULT_COLLECTION, type Settings } from '../contract/settings.js';
import { analysisSettingsKey, selectionOf } from '../core/fingerprint/analysis.js';
import type { StoredCollection } from '../store/collections.js';
import type { Reader } from '../store/store.js';
import type { Catalog, Embedder } from './catalog.js';
import { existingCollection, isStaging, newCollection, settingsOf } from './collections.js';
import { countUnembedded } from './meaning/embedder.js';
import { keyAfter, listed, type Paging } from './paging.js';
import { outdateCollection } from './template/rulings.js';

const SCANS_LOOKED_AT = 100;

async function described(reader: Reader, collection: StoredCollection, { detail }: Embedder): Promise<Collection> {
  const { name, pages, key } = collection;
  const unembedded = await countUnembedded(reader, collection);
  const stale = Math.max(await reader.countStale(key), unembedded);
  return {
    name,
    pages,
    settings: settingsOf(collection),
    rederiving: stale === 0 ? null : { done: pages - stale, total: pages, ...(unembedded > 0 && { detail }) },
  };
}

export function getCollection({ store, embedder }: Catalog, name: string): Promise<Collection> {
  return store.read(async (reader) => described(reader, await existingCollection(reader, name), embedder));
}

/** As after a scan of a mistyped address. It is not deleted, because whoever started the scan still asks for its cause. */
async function holdsOnlyFailedScans(
  reader: Reader,
  { key, name, pages, settings }: StoredCollection,
): Promise<boolean> {
  if (pages > 0 || name === DEFAULT_COLLECTION || Object.keys(settings).length > 0) return false;
  const scans = await reader.scans.list(key, Number.MAX_SAFE_INTEGER, SCANS_LOOKED_AT);
  return (
    scans.length > 0 &&
    scans.every((scan) => !isUnfinished(scan) && pagesReadBy(scan.progress) === 0) &&
    (await reader.watches.of(key)) === undefined &&
    (await reader.webhooks.of(key)).length === 0 &&
    (await reader.traffic.all(key, '', 1)).length === 0
  );
}

export function listCollections(
  { store, embedder }: Catalog,
  paging: Paging,
  isShown: (name: string) => boolean,
): Promise<List<Collection>> {
  return store.read(async (reader) => {
    const following: StoredCollection[] = [];
    for (let after = keyAfter(paging); following.length <= paging.limit;) {
      const some = await reader.collections(after, paging.limit + 1);
      if (some.length === 0) break;
      for (const one of some)
        if (!isStaging(one.name) && isShown(one.name) && !(await holdsOnlyFailedScans(reader, one)))
          following.push(one);
      after = some[some.length - 1].name;
    }
    return listed(
      await Promise.all(following.map((one) => described(reader, one, embedder))),
      paging,
      ({ name }) => name,
    );
  });
}

/** Creates a collection or changes its settings. Those that are not named stay as they are. */
export async function putCollection(
  { store, background, embedder }: Catalog,
  name: string,
  changes: Partial<Settings>,
): Promise<{ created: boolean; collection: ChangedCollection }> {
  const result = await store.writeTo(name, async (writer) => {
    const existing = await writer.collection(name);
    const before = existing ?? (await newCollection(writer, name));
    const after = { ...before, settings: { ...before.settings, ...changes } };
    await writer.setSettings(after.key, after.settings);
    const [old, current] = [settingsOf(before), settingsOf(after)];
    if (analysisSettingsKey(old) !== analysisSettingsKey(current)) await outdateCollection(writer, after);
    if (old.keepHtml && !current.keepHtml) await writer.dropHtml(after.key);
    const hasNewSelectors = JSON.stringify(selectionOf(old)) !== JSON.stringify(selectionOf(current));
    const warnings = warningsOf(hasNewSelectors ? await writer.countWithoutHtml(after.key) : 0);
    return { created: existing === undefined, collection: { ...(await described(writer, after, embedder)), warnings } };
  });
  background.wake();
  embedder.wake();
  return result;
}

const warningsOf = (withoutHtml: number): string[] =>
  withoutHtml === 0
    ? []
    : [
        `The new selectors cannot be applied to pages whose HTML was not kept (${withoutHtml}). Store those pages again.`,
      ];

/** The default collection always exists, so deleting it leaves it empty. */
export function deleteCollection({ store }: Catalog, name: string): Promise<void> {
  return store.writeTo(name, async (writer) => {
    await writer.deleteCollection((await existingCollection(writer, name)).key);
    if (name === DEFAULT_COLLECTION) await writer.createCollection(name);
  });
}
