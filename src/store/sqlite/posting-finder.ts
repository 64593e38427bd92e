// Finds the pages that hold a shingle, a sentence or a signature. A key that few pages hold is only in the posting
// index, which is small and quick to write. A frequent one is marked there, and its pages are rows of a table, which
// can be counted, kept in order and deleted.
import type { Database } from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { signaturesOf, type SignatureKind, type Signed } from '../../core/fingerprint/signatures.js';
import type { Fingerprint } from '../fingerprints.js';
import type { IndexedPage } from '../shared/engine.js';
import { given, item } from '../shared/sql.js';
import { sentenceKeys, shingleKeys, signatureKeys } from './posting-keys.js';
import { FREQUENT, type Posted, type Postings } from './postings/postings.js';
import { pages } from './schema/pages.js';
import { eachKey, statement, type Statement } from './statement.js';

export interface PostedHash {
  /** The hash's place among those that were sought. */
  index: number;
  /** How often it was ever posted. */
  postings: number;
  /** The pages that are still there. */
  pages: IndexedPage[];
}

export interface Found<Hash> {
  /** The key of each hash that was sought. */
  keys: number[];
  /** Those that are marked as frequent, and whose pages are rows. They stay so when pages go. */
  marked: Hash[];
  /** The other hashes that were ever posted. */
  posted: Map<Hash, PostedHash>;
}

export class PostingFinder {
  readonly #postings: Postings;
  readonly #pages: Statement<[key: number, words: number, url: string | null]>;
  readonly #signedOf: (page: number) => Promise<Signed>;

  constructor(db: Database, postings: Postings, signedOf: (page: number) => Promise<Signed>) {
    this.#signedOf = signedOf;
    this.#postings = postings;
    this.#pages = statement(
      db,
      sql`SELECT pages.key, words, url FROM ${eachKey} CROSS JOIN ${pages}
          WHERE pages.key = ${item} AND +collection = ${given('collection')}`,
      { asArrays: true },
    );
  }

  findShingles(collection: number, shingles: number[], except?: number): Promise<Found<number>> {
    return this.#find(collection, shingles, shingleKeys(collection, shingles), except);
  }

  findSentences(collection: number, sentences: number[]): Promise<Found<number>> {
    return this.#find(collection, sentences, sentenceKeys(collection, sentences));
  }

  /** A posting has a part of the MD5 only, and outlasts a new analysis of its page, so each page is looked at. */
  async findSignatures(
    collection: number,
    kind: SignatureKind,
    hashes: string[],
    except?: number,
  ): Promise<Found<string>> {
    const found = await this.#find(collection, hashes, signatureKeys(collection, kind, hashes), except);
    const held = new Map<number, Set<string>>();
    for (const [hash, posted] of found.posted) {
      for (const { key } of posted.pages)
        if (!held.has(key)) held.set(key, new Set(signaturesOf(await this.#signedOf(key), kind)));
      posted.pages = posted.pages.filter(({ key }) => held.get(key)?.has(hash));
    }
    return found;
  }

  findOne(collection: number, { kind, hash }: Fingerprint): Promise<Found<number> | Found<string>> {
    if (kind === 'shingle') return this.findShingles(collection, [hash]);
    if (kind === 'sentence') return this.findSentences(collection, [hash]);
    return this.findSignatures(collection, kind, [hash]);
  }

  async #find<Hash>(collection: number, hashes: Hash[], keys: number[], except?: number): Promise<Found<Hash>> {
    const found: Found<Hash> = { keys, marked: [], posted: new Map() };
    // A page is the same object under each of its hashes.
    const live = new Map<number, IndexedPage | undefined>([[except ?? 0, undefined]]);
    const posted = this.#postings.find(keys);
    this.#readPages(collection, posted.values(), live);
    for (const [index, pages] of posted) {
      if (pages === FREQUENT) found.marked.push(hashes[index]);
      else found.posted.set(hashes[index], { index, postings: pages.length, pages: among(live, pages) });
    }
    return found;
  }

  #readPages(collection: number, posted: Iterable<Posted>, live: Map<number, IndexedPage | undefined>): void {
    const unknown: number[] = [];
    for (const pages of posted) {
      if (pages === FREQUENT) continue;
      for (const page of pages) if (!live.has(page) && live.set(page, undefined)) unknown.push(page);
    }
    if (unknown.length === 0) return;
    for (const [key, words, url] of this.#pages.all({ collection, keys: JSON.stringify(unknown) }))
      live.set(key, { key, words, url });
  }
}

function among(live: Map<number, IndexedPage | undefined>, keys: number[]): IndexedPage[] {
  const pages: IndexedPage[] = [];
  for (const key of keys) {
    const page = live.get(key);
    if (page !== undefined && !pages.includes(page)) pages.push(page);
  }
  return pages;
}
