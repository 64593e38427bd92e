import { setTimeout as sleep } from 'node:timers/promises';
import { templateKey } from '../../core/template/ranges.js';
import { modelSource } from '../../embed/source.js';
import type { StoredCollection } from '../../store/collections.js';
import type { EmbeddingReader } from '../../store/embeddings.js';
import { underLease } from '../../store/lease.js';
import type { Reader } from '../../store/store.js';
import { Background } from '../../util/background.js';
import { byKey } from '../../util/walk.js';
import type { Catalog, Embedder } from '../catalog.js';
import { isStaging, settingsOf, unlessDeleted } from '../collections.js';
import { embedPages } from './embed-pages.js';

/** A stop waits no longer for a download or a long page. */
const STOPPING_MS = 2000;

const STEP_PAGES = 16;
const ASK_AGAIN_MS = 200;

/** How many of a collection's pages wait to be embedded. */
export async function countUnembedded(reader: Reader, collection: StoredCollection): Promise<number> {
  if (!settingsOf(collection).meaning) return 0;
  return collection.pages - (await reader.embeddings.count(collection.key, modelSource().id));
}

/** It may walk through the whole collection. */
export const pagesToEmbed = (
  { store }: Catalog,
  ...where: Parameters<EmbeddingReader['lacking']>
): ReturnType<EmbeddingReader['lacking']> => store.read(({ embeddings }) => embeddings.lacking(...where));

/** It has a loop of its own, so that a slow or failing model holds up no other background work. */
export function embedderOf(catalog: () => Catalog): Embedder {
  /** By collection: the id at which the search for pages goes on, and whether its last step failed. */
  const places = new Map<number, { afterId: string; hasFailed?: boolean }>();
  /** By collection, the model and the revision at which nothing was left. */
  const settled = new Map<number, string>();
  let isStopped = false;

  /** After a failure, pages go one by one, so that one that the model refuses holds up no other. */
  async function takeStep({ key, name }: StoredCollection): Promise<boolean> {
    const [{ store, workers }, model] = [catalog(), modelSource().id];
    const { afterId, hasFailed } = places.get(key) ?? { afterId: '' };
    const next = await workers.analyse('bulk', pagesToEmbed, key, model, afterId, hasFailed ? 1 : STEP_PAGES);
    if (next.length === 0) return places.delete(key);
    places.set(key, { afterId: next.length === 1 ? next[0].id : afterId, hasFailed: true });
    const onProgress = (detail: string): void => embedder.onProgress((embedder.detail = detail));
    const pages = await workers.analyse(
      'meaning',
      embedPages,
      name,
      next.map((page) => page.key),
      onProgress,
    );
    places.set(key, { afterId: pages.at(-1)?.id ?? afterId });
    embedder.detail = undefined;
    // A page may have changed meanwhile. If its collection was replaced, it is gone.
    await store.writeTo(name, async (writer) => {
      const rows = new Map((await writer.pageRows(pages.map(({ page }) => page))).map((row) => [row.key, row]));
      for (const page of pages) {
        const row = rows.get(page.page);
        if (row && templateKey(row.templateRanges) === page.template) await writer.embeddings.put(key, model, page);
      }
    });
    return true;
  }

  async function waitingIn(reader: Reader): Promise<[StoredCollection, number][]> {
    const waiting: [StoredCollection, number][] = [];
    for (const one of (await byKey(reader.collections.bind(reader), ({ name }) => name)).values()) {
      const state = settingsOf(one).meaning && `${modelSource().id} ${one.epoch} ${one.revision}`;
      if (!state || isStaging(one.name) || settled.get(one.key) === state) continue;
      const count = await countUnembedded(reader, one);
      if (count > 0) waiting.push([one, count]);
      else settled.set(one.key, state);
    }
    return waiting;
  }

  async function step(): Promise<boolean> {
    const { store } = catalog();
    let hasMore = false;
    const failures: Error[] = [];
    for (const [collection, count] of await store.read(waitingIn)) {
      const { name, pages } = collection;
      embedder.onProgress(`Embedding the pages of "${name}": ${pages - count} of ${pages}.`);
      const isOurs = await underLease(store.coordinator, `embed ${name}`, async () => {
        hasMore = (await takeStep(collection).catch(unlessDeleted)) === true || hasMore;
      }).catch((error: Error) => failures.push(error));
      // Another replica is at work on it, and may die.
      if (isOurs === false) hasMore = await sleep(ASK_AGAIN_MS, true);
    }
    const failure = failures.at(0);
    if (failure === undefined) return hasMore;
    embedder.detail = failure.message;
    if (!hasMore) throw failure;
    return true;
  }

  const background = new Background(step);
  const embedder: Embedder = {
    detail: undefined,
    onProgress: () => {},
    start: (onError) => background.start((error) => isStopped || onError(error)),
    wake: () => background.wake(),
    finish: (isWanted) => background.finish(isWanted),
    async stop() {
      isStopped = true;
      await Promise.race([background.stop(), sleep(STOPPING_MS, undefined, { ref: false })]);
    },
  };
  return embedder;
}
