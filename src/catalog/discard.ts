// Deletes the hidden collections of imports that have failed or were killed, and gives their space back.
import type { StoredCollection } from '../store/collections.js';
import type { Store, Writer } from '../store/store.js';
import { byKey } from '../util/walk.js';
import { isStaging, stagingName } from './collections.js';

/** On a full disk there is no room to log one large deletion, so the steps get smaller until they fit. */
export async function discard(store: Store, { key, name }: StoredCollection): Promise<void> {
  // Under this name, no import can publish what is left of it.
  const rest = stagingName(`#${key}`);
  let [most, pages] = [Infinity, 0];

  async function deleteSome(writer: Writer): Promise<void> {
    const found = [await writer.collection(name), await writer.collection(rest)].find((one) => one?.key === key);
    pages = found?.pages ?? 0;
    if (pages <= most) return found && writer.deleteCollection(key);
    await writer.renameCollection(key, rest);
    for (const page of await writer.pages(key, '', most)) await writer.deletePage(key, page);
  }

  for (;;) {
    pages = 0;
    try {
      await store.writeTo([name, rest], deleteSome);
    } catch (error) {
      most = Math.floor(Math.min(most, pages) / 4);
      if (most === 0) throw error;
      continue;
    }
    await store.shrink();
    if (pages <= most) return;
  }
}

/** Gives whether there were any. */
export async function discardAbandoned(store: Store): Promise<boolean> {
  const all = await store.read((reader) => byKey(reader.collections.bind(reader), ({ name }) => name));
  const hidden = [...all.values()].filter(({ name }) => isStaging(name));
  // Asked second, so that an import which starts in between has none of them.
  if (hidden.length === 0 || (await store.isImporting())) return false;
  for (const collection of hidden) await discard(store, collection);
  return true;
}
