import type { Database } from 'better-sqlite3';
import { unpackText } from '../packing.js';
import { explained } from './failures.js';
import { openUnchanged, type UnchangedFile } from './unchanged.js';

const MOST_FAULTS = 20;

/** The schema declares no foreign keys, to spare each write their cost. Columns of these names are references. */
const REFERENCES = {
  collection: 'collections',
  page: 'pages',
  low: 'pages',
  high: 'pages',
  scan: 'scans',
  hook: 'webhooks',
};

/** A log outlasts the pages and collections that it tells of. */
const LOGS = ['changes', 'posting_log'];

export interface FileReport extends Omit<UnchangedFile, 'db'> {
  faults: string[];
}

/** What only SQLite can tell of a file: whether its pages, indexes and references are whole. */
export function examineFile(path: string): FileReport {
  const { db, ...formats } = openUnchanged(path);
  try {
    db.exec('BEGIN');
    const broken = integrityFaults(db);
    if (broken.length > 0) return { ...formats, faults: broken };
    if (formats.format < formats.newestFormat) unpackAll(db);
    return { ...formats, faults: referenceFaults(db) };
  } catch (error) {
    throw explained(error, db.name);
  } finally {
    db.close();
  }
}

function integrityFaults(db: Database): string[] {
  const findings = db.prepare<[], string>(`PRAGMA integrity_check(${MOST_FAULTS})`).pluck().all();
  return findings
    .flatMap((finding) => finding.split('\n'))
    .filter((line) => line !== 'ok' && !line.startsWith('***'))
    .map((line) => `SQLite: ${line}`);
}

/** No store can read the pages of an earlier format, but every format packs them alike. It throws at damage. */
function unpackAll(db: Database): void {
  for (const row of db.prepare<[], (Buffer | null)[]>('SELECT text, html FROM contents').raw().iterate())
    for (const packed of row) if (packed !== null) unpackText(packed);
}

function referenceFaults(db: Database): string[] {
  const declared = db.prepare<[], string>('SELECT DISTINCT "table" FROM pragma_foreign_key_check').pluck().all();
  const columns = db
    .prepare<[], { table: string; column: string }>(
      `SELECT t.name AS "table", c.name AS "column" FROM sqlite_schema t, pragma_table_info(t.name) c
       WHERE t.type = 'table' AND lower(c.type) = 'integer'`,
    )
    .all();
  const implied = Object.entries(REFERENCES).flatMap(([name, parent]) =>
    columns
      .filter(({ table, column }) => column === name && !LOGS.includes(table))
      .flatMap(({ table }) => {
        const query = `SELECT count(*) FROM "${table}" WHERE "${name}" NOT IN (SELECT key FROM ${parent})`;
        const rows = db.prepare<[], number>(query).pluck().get();
        return rows === 0 ? [] : `Rows of ${table} refer to ${parent} that are not there (${rows}).`;
      }),
  );
  return [...declared.map((table) => `Rows of ${table} break a foreign key.`), ...implied];
}
