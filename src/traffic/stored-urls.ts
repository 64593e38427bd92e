import type { Store } from '../store/store.js';
import { walk } from '../util/walk.js';

/** Of every stored page, and of every address. */
export async function* storedUrlsOf(store: Store, collection: number): AsyncGenerator<string[]> {
  const pages = walk(
    (...part) => store.read(({ sites }) => sites.outlines(collection, ...part)),
    ({ id }) => id,
  );
  for await (const some of pages) yield some.flatMap(({ url }) => url ?? []);
  const addresses = walk(
    (...part) => store.read(({ sites }) => sites.addresses(collection, ...part)),
    ({ url }) => url,
  );
  for await (const some of addresses) yield some.map(({ url }) => url);
}
