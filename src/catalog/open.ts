import { DEFAULT_COLLECTION } from '../contract/settings.js';
import type { Store } from '../store/store.js';
import { Background } from '../util/background.js';
import type { Catalog, Workers } from './catalog.js';
import { ClusterCache } from './clusters/clustering.js';
import { discardAbandoned } from './discard.js';
import { LinkGraphCache } from './importance/link-graph.js';
import { embedderOf } from './meaning/embedder.js';
import { expireSome } from './reindex/expiry.js';
import { reindexSome } from './reindex/reindex.js';
import { outdateOldVersions } from './reindex/versions.js';
import { TextCache } from './text-cache.js';

/** For a short command, where starting threads would cost more than the work, and for the threads themselves. */
const onThisThread = (catalog: () => Catalog): Workers => ({
  threads: 1,
  analyse: async (_pool, task, ...args) => task(catalog(), ...args),
  write: async (task, ...args) => task(catalog(), ...args),
  report: async (task, ...args) => task(catalog(), ...args),
  load: () => ({}),
  close: async () => {},
});

export async function openCatalog(store: Store): Promise<Catalog> {
  if ((await store.read((reader) => reader.collection(DEFAULT_COLLECTION))) === undefined) {
    await store.writeTo(
      DEFAULT_COLLECTION,
      async (writer) => (await writer.collection(DEFAULT_COLLECTION)) ?? writer.createCollection(DEFAULT_COLLECTION),
    );
  }
  await outdateOldVersions(store);
  // A database that cannot be written can still be read. A service tries again, and reports the cause.
  await discardAbandoned(store).catch(() => {});
  while (await expireSome(store));
  return catalogOn(store);
}

/** For a store that a catalog has been opened on before. */
export function catalogOn(store: Store, threads?: Workers): Catalog {
  const background = new Background(
    async () => (await discardAbandoned(store)) || (await expireSome(store)) || reindexSome(catalog),
  );
  const [graphs, texts] = [new LinkGraphCache(), new TextCache()];
  const workers = threads ?? onThisThread(() => catalog);
  const [clusters, embedder] = [new ClusterCache(graphs, texts), embedderOf(() => catalog)];
  const catalog: Catalog = { store, workers, texts, graphs, clusters, background, embedder };
  return catalog;
}

export async function closeCatalog({ store, workers, background, embedder }: Catalog): Promise<void> {
  await Promise.all([background.stop(), embedder.stop()]);
  await workers.close();
  await store.close();
}
