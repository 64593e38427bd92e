import { setTimeout as sleep } from 'node:timers/promises';
import { templateKey } from '../../core/template/ranges.js';
import { modelSource } from '../../embed/source.js';
import type { StoredCollection } from '../../store/collections.js';
import { underLease } from '../../store/lease.js';
import type { Reader } from '../../store/store.js';
import { Background } from '../../util/background.js';
import { byKey } from '../../util/walk.js';
import type { Catalog, Embedder } from '../catalog.js';
import { isStaging, settingsOf, unlessDeleted } from '../collections.js';
import { embedPages } from './embed-pages.js';

/** A stop waits no longer for a download or a long page. */
const STOPPING_MS = 2000;

/** How many of a collection's pages wait to be embedded. */
export async function countUnembedded(reader: Reader, collection: StoredCollection): Promise<number> {
  if (!settingsOf(collection).meaning) return 0;
  return collection.pages - (await reader.embeddings.count(collection.key, modelSource().id));
}

/** It has a loop of its own, so that a slow or failing model holds up no other background work. */
export function embedderOf(catalog: () => Catalog): Embedder {
  /** By collection, the id at which the search for pages goes on. */
  const places = new Map<number, string>();
  let isStopped = false;

  async function takeStep({ key, name }: StoredCollection): Promise<boolean> {
    const { store, workers } = catalog();
    const afterId = places.get(key) ?? '';
    const onProgress = (detail: string): void => void embedder.onProgress((embedder.detail = detail));
    const { model, pages } = await workers.analyse('meaning', embedPages, name, afterId, onProgress);
    embedder.detail = undefined;
    places.set(key, pages.at(-1)?.id ?? '');
    if (pages.length === 0) return afterId !== '';
    await store.writeTo(name, async (writer) => {
      const rows = new Map((await writer.pageRows(pages.map(({ page }) => page))).map((row) => [row.key, row]));
      for (const page of pages) {
        const row = rows.get(page.page);
        // It may have changed meanwhile.
        if (row && templateKey(row.templateRanges) === page.template) await writer.embeddings.put(key, model, page);
      }
    });
    return true;
  }

  async function step(): Promise<boolean> {
    const { store } = catalog();
    const waiting = await store.read(async (reader) => {
      const found = new Map<StoredCollection, number>();
      for (const one of (await byKey(reader.collections.bind(reader), ({ name }) => name)).values())
        if (!isStaging(one.name)) found.set(one, await countUnembedded(reader, one));
      return [...found].filter(([, count]) => count > 0);
    });
    let hasWorked = false;
    for (const [collection, count] of waiting) {
      const { name, pages } = collection;
      embedder.onProgress(`Embedding the pages of "${name}": ${pages - count} of ${pages}.`);
      await underLease(store.coordinator, `embed ${name}`, async () => {
        hasWorked = (await takeStep(collection).catch(unlessDeleted)) === true || hasWorked;
      }).catch((error: Error) => {
        embedder.detail = error.message;
        throw error;
      });
    }
    return hasWorked;
  }

  const background = new Background(step);
  const embedder: Embedder = {
    detail: undefined,
    onProgress: () => {},
    start: (onError) => background.start((error) => isStopped || onError(error)),
    wake: () => background.wake(),
    finish: () => background.finish(),
    async stop() {
      isStopped = true;
      await Promise.race([background.stop(), sleep(STOPPING_MS, undefined, { ref: false })]);
    },
  };
  return embedder;
}
