// Finds the nearest vectors by their signs, with sqlite-vec. It is in memory whichever database holds the vectors, so
// PostgreSQL needs no extension, and a SQLite file opens without one.
import Database from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { load } from 'sqlite-vec';
import { given } from './shared/sql.js';
import { statement } from './sqlite/statement.js';

/** An entry's row is its key times this, and the number of its vector. */
const MOST_OF_ENTRY = 1024;

export interface Neighbour {
  key: number;
  /** The share of the bits that differ. */
  distance: number;
}

export class SignIndex {
  readonly #db = new Database(':memory:');
  readonly #bits: number;
  readonly #add;
  readonly #remove;
  readonly #nearest;

  constructor(bytes: number) {
    const db = this.#db;
    this.#bits = 8 * bytes;
    load(db);
    db.exec(`CREATE VIRTUAL TABLE signs USING vec0(bits bit[${this.#bits}], chunk_size=4096)`);
    const [row, bits] = [sql`CAST(${given('row')} AS integer)`, sql`vec_bit(${given('signs')})`];
    this.#add = statement(db, sql`INSERT INTO signs (rowid, bits) VALUES (${row}, ${bits})`);
    this.#remove = statement(db, sql`DELETE FROM signs WHERE rowid = ${row}`);
    this.#nearest = statement<{ row: number; distance: number }>(
      db,
      sql`SELECT rowid AS row, distance FROM signs WHERE bits MATCH ${bits} AND k = CAST(${given('count')} AS integer)`,
    );
  }

  add(entries: { key: number; vectors: Uint8Array[] }[]): void {
    this.#db.transaction(() => {
      for (const { key, vectors } of entries)
        vectors.forEach((signs, i) => this.#add.run({ row: key * MOST_OF_ENTRY + i, signs }));
    })();
  }

  remove(key: number): void {
    for (let row = key * MOST_OF_ENTRY; this.#remove.run({ row }).changes > 0;) row += 1;
  }

  close(): void {
    this.#db.close();
  }

  /** The nearest first. An entry comes once for each of its vectors. */
  nearest(signs: Uint8Array, count: number): Neighbour[] {
    return this.#nearest
      .all({ signs, count })
      .map(({ row, distance }) => ({ key: Math.floor(row / MOST_OF_ENTRY), distance: distance / this.#bits }));
  }
}
