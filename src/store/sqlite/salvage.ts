// Lists what a damaged file still has. A table and its index are in different blocks, so one tells what the other lost.
import type { Database } from 'better-sqlite3';
import type { Salvage, SalvagedCollection } from '../salvage.js';

/** The rows before the first damaged block, and those after the last. */
function* fromBothEnds<Row>(db: Database, query: string, ...parameters: unknown[]): Generator<Row> {
  for (const order of ['ASC', 'DESC']) {
    try {
      yield* db.prepare<unknown[], Row>(`${query} ${order}`).iterate(...parameters);
    } catch {
      // It has come to the damage.
    }
  }
}

type CollectionRow = Omit<SalvagedCollection, 'settings'> & { settings?: string };
type PageName = { key: number; id: string };

export const salvageOf = (db: Database): Salvage => ({
  collections() {
    const columns = 'key, name, pages, settings, method_version AS methodVersion';
    const rows = [
      ...fromBothEnds<CollectionRow>(db, 'SELECT key, name FROM collections ORDER BY name'),
      ...fromBothEnds<CollectionRow>(db, `SELECT ${columns} FROM collections WHERE json_valid(settings) ORDER BY key`),
    ];
    return [...new Map(rows.map((row) => [row.key, row])).values()].map(({ settings, ...row }) => ({
      ...row,
      settings: settings === undefined ? undefined : (JSON.parse(settings) as SalvagedCollection['settings']),
    }));
  },

  pages(collection) {
    const ids = new Map<number, string>();
    for (const way of ['NOT INDEXED WHERE collection = ? ORDER BY key', 'WHERE collection = ? ORDER BY id'])
      for (const { key, id } of fromBothEnds<PageName>(db, `SELECT key, id FROM pages ${way}`, collection))
        ids.set(key, id);
    return ids;
  },
});
