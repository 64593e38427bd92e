// Indexes a page's shingles, sentences and signatures, and moves a key's holders to rows when it becomes crowded.
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { signaturesOf, type SignatureKind, type Signed } from '../../core/fingerprint/signatures.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { appendTo } from '../../util/lists.js';
import { packKeys, unpackKeys } from '../packing.js';
import { KIND_CODES } from '../rows.js';
import { CROWD, REPEAT_PAGES } from '../store.js';
import type { FingerprintReader, Found, HoldingPage } from './fingerprint-reader.js';
import { eachOf, given, insertRows, item, parametersNamed, prepareRaw, type Db } from './parameters.js';
import type { Postings } from './postings/postings.js';
import { contents, sentences, shingles, signatures } from './schema.js';

/** From how many holders a key is crowded: where sampling starts, where a template may, and where a cluster does. */
const CROWDED_FROM = { shingle: CROWD + 1, sentence: REPEAT_PAGES, signature: 2 };

const [collection, page] = [given('collection'), given('page')];
const isGiven = (hash: SQL): SQL =>
  sql`collection = ${collection} AND page = ${page} AND hash IN (SELECT ${hash} FROM ${eachOf('keys')})`;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
function prepare(db: Db) {
  const [words, site, kind] = [given('words'), given('site'), given('kind')];
  const isContent = eq(contents.page, page);
  return {
    insertShingles: insertRows(db, shingles, sql`${collection}, ${item}, ${words}, ${page}`),
    insertSentences: insertRows(db, sentences, sql`${collection}, ${item}, ${site}, ${page}`),
    // One row at a time: `unhex` can fail, so with a list SQLite would copy every page that the statement touches.
    insertSignature: prepareRaw<never>(
      db,
      sql`INSERT OR IGNORE INTO ${signatures} VALUES (${collection}, ${kind}, unhex(${given('hash')}), ${page})`,
    ),
    deleteShingles: db
      .delete(shingles)
      .where(and(isGiven(item), eq(shingles.words, words)))
      .prepare(),
    deleteSentences: db
      .delete(sentences)
      .where(and(isGiven(item), eq(sentences.site, site)))
      .prepare(),
    deleteSignatures: db
      .delete(signatures)
      .where(and(isGiven(sql`unhex(${item})`), eq(signatures.kind, kind)))
      .prepare(),
    rowKeys: db
      .select({ shingles: contents.shingles, sentences: contents.sentences })
      .from(contents)
      .where(isContent)
      .prepare(),
    setRowKeys: db.update(contents).set(parametersNamed('shingles', 'sentences')).where(isContent).prepare(),
  };
}

/** The hashes under which a page has rows. */
export interface RowKeys {
  shingles: number[];
  sentences: number[];
}

export interface Indexed {
  inRows: RowKeys;
  /** What a look-up of its shingles would find now, but for the page itself. */
  shingles: Found<number>;
}

/** What a page adds to the posting index. */
interface Entry {
  held: number[];
  crowded: number[];
}

export class FingerprintWriter {
  readonly #postings: Postings;
  readonly #reader: FingerprintReader;
  readonly #prepared: ReturnType<typeof prepare>;

  constructor(db: Db, postings: Postings, reader: FingerprintReader) {
    this.#postings = postings;
    this.#reader = reader;
    this.#prepared = prepare(db);
  }

  /** Indexes a new page. The caller keeps `inRows` with the page's contents. */
  async add(
    collection: number,
    page: HoldingPage,
    hashes: RowKeys,
    signed: Signed,
    kinds: readonly SignatureKind[],
  ): Promise<Indexed> {
    const entry: Entry = { held: [], crowded: [] };
    const foundShingles = await this.#reader.findShingles(collection, hashes.shingles);
    const foundSentences = await this.#reader.findSentences(collection, hashes.sentences);
    const byShingle = divide(hashes.shingles, foundShingles, CROWDED_FROM.shingle, entry);
    const bySentence = divide(hashes.sentences, foundSentences, CROWDED_FROM.sentence, entry);
    for (const [holder, keys] of byShingle.others) this.#addTo(collection, holder, { shingles: keys, sentences: [] });
    for (const [holder, keys] of bySentence.others) this.#addTo(collection, holder, { shingles: [], sentences: keys });
    const own = { shingles: byShingle.own, sentences: bySentence.own };
    this.#insertRows(collection, page, own);
    await this.#addSignatures(collection, page.key, signed, kinds, entry);
    this.#postings.add(page.key, entry.held, entry.crowded);
    return { inRows: own, shingles: { ...foundShingles, crowded: own.shingles } };
  }

  async addSignatures(
    collection: number,
    page: number,
    signed: Signed,
    kinds: readonly SignatureKind[],
  ): Promise<void> {
    const entry: Entry = { held: [], crowded: [] };
    await this.#addSignatures(collection, page, signed, kinds, entry);
    this.#postings.add(page, entry.held, entry.crowded);
  }

  /** Deletes a page's rows, and gives the sentences among them. Its postings are left to a later merge. */
  deleteRows(collection: number, { key: page, words, url }: HoldingPage): number[] {
    const { shingles, sentences } = this.#rowKeys(page);
    this.#prepared.deleteShingles.run({ collection, page, words, keys: JSON.stringify(shingles) });
    this.#prepared.deleteSentences.run({
      collection,
      page,
      site: siteKey(siteOf(url)),
      keys: JSON.stringify(sentences),
    });
    return sentences;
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
      const found = await this.#reader.findSignatures(collection, kind, hashes, page);
      const { own, others } = divide(hashes, found, CROWDED_FROM.signature, entry);
      const insert = (holder: number, held: string[]): void => {
        for (const hash of held)
          this.#prepared.insertSignature.run({ collection, page: holder, kind: KIND_CODES[kind], hash });
      };
      for (const [holder, held] of others) insert(holder.key, held);
      insert(page, own);
    }
  }

  #addTo(collection: number, holder: HoldingPage, added: RowKeys): void {
    this.#insertRows(collection, holder, added);
    const old = this.#rowKeys(holder.key);
    this.#prepared.setRowKeys.run({
      page: holder.key,
      shingles: packKeys(old.shingles.concat(added.shingles)),
      sentences: packKeys(old.sentences.concat(added.sentences)),
    });
  }

  #insertRows(collection: number, { key: page, words, url }: HoldingPage, { shingles, sentences }: RowKeys): void {
    const { insertShingles, insertSentences } = this.#prepared;
    if (shingles.length > 0) insertShingles.run({ collection, page, words, keys: JSON.stringify(shingles) });
    if (sentences.length > 0)
      insertSentences.run({ collection, page, site: siteKey(siteOf(url)), keys: JSON.stringify(sentences) });
  }

  #rowKeys(page: number): RowKeys {
    const [{ shingles, sentences }] = this.#prepared.rowKeys.all({ page });
    return { shingles: unpackKeys(shingles), sentences: sentences === null ? [] : unpackKeys(sentences) };
  }
}

/**
 * Puts a page's rare keys in `entry`, and takes those that it makes crowded out of `posted`. Gives the rows to insert:
 * its own, and those of the other holders.
 */
function divide<Hash>(
  hashes: Hash[],
  { keys, crowded, posted }: Found<Hash>,
  crowdedFrom: number,
  entry: Entry,
): { own: Hash[]; others: Map<HoldingPage, Hash[]> } {
  const [own, others] = [[...crowded], new Map<HoldingPage, Hash[]>()];
  for (const [hash, { index, postings, holders }] of posted) {
    // A page that is often stored anew would leave ever more postings to step over.
    if (holders.length + 1 < crowdedFrom && postings < CROWD) continue;
    posted.delete(hash);
    own.push(hash);
    entry.crowded.push(keys[index]);
    for (const holder of holders) appendTo(others, holder, hash);
  }
  const inRows = own.length === 0 ? undefined : new Set(own);
  for (let i = 0; i < hashes.length; i += 1)
    if (inRows === undefined || !inRows.has(hashes[i])) entry.held.push(keys[i]);
  return { own, others };
}
