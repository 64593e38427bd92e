import type { Analysis } from '../../fingerprint/analysis.js';
import type { SignatureKind } from '../../fingerprint/signatures.js';
import { variantHashes } from '../../fingerprint/variants.js';
import type { Hit } from '../../match/candidates.js';
import type { Holder } from '../../match/signature-clusters.js';
import { unpackShingles, unpackSignatures, unpackText } from '../packing.js';
import type { Holders, PageRow, Pair, Place, Reader, StoredCollection } from '../store.js';
import { KIND_CODES, type Db } from './parameters.js';
import { prepareReads, type ReadStatements } from './read-statements.js';

/** A page that is not stored sorts after every stored page of its length. */
const UNSTORED = Number.MAX_SAFE_INTEGER;

export class SqliteReader implements Reader {
  readonly #reads: ReadStatements;

  constructor(db: Db) {
    this.#reads = prepareReads(db);
  }

  async collection(name: string): Promise<StoredCollection | undefined> {
    return this.#reads.collection.get({ name });
  }

  async collections(after: string, limit: number): Promise<StoredCollection[]> {
    return this.#reads.collections.all({ after, limit });
  }

  async page(collection: number, id: string): Promise<PageRow | undefined> {
    return this.#reads.page.get({ collection, id });
  }

  async pages(collection: number, after: string, limit: number): Promise<PageRow[]> {
    return this.#reads.pages.all({ collection, after, limit });
  }

  async pagesAt(collection: number, url: string): Promise<number[]> {
    return this.#reads.pagesAt.all({ collection, url }).map(({ key }) => key);
  }

  async pageRows(pages: number[]): Promise<PageRow[]> {
    return this.#reads.pageRows.all({ pages: JSON.stringify(pages) });
  }

  async analysis(page: number): Promise<Analysis> {
    const row = stored(this.#reads.analysis.get({ page }), page);
    const fingerprints = variantHashes(row.summary, row.keywords);
    return { ...row, text: unpackText(row.text), fingerprints, segments: unpackSignatures(row.segments) };
  }

  async shingles(page: number): Promise<number[]> {
    return unpackShingles(stored(this.#reads.shingles.get({ page }), page).packed);
  }

  async shingleHolders(
    collection: number,
    shingles: number[],
    most: number,
    page = UNSTORED,
  ): Promise<Holders<number>> {
    const shared = this.#reads.sharedShingles.all({ collection, page, limit: most, keys: JSON.stringify(shingles) });
    const rare = shared.filter(({ isCommon }) => !isCommon).map(({ hash }) => hash);
    const holders =
      rare.length === 0 ? [] : this.#reads.shingleHolders.all({ collection, page, keys: JSON.stringify(rare) });
    return { hits: hitsOf(rare, holders), common: shared.filter(({ isCommon }) => isCommon).map(({ hash }) => hash) };
  }

  async shingleNeighbours(collection: number, shingles: number[], place: Place, reach: number): Promise<Hit<number>[]> {
    if (shingles.length === 0) return [];
    const parameters = {
      collection,
      words: place.words,
      page: place.key ?? UNSTORED,
      limit: reach,
      keys: JSON.stringify(shingles),
    };
    return hitsOf(shingles, this.#reads.shingleNeighbours.all(parameters));
  }

  async shortestHolders(collection: number, shingles: number[], words: number, limit: number): Promise<Hit<number>[]> {
    if (shingles.length === 0) return [];
    return hitsOf(
      shingles,
      this.#reads.longerHolders.all({ collection, words, page: 0, limit, keys: JSON.stringify(shingles) }),
    );
  }

  async signatureHolders(
    collection: number,
    kind: SignatureKind,
    signatures: string[],
    most: number,
  ): Promise<Holders<string>> {
    const parameters = { collection, kind: KIND_CODES[kind], keys: JSON.stringify(signatures), limit: most + 1 };
    const holders = this.#reads.signatureHolders.all(parameters);
    const common = signatures.filter((_, i) => holders[i].pages.length > most);
    for (const { pages } of holders) pages.splice(most);
    return { hits: hitsOf(signatures, holders), common };
  }

  async sharedSignatures(collection: number, kind: SignatureKind): Promise<Holder[][]> {
    const holders = new Map<number, Holder>();
    const holderOf = (page: number): Holder => {
      const holder = holders.get(page) ?? stored(this.#reads.holder.get({ page }), page);
      holders.set(page, holder);
      return holder;
    };
    const groups = this.#reads.sharedSignatures.all({ collection, kind: KIND_CODES[kind] });
    return groups.map((group) => (JSON.parse(group.pages) as number[]).map(holderOf));
  }

  async pairsOf(collection: number, page: number): Promise<Pair[]> {
    const withLower = this.#reads.pairsWithHigh
      .all({ collection, page })
      .map((pair) => ({ ...pair, page, other: pair.page }));
    return [...withLower, ...this.#reads.pairsWithLow.all({ collection, page })];
  }

  async pairsFrom(collection: number, threshold: number): Promise<Pair[]> {
    return this.#reads.pairsFrom.all({ collection, threshold });
  }

  async countSampled(collection: number): Promise<number> {
    return this.#reads.countSampled.get({ collection })?.count ?? 0;
  }
}

const hitsOf = <Key>(keys: Key[], holders: { pages: number[] }[]): Hit<Key>[] =>
  holders.flatMap(({ pages }, i) => pages.map((page): Hit<Key> => [keys[i], page]));

function stored<Row>(row: Row | undefined, page: number): Row {
  if (row === undefined) throw new Error(`The database refers to a page that it does not hold (key ${page}).`);
  return row;
}
