// Indexes a page's shingles, sentences and signatures, and moves a key's pages to rows when it becomes frequent.
import type { Database } from 'better-sqlite3';
import { sql, type SQL, type Table } from 'drizzle-orm';
import { SIGNATURE_KINDS, signaturesOf, type SignatureKind, type Signed } from '../../core/fingerprint/signatures.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { appendTo } from '../../util/lists.js';
import { KIND_CODES, MOST_PAGES_IF_RARE } from '../fingerprints.js';
import { packKeys } from '../packing.js';
import type { Hashes, IndexedPage } from '../shared/engine.js';
import { collection, given, inCollection, item, page } from '../shared/sql.js';
import type { Found, PostingFinder } from './posting-finder.js';
import type { Postings } from './postings/postings.js';
import { sentences, shingles, signatures } from './schema/fingerprints.js';
import { contents } from './schema/pages.js';
import { eachKey, statement } from './statement.js';

/** From how many pages a key is frequent. Each is no later than its pages are first sampled, counted or grouped. */
const FREQUENT_FROM = { shingle: MOST_PAGES_IF_RARE + 1, sentence: 5, signature: 2 };

const [words, site, kind] = ['words', 'site', 'kind'].map(given);

/** With OR IGNORE, SQLite need not copy every page that it touches in case it fails half-way. That halves its cost. */
const inserting = (table: Table, third: SQL): SQL =>
  sql`INSERT OR IGNORE INTO ${table} SELECT ${collection}, ${item}, ${third}, ${page} FROM ${eachKey}`;

const deleting = (table: Table, condition: SQL, hash: SQL = item): SQL =>
  sql`DELETE FROM ${table} WHERE ${inCollection} AND page = ${page} AND ${condition} AND hash IN (SELECT ${hash} FROM ${eachKey})`;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Each statement states its own type.
const prepare = (db: Database) => ({
  insertShingles: statement(db, inserting(shingles, words)),
  insertSentences: statement(db, inserting(sentences, site)),
  // One row at a time: `unhex` can fail, so with a list SQLite would copy those pages all the same.
  insertSignature: statement(
    db,
    sql`INSERT OR IGNORE INTO ${signatures} VALUES (${collection}, ${kind}, unhex(${given('hash')}), ${page})`,
  ),
  deleteShingles: statement(db, deleting(shingles, sql`words = ${words}`)),
  deleteSentences: statement(db, deleting(sentences, sql`site = ${site}`)),
  deleteSignatures: statement(db, deleting(signatures, sql`kind = ${kind}`, sql`unhex(${item})`)),
  inRows: statement<{ shingles: Buffer; sentences: Buffer | null }>(
    db,
    sql`SELECT shingles, sentences FROM ${contents} WHERE page = ${page}`,
  ),
  setInRows: statement(
    db,
    sql`UPDATE ${contents} SET shingles = ${given('shingles')}, sentences = ${given('sentences')} WHERE page = ${page}`,
  ),
});

interface Added {
  inRows: Hashes;
  /** What a look-up of its shingles would find now, but for the page itself. */
  shingles: Found<number>;
}

/** What a page adds to the posting index. */
interface Entry {
  held: number[];
  frequent: number[];
}

export class FingerprintWriter {
  readonly #postings: Postings;
  readonly #finder: PostingFinder;
  readonly #prepared: ReturnType<typeof prepare>;

  constructor(db: Database, postings: Postings, finder: PostingFinder) {
    this.#postings = postings;
    this.#finder = finder;
    this.#prepared = prepare(db);
  }

  /** Indexes a new page. The caller keeps `inRows` with the page's contents. */
  async add(collection: number, page: IndexedPage, hashes: Hashes, signed: Signed): Promise<Added> {
    const entry: Entry = { held: [], frequent: [] };
    const foundShingles = await this.#finder.findShingles(collection, hashes.shingles);
    const foundSentences = await this.#finder.findSentences(collection, hashes.sentences);
    const byShingle = divide(hashes.shingles, foundShingles, FREQUENT_FROM.shingle, entry);
    const bySentence = divide(hashes.sentences, foundSentences, FREQUENT_FROM.sentence, entry);
    for (const [other, keys] of byShingle.others) this.#addTo(collection, other, { shingles: keys, sentences: [] });
    for (const [other, keys] of bySentence.others) this.#addTo(collection, other, { shingles: [], sentences: keys });
    const own = { shingles: byShingle.own, sentences: bySentence.own };
    this.#insertRows(collection, page, own);
    await this.#addSignatures(collection, page.key, signed, SIGNATURE_KINDS, entry);
    this.#postings.add(page.key, entry.held, entry.frequent);
    return { inRows: own, shingles: { ...foundShingles, marked: own.shingles } };
  }

  async addSignatures(
    collection: number,
    page: number,
    signed: Signed,
    kinds: readonly SignatureKind[],
  ): Promise<void> {
    const entry: Entry = { held: [], frequent: [] };
    await this.#addSignatures(collection, page, signed, kinds, entry);
    this.#postings.add(page, entry.held, entry.frequent);
  }

  /** A page's postings are left to a later merge. */
  deleteRows(collection: number, { key: page, words, url }: IndexedPage, { shingles, sentences }: Hashes): void {
    const { deleteShingles, deleteSentences } = this.#prepared;
    deleteShingles.run({ collection, page, words, keys: JSON.stringify(shingles) });
    deleteSentences.run({ collection, page, site: siteKey(siteOf(url)), keys: JSON.stringify(sentences) });
  }

  deleteSignatures(collection: number, page: number, signed: Signed, kinds: readonly SignatureKind[]): void {
    for (const kind of kinds) {
      const keys = JSON.stringify(signaturesOf(signed, kind));
      this.#prepared.deleteSignatures.run({ collection, page, kind: KIND_CODES[kind], keys });
    }
  }

  async #addSignatures(
    collection: number,
    page: number,
    signed: Signed,
    kinds: readonly SignatureKind[],
    entry: Entry,
  ): Promise<void> {
    for (const kind of kinds) {
      const hashes = signaturesOf(signed, kind);
      const found = await this.#finder.findSignatures(collection, kind, hashes, page);
      const { own, others } = divide(hashes, found, FREQUENT_FROM.signature, entry);
      const insert = (other: number, held: string[]): void => {
        for (const hash of held)
          this.#prepared.insertSignature.run({ collection, page: other, kind: KIND_CODES[kind], hash });
      };
      for (const [other, held] of others) insert(other.key, held);
      insert(page, own);
    }
  }

  #addTo(collection: number, other: IndexedPage, added: Hashes): void {
    this.#insertRows(collection, other, added);
    const [old] = this.#prepared.inRows.all({ page: other.key });
    this.#prepared.setInRows.run({
      page: other.key,
      shingles: Buffer.concat([old.shingles, packKeys(added.shingles)]),
      sentences: Buffer.concat([old.sentences ?? Buffer.alloc(0), packKeys(added.sentences)]),
    });
  }

  #insertRows(collection: number, { key: page, words, url }: IndexedPage, { shingles, sentences }: Hashes): void {
    const { insertShingles, insertSentences } = this.#prepared;
    if (shingles.length > 0) insertShingles.run({ collection, page, words, keys: JSON.stringify(shingles) });
    if (sentences.length > 0)
      insertSentences.run({ collection, page, site: siteKey(siteOf(url)), keys: JSON.stringify(sentences) });
  }
}

/**
 * Puts a page's rare keys in `entry`, and takes those that it makes frequent out of `posted`. Gives the rows to insert:
 * its own, and those of the other pages.
 */
function divide<Hash>(
  hashes: Hash[],
  { keys, marked, posted }: Found<Hash>,
  frequentFrom: number,
  entry: Entry,
): { own: Hash[]; others: Map<IndexedPage, Hash[]> } {
  const [own, others] = [[...marked], new Map<IndexedPage, Hash[]>()];
  for (const [hash, { index, postings, pages }] of posted) {
    // A page that is often stored anew would leave ever more postings to step over.
    if (pages.length + 1 < frequentFrom && postings < MOST_PAGES_IF_RARE) continue;
    posted.delete(hash);
    own.push(hash);
    entry.frequent.push(keys[index]);
    for (const other of pages) appendTo(others, other, hash);
  }
  const inRows = own.length === 0 ? undefined : new Set(own);
  for (let i = 0; i < hashes.length; i += 1)
    if (inRows === undefined || !inRows.has(hashes[i])) entry.held.push(keys[i]);
  return { own, others };
}
