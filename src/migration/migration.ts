// What people ask of a migration's map.
import type { Catalog } from '../catalog/catalog.js';
import { pageOfList, type Paging } from '../catalog/paging.js';
import type { MigrationList, MigrationRow } from '../contract/migration.js';
import { Problem } from '../contract/problem.js';
import { searchFor, searchable } from '../util/search.js';
import { mapOf, type MapQuery, type MigrationMap } from './map.js';

const EXPORTED_AT_ONCE = 500;

type Row = MigrationMap['rows'][number];

interface RowQuery extends MapQuery {
  confidence?: MigrationRow['confidence'];
  chosen?: boolean;
  search?: string;
}

function filterOf({ confidence, chosen, search }: RowQuery): (row: Row) => boolean {
  const isSought = searchFor(search ?? '');
  return (row) =>
    (confidence ?? row.confidence) === row.confidence &&
    (chosen === undefined || chosen === (row.choice !== null)) &&
    (!search || isSought(searchable({ id: row.from, url: row.to, title: row.title })));
}

const withoutRank = ({ rank: _rank, ...row }: Row): MigrationRow => row;

export function rowOf({ rows }: MigrationMap, name: string, from: string): Row {
  const row = rows.find((one) => one.from === from);
  if (row === undefined) throw new Problem('page_not_found', `The collection "${name}" has no page at ${from}`);
  return row;
}

export async function listMigration(
  catalog: Catalog,
  name: string,
  query: RowQuery & Paging & { around?: string },
): Promise<MigrationList> {
  const map = await mapOf(catalog, name, query);
  const wanted = map.rows.filter(filterOf(query));
  const { items, next } =
    query.around === undefined
      ? pageOfList(wanted, query, ({ rank }) => rank)
      : { items: around(rowOf(map, name, query.around), wanted), next: null };
  const counts = { sure: 0, likely: 0, none: 0, chosen: 0 };
  for (const { confidence, choice } of map.rows) {
    counts[confidence] += 1;
    counts.chosen += Number(choice !== null);
  }
  const notes = [...map.old.notes, ...map.new.notes];
  return { items: items.map(withoutRank), next, total: wanted.length, counts, newSite: map.new.root ?? null, notes };
}

const around = (row: Row, rows: Row[]): Row[] => [
  ...rows.filter(({ rank }) => rank < row.rank).slice(-1),
  row,
  ...rows.filter(({ rank }) => rank > row.rank).slice(0, 1),
];

type SheetRow = Omit<MigrationRow, 'alternatives'> & { alternatives: string | string[] };

export const MIGRATION_COLUMNS: (keyof SheetRow)[] = [
  ...(['from', 'to', 'confidence', 'choice', 'reason', 'alternatives'] as const),
  ...(['title', 'views', 'linkRank'] as const),
];

export async function exportMigration(
  catalog: Catalog,
  name: string,
  query: RowQuery & { format: string },
): Promise<AsyncGenerator<SheetRow[]>> {
  const rows = (await mapOf(catalog, name, query)).rows.filter(filterOf(query)).map(withoutRank);
  const inSheet = (row: MigrationRow): SheetRow => ({ ...row, alternatives: row.alternatives.join(' ') });
  async function* groups(): AsyncGenerator<SheetRow[]> {
    for (let start = 0; start < rows.length; start += EXPORTED_AT_ONCE)
      yield rows.slice(start, start + EXPORTED_AT_ONCE).map((row) => (query.format === 'csv' ? inSheet(row) : row));
  }
  return groups();
}
