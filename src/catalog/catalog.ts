import { DEFAULT_COLLECTION } from '../contract/settings.js';
import type { Store } from '../store/store.js';
import type { Analyst } from './analyst.js';
import { ClusterCache } from './clustering.js';
import { TextCache } from './text-cache.js';

/** What the functions of this folder work with. */
export interface Catalog {
  store: Store;
  analyst: Analyst;
  texts: TextCache;
  clusters: ClusterCache;
}

export async function openCatalog(store: Store, analyst: Analyst): Promise<Catalog> {
  if ((await store.read((reader) => reader.collection(DEFAULT_COLLECTION))) === undefined) {
    await store.write(
      async (writer) => (await writer.collection(DEFAULT_COLLECTION)) ?? writer.createCollection(DEFAULT_COLLECTION),
    );
  }
  return { store, analyst, texts: new TextCache(), clusters: new ClusterCache() };
}

export async function closeCatalog({ store, analyst }: Catalog): Promise<void> {
  await analyst.close();
  await store.close();
}
