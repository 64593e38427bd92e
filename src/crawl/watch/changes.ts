// Lists what a watch has found changed.
import type { Catalog } from '../../catalog/catalog.js';
import { keyBefore, listed, type Paging } from '../../catalog/paging.js';
import { KEPT_WATCH_CHANGES, type WatchChange, type WatchChangeList } from '../../contract/watch.js';
import type { ChangeFilter, StoredChange } from '../../store/watches.js';
import { iso } from '../../util/time.js';
import { existingWatch } from './scheduler.js';

export function describedChange({ foundAt, kind, url, title, detail, redirectsTo }: StoredChange): WatchChange {
  return { foundAt: iso(foundAt), kind, url, title, detail, redirectsTo };
}

export function listWatchChanges(
  { store }: Catalog,
  name: string,
  query: Paging & ChangeFilter,
): Promise<WatchChangeList> {
  const before = keyBefore(query);
  return store.read(async (reader) => {
    const { collection } = await existingWatch(reader, name);
    const following = await reader.watches.changes(collection, before, query.limit + 1, query);
    const { items, next } = listed(following, query, ({ key }) => String(key));
    const counts = { added: 0, changed: 0, gone: 0, redirected: 0 };
    for (const { kind, count } of await reader.watches.countChanges(collection, query.url)) counts[kind] = count;
    return { items: items.map(describedChange), next, counts };
  });
}

export async function exportWatchChanges(
  catalog: Catalog,
  name: string,
  { kind, url }: ChangeFilter,
): Promise<AsyncGenerator<WatchChange[]>> {
  const { items } = await listWatchChanges(catalog, name, { kind, url, limit: KEPT_WATCH_CHANGES });
  async function* rows(): AsyncGenerator<WatchChange[]> {
    yield items;
  }
  return rows();
}
