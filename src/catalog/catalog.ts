import { DEFAULT_COLLECTION } from '../contract/settings.js';
import type { PageRow, Store } from '../store/store.js';
import type { Analyst } from './analyst.js';
import type { Annex } from './annex.js';
import { Background } from './background.js';
import { ClusterCache } from './clustering.js';
import { discardAbandoned } from './discard.js';
import { expireSome } from './expiry.js';
import { LinkGraphCache } from './link-graph.js';
import { outdateOldVersions, rederiveSome } from './rederive.js';
import { TextCache } from './text-cache.js';

/** What the functions of this folder work with. */
export interface Catalog {
  store: Store;
  analyst: Analyst;
  texts: TextCache;
  graphs: LinkGraphCache;
  clusters: ClusterCache;
  /**
   * Derives stale pages again, marks expired ones, and deletes what killed imports left.
   * Whoever opens the catalog starts it, or finishes its work before closing.
   */
  background: Background;
  /** Takes the jobs on very long pages off this thread. */
  annex?: Annex;
  /** Sees the pages that a check is about to read, and may stop it by throwing. */
  vet?: (pages: PageRow[]) => void;
}

export async function openCatalog(store: Store, analyst: Analyst, annex?: Annex): Promise<Catalog> {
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
  return { ...catalogOn(store, analyst), annex };
}

/** For a store that a catalog has been opened on before. */
export function catalogOn(store: Store, analyst: Analyst): Catalog {
  const background = new Background(
    async () => (await discardAbandoned(store)) || (await expireSome(store)) || rederiveSome(catalog),
  );
  const [graphs, texts] = [new LinkGraphCache(), new TextCache()];
  const catalog: Catalog = {
    store,
    analyst,
    texts,
    graphs,
    clusters: new ClusterCache(graphs, texts),
    background,
  };
  return catalog;
}

export async function closeCatalog({ store, analyst, background, annex }: Catalog): Promise<void> {
  await background.stop();
  await Promise.all([analyst.close(), annex?.close()]);
  await store.close();
}
