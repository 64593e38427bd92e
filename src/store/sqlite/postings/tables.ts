import type { Database } from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { Problem } from '../../../contract/problem.js';
import { after, given, limit } from '../../shared/sql.js';
import { collections, pages } from '../schema/pages.js';
import { postingBlocks, postingLog, postingRuns } from '../schema/postings.js';
import { statement } from '../statement.js';

export type RunRow = typeof postingRuns.$inferSelect;
export type LogEntry = typeof postingLog.$inferSelect;

const BLOCKS_PER_RUN = 2 ** 24;

const key = given('key');

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Each statement states its own type.
function prepare(db: Database) {
  return {
    position: statement<{ lastRun: number; lastEntry: number }>(
      db,
      sql`SELECT coalesce((SELECT max(key) FROM ${postingRuns}), 0) AS lastRun,
                 coalesce((SELECT max(key) FROM ${postingLog}), 0) AS lastEntry`,
    ),
    census: statement<{ lastPage: number; live: number }>(
      db,
      sql`SELECT coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'pages'), 0) AS lastPage,
                 (SELECT total(pages) FROM ${collections}) AS live`,
    ),
    pageKeys: statement<{ keys: string }>(
      db,
      sql`SELECT json_group_array(key) AS keys FROM (SELECT key FROM ${pages} WHERE key > ${after} ORDER BY key LIMIT ${limit})`,
    ),
    entries: statement<LogEntry>(
      db,
      sql`SELECT key, page, held, crowded AS frequent FROM ${postingLog} WHERE key > ${after} ORDER BY key LIMIT ${limit}`,
    ),
    addEntry: statement(
      db,
      sql`INSERT INTO ${postingLog} VALUES (${key}, ${given('page')}, ${given('held')}, ${given('frequent')})`,
    ),
    trimLog: statement(db, sql`DELETE FROM ${postingLog} WHERE key < ${key}`),
    runs: statement<Pick<RunRow, 'key' | 'lastEntry'>>(
      db,
      sql`SELECT key, last_entry AS lastEntry FROM ${postingRuns} ORDER BY key DESC`,
    ),
    run: statement<RunRow>(
      db,
      sql`SELECT key, last_entry AS lastEntry, size, deletions, fences, filter FROM ${postingRuns} WHERE key = ${key}`,
    ),
    addRun: statement(
      db,
      sql`INSERT INTO ${postingRuns} VALUES (${key}, ${given('lastEntry')}, ${given('size')}, ${given('deletions')},
          ${given('fences')}, ${given('filter')})`,
    ),
    deleteRun: statement(db, sql`DELETE FROM ${postingRuns} WHERE key = ${key}`),
    block: statement<{ bytes: Buffer }>(db, sql`SELECT bytes FROM ${postingBlocks} WHERE key = ${key}`),
    addBlock: statement(db, sql`INSERT INTO ${postingBlocks} VALUES (${key}, ${given('bytes')})`),
    deleteBlocks: statement(db, sql`DELETE FROM ${postingBlocks} WHERE key >= ${key} AND key < ${given('end')}`),
  };
}

/** The three tables of the posting index, through one connection. */
export class PostingTables {
  readonly #prepared: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#prepared = prepare(db);
  }

  position(): { lastRun: number; lastEntry: number } {
    return this.#prepared.position.all({})[0];
  }

  /** Page keys are never used again, so those that were given out and are not there count the deletions. */
  census(): { lastPage: number; live: number; deletions: number } {
    const [{ lastPage, live }] = this.#prepared.census.all({});
    return { lastPage, live, deletions: lastPage - live };
  }

  pageKeys(after: number, limit: number): number[] {
    return JSON.parse(this.#prepared.pageKeys.all({ after, limit })[0].keys) as number[];
  }

  entries(after: number, limit: number): LogEntry[] {
    return this.#prepared.entries.all({ after, limit });
  }

  addEntry(entry: LogEntry): void {
    this.#prepared.addEntry.run(entry);
  }

  trimLog(before: number): void {
    this.#prepared.trimLog.run({ key: before });
  }

  /** The newest first. */
  runs(): Pick<RunRow, 'key' | 'lastEntry'>[] {
    return this.#prepared.runs.all({});
  }

  run(key: number): RunRow {
    return present(this.#prepared.run.get({ key }));
  }

  addRun(row: RunRow): void {
    this.#prepared.addRun.run(row);
  }

  deleteRun(run: number): void {
    this.#prepared.deleteRun.run({ key: run });
    this.#prepared.deleteBlocks.run({ key: run * BLOCKS_PER_RUN, end: (run + 1) * BLOCKS_PER_RUN });
  }

  block(run: number, index: number): Buffer {
    return present(this.#prepared.block.get({ key: run * BLOCKS_PER_RUN + index })).bytes;
  }

  addBlock(run: number, index: number, bytes: Buffer): void {
    this.#prepared.addBlock.run({ key: run * BLOCKS_PER_RUN + index, bytes });
  }
}

function present<Row>(row: Row | undefined): Row {
  if (row !== undefined) return row;
  throw new Problem('store_unavailable', 'The database is damaged: a part of its index is missing.');
}
