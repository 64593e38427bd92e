// Compares two ways to index shingle hashes in SQLite, as a page is looked up and then stored.
// Usage: node bench/index-kinds.js [SIZE...]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000, 1_000_000];
const HASHES_PER_PAGE = 110;
const PAGES_PER_COMMIT = 250;
const MEASURED_COMMITS = 12;
const PAGES_PER_FILL = 100_000;

const randomHash = () => Math.floor(Math.random() * 2 ** 47);
const randomPage = () => Array.from({ length: HASHES_PER_PAGE }, randomHash).sort((a, b) => a - b);

const KINDS = {
  btree(db) {
    db.exec(
      'CREATE TABLE shingles (collection INT, hash INT, words INT, page INT, PRIMARY KEY (collection, hash, words, page)) WITHOUT ROWID',
    );
    const insert = db.prepare('INSERT OR IGNORE INTO shingles SELECT 1, value, 500, ? FROM json_each(?)');
    const select = db.prepare('SELECT page FROM json_each(?) CROSS JOIN shingles ON collection = 1 AND hash = value');
    return {
      store: (page, hashes) => insert.run(page, JSON.stringify(hashes)),
      lookUp: (hashes) => select.all(JSON.stringify(hashes)),
      // In order of hash, which gives the same tree far sooner than a page at a time.
      fill(page, pages) {
        const hashes = Float64Array.from({ length: pages * HASHES_PER_PAGE }, randomHash).sort();
        for (let i = 0; i < hashes.length; i += 100_000)
          insert.run(page + pages, `[${hashes.subarray(i, i + 100_000)}]`);
      },
    };
  },
  fts5(db) {
    db.exec(
      "CREATE VIRTUAL TABLE shingles USING fts5(hashes, content='', contentless_delete=1, detail=none, tokenize=ascii)",
    );
    const insert = db.prepare('INSERT INTO shingles (rowid, hashes) VALUES (?, ?)');
    const select = db.prepare('SELECT rowid FROM shingles WHERE shingles MATCH ?');
    const tokens = (hashes) => hashes.map((hash) => hash.toString(32));
    const store = (page, hashes) => insert.run(page, tokens(hashes).join(' '));
    return {
      store,
      lookUp: (hashes) => select.all(tokens(hashes).join(' OR ')),
      fill(page, pages) {
        for (let i = 0; i < pages; i += 1) store(page + i, Array.from({ length: HASHES_PER_PAGE }, randomHash));
      },
    };
  },
};

function millisecondsOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function open(kind, folder) {
  const db = new Database(join(folder, `${kind}.db`));
  for (const pragma of ['journal_mode = WAL', 'synchronous = FULL', 'cache_size = -131072']) db.pragma(pragma);
  return { kind, db, ...KINDS[kind](db) };
}

/** The kinds take turns, so that a change in the machine's speed falls on both. */
function measure(indexes, firstPage) {
  const times = indexes.map(() => ({ lookUp: 0, store: 0 }));
  for (let commit = 0; commit < MEASURED_COMMITS; commit += 1) {
    const pages = Array.from({ length: PAGES_PER_COMMIT }, randomPage);
    const first = firstPage + commit * PAGES_PER_COMMIT;
    indexes.forEach(({ db, lookUp, store }, i) => {
      times[i].lookUp += millisecondsOf(() => pages.forEach(lookUp));
      times[i].store += millisecondsOf(db.transaction(() => pages.forEach((hashes, n) => store(first + n, hashes))));
    });
  }
  return times;
}

const folder = mkdtempSync(join(tmpdir(), 'pageprint-bench-'));
try {
  const indexes = Object.keys(KINDS).map((kind) => open(kind, folder));
  const measured = MEASURED_COMMITS * PAGES_PER_COMMIT;
  let stored = 0;
  for (const size of SIZES) {
    for (; stored < size; stored += Math.min(PAGES_PER_FILL, size - stored)) {
      for (const { db, fill } of indexes) db.transaction(fill)(stored + 1, Math.min(PAGES_PER_FILL, size - stored));
    }
    const times = measure(indexes, stored + 1);
    stored += measured;
    indexes.forEach(({ kind, db }, i) => {
      const [lookUp, store] = [times[i].lookUp, times[i].store].map((total) => (total / measured).toFixed(2));
      console.log(
        `${kind} at ${size}: look up ${lookUp} ms, store ${store} ms, ${Math.round(statSync(db.name).size / stored)} bytes a page`,
      );
    });
  }
} finally {
  rmSync(folder, { recursive: true });
}
