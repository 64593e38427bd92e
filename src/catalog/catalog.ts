import { DEFAULT_COLLECTION } from '../contract/settings.js';
import type { Store } from '../store/store.js';
import type { Analyst } from './analyst.js';
import { Background } from './background.js';
import { ClusterCache } from './clustering.js';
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
  /** Derives stale pages again. Whoever opens the catalog starts it, or finishes its work before closing. */
  background: Background;
}

export async function openCatalog(store: Store, analyst: Analyst): Promise<Catalog> {
  if ((await store.read((reader) => reader.collection(DEFAULT_COLLECTION))) === undefined) {
    await store.write(
      async (writer) => (await writer.collection(DEFAULT_COLLECTION)) ?? writer.createCollection(DEFAULT_COLLECTION),
    );
  }
  await outdateOldVersions(store);
  const background = new Background(() => rederiveSome(catalog));
  const graphs = new LinkGraphCache();
  const catalog: Catalog = {
    store,
    analyst,
    texts: new TextCache(),
    graphs,
    clusters: new ClusterCache(graphs),
    background,
  };
  return catalog;
}

export async function closeCatalog({ store, analyst, background }: Catalog): Promise<void> {
  await background.stop();
  await analyst.close();
  await store.close();
}
