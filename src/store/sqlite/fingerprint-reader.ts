// Finds the pages that hold a shingle, a sentence or a signature. A key that few pages hold is only in the posting
// index, which is small and quick to write. A crowded one is marked there, and its holders are rows of a table, which
// can be counted, kept in order and deleted.
import { sql } from 'drizzle-orm';
import { signaturesOf, type SignatureKind, type Signed } from '../../fingerprint/signatures.js';
import { pace } from '../pace.js';
import { eachOf, given, item, prepareRaw, type Db, type RawStatement } from './parameters.js';
import { signatureKeys, type KeyOf } from './posting-keys.js';
import { CROWDED, type Postings } from './postings/postings.js';
import { pages } from './schema.js';

const KEYS_PER_TURN = 1024;

export interface HoldingPage {
  key: number;
  words: number;
  url: string | null;
}

export interface Found<Hash> {
  crowded: Hash[];
  /** The other hashes that were ever posted: how often, and the pages that are still there. */
  posted: Map<Hash, { postings: number; holders: HoldingPage[] }>;
}

export class FingerprintReader {
  readonly #postings: Postings;
  readonly #pages: RawStatement<HoldingPage>;
  readonly #signedOf: (page: number) => Promise<Signed>;

  constructor(db: Db, postings: Postings, signedOf: (page: number) => Promise<Signed>) {
    this.#signedOf = signedOf;
    this.#postings = postings;
    this.#pages = prepareRaw(
      db,
      sql`SELECT pages.key, words, url FROM ${eachOf('keys')} CROSS JOIN ${pages}
          WHERE pages.key = ${item} AND +collection = ${given('collection')}`,
    );
  }

  async find<Hash>(collection: number, hashes: Hash[], keyOf: KeyOf<Hash>, except?: number): Promise<Found<Hash>> {
    const found: Found<Hash> = { crowded: [], posted: new Map() };
    for (let start = 0; start < hashes.length; start += KEYS_PER_TURN) {
      if (start > 0) await pace();
      const posted = new Map<Hash, readonly number[]>();
      for (let i = start; i < hashes.length && i < start + KEYS_PER_TURN; i += 1) {
        const holders = this.#postings.find(keyOf(hashes[i]));
        if (holders === CROWDED) found.crowded.push(hashes[i]);
        else if (holders.length > 1 || (holders.length === 1 && holders[0] !== except)) posted.set(hashes[i], holders);
      }
      if (posted.size > 0) this.#addLive(collection, posted, except, found);
    }
    return found;
  }

  /** A posting has a part of the MD5 only, and outlasts a new analysis of its page, so each holder is looked at. */
  async findSignatures(
    collection: number,
    kind: SignatureKind,
    hashes: string[],
    except?: number,
  ): Promise<Found<string>> {
    const found = await this.find(collection, hashes, signatureKeys(collection, kind), except);
    const held = new Map<number, Set<string>>();
    for (const [hash, posted] of found.posted) {
      for (const { key } of posted.holders)
        if (!held.has(key)) held.set(key, new Set(signaturesOf(await this.#signedOf(key), kind)));
      posted.holders = posted.holders.filter(({ key }) => held.get(key)?.has(hash));
    }
    return found;
  }

  #addLive<Hash>(collection: number, posted: Map<Hash, readonly number[]>, except = 0, found: Found<Hash>): void {
    const keys = new Set<number>();
    for (const holders of posted.values()) for (const page of holders) if (page !== except) keys.add(page);
    const live = new Map(this.#pages.all({ collection, keys: JSON.stringify([...keys]) }).map((one) => [one.key, one]));
    for (const [hash, postings] of posted) {
      const holders: HoldingPage[] = [];
      for (const key of postings) {
        const page = live.get(key);
        if (page !== undefined && !holders.includes(page)) holders.push(page);
      }
      found.posted.set(hash, { postings: postings.length, holders });
    }
  }
}
