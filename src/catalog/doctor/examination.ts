// Verifies, through the store's interface, that what was derived from the pages agrees with them.
import { Problem } from '../../contract/problem.js';
import { METHOD_VERSION, digestOf, type Analysis } from '../../core/fingerprint/analysis.js';
import { keysOfSentences } from '../../core/fingerprint/sentences.js';
import { SIGNATURE_KINDS, signaturesOf } from '../../core/fingerprint/signatures.js';
import { rankCandidates, type Hit } from '../../core/match/candidates.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import type { StoredCollection } from '../../store/collections.js';
import { MOST_PAGES_IF_RARE } from '../../store/fingerprints.js';
import type { Fingerprint } from '../../store/fingerprints.js';
import { Stale } from '../../store/pages.js';
import type { PageRow } from '../../store/pages.js';
import type { Pair } from '../../store/pairs.js';
import type { Reader } from '../../store/store.js';
import { walk } from '../../util/walk.js';
import { TextCache } from '../text-cache.js';

const PAGE_FAULTS = {
  unreadable: 'cannot be read',
  altered: 'have another text than was stored',
  unindexed: 'are not found by their own fingerprints',
  dangling: 'are paired with a page that is not in the collection',
  misscored: 'are in a pair whose similarity is wrong',
  unpaired: 'are not paired with a copy',
};

type PageFault = keyof typeof PAGE_FAULTS;

const MOST_EXAMPLES = 5;

/** Pages this similar are always paired, unless one of them was compared with only a sample. */
const COPY_SIMILARITY = 0.9;
const COPIES_TRIED = 3;

/** Chance hides one hash of a page, which a very short page may have as two kinds of signature. */
const MOST_HIDDEN = 2;

/** A pair's similarity is stored as it was computed. */
const ROUNDING = 1e-9;

interface Fault {
  kind: PageFault | 'miscounted';
  detail: string;
  /** The ids of the first pages that have it. */
  examples: string[];
}

export interface CollectionReport {
  name: string;
  pages: number;
  /** The pages that wait to be reindexed. They are read, but their fingerprints and pairs are not judged. */
  stalePages: number;
  faults: Fault[];
}

/**
 * Reads every page of a collection, and changes nothing. `onPages` is told how many are done. Most of the time goes into
 * a page's fingerprints and pairs, which are verified for about `sample` pages.
 */
export async function examineCollection(
  reader: Reader,
  collection: StoredCollection,
  onPages: (done: number) => void,
  sample = Infinity,
): Promise<CollectionReport> {
  const examiner = new Examiner(reader, collection);
  const found = new Map<PageFault, { pages: number; examples: string[] }>();
  const stride = Math.ceil(collection.pages / sample) || 1;
  let [pages, stalePages] = [0, 0];
  for await (const rows of walk(reader.pages.bind(reader, collection.key), ({ id }) => id)) {
    for (const [i, page] of rows.entries()) {
      if (!isCurrent(page, collection.methodVersion)) stalePages += 1;
      const kind = await examiner.faultOf(page, (pages + i) % stride === 0);
      if (kind === undefined) continue;
      const { pages: earlier = 0, examples = [] } = found.get(kind) ?? {};
      found.set(kind, { pages: earlier + 1, examples: [...examples, page.id].slice(0, MOST_EXAMPLES) });
    }
    onPages((pages += rows.length));
  }
  const faults = [...found].map(([kind, { pages, examples }]): Fault => {
    return { kind, detail: `Pages that ${PAGE_FAULTS[kind]}: ${pages}.`, examples };
  });
  if (pages !== collection.pages)
    faults.push({ kind: 'miscounted', detail: `It counts ${collection.pages} pages, but has ${pages}.`, examples: [] });
  return { name: collection.name, pages, stalePages, faults };
}

const isCurrent = ({ stale }: PageRow, methodVersion: number | undefined): boolean =>
  stale !== Stale.Analysis && methodVersion === METHOD_VERSION;

/** Whether its text is the one that was stored, as far as that can be told. */
export const hasOwnText = (page: PageRow, analysis: Analysis, methodVersion: number | undefined): boolean =>
  !isCurrent(page, methodVersion) || digestOf(analysis) === page.digest;

class Examiner {
  readonly #reader: Reader;
  readonly #collection: StoredCollection;
  readonly #texts = new TextCache();

  constructor(reader: Reader, collection: StoredCollection) {
    this.#reader = reader;
    this.#collection = collection;
  }

  /** The first that is found, since one fault brings on others. */
  async faultOf(page: PageRow, isSampled: boolean): Promise<PageFault | undefined> {
    const analysis = await this.#read(page);
    if (analysis === undefined) return 'unreadable';
    if (!isCurrent(page, this.#collection.methodVersion)) return undefined;
    if (digestOf(analysis) !== page.digest) return 'altered';
    if (!isSampled) return undefined;
    const hits = await this.#lookUp(page, analysis).catch(undefinedIfDamaged);
    if (hits === undefined) return 'unindexed';
    // A partner that cannot be read is reported in its own turn.
    return this.#pairFault(page, hits).catch(undefinedIfDamaged);
  }

  async #read({ key }: PageRow): Promise<Analysis | undefined> {
    const reader = this.#reader;
    const parts = Promise.all([reader.analysis(key), reader.source(key), reader.sites.references(key)]);
    return (await parts.catch(undefinedIfDamaged))?.[0];
  }

  /** The pages with its shingles, if each of its fingerprints leads to it, is too frequent to tell, or is hidden. */
  async #lookUp(page: PageRow, analysis: Analysis): Promise<Hit<number>[] | undefined> {
    const [reader, { key }] = [this.#reader, this.#collection];
    const astray = <Key>(keys: Key[], hits: Hit<Key>[], frequent: Key[]): Key[] => {
      const held = new Set([...frequent, ...hits.flatMap(([one, other]) => (other === page.key ? [one] : []))]);
      return keys.filter((one) => !held.has(one));
    };
    const { all, sentences } = await this.#texts.of(reader, page);
    const { hits, frequent } = await reader.pagesWithShingles(key, all.keys);
    const neighbours = await reader.shingleNeighbours(key, frequent, { words: page.words, key: page.key + 1 }, 1);
    const shingles = [...astray(all.keys, hits, frequent), ...astray(frequent, neighbours, [])];
    const missing = shingles.map((hash): Fingerprint => ({ kind: 'shingle', hash }));
    for (const kind of SIGNATURE_KINDS) {
      const signatures = signaturesOf(analysis, kind);
      const found = await reader.pagesWithSignatures(key, kind, signatures, MOST_PAGES_IF_RARE);
      for (const hash of astray(signatures, found.hits, found.frequent)) missing.push({ kind, hash });
    }
    const site = siteKey(siteOf(page.url));
    for (const hash of keysOfSentences(sentences)) {
      const found = await reader.pagesWithSentence(key, site, hash, MOST_PAGES_IF_RARE);
      if (found.length < MOST_PAGES_IF_RARE && !found.includes(page.key)) missing.push({ kind: 'sentence', hash });
    }
    if (missing.length > MOST_HIDDEN) return undefined;
    for (const fingerprint of missing) if (!(await reader.mayHide(key, fingerprint))) return undefined;
    return hits;
  }

  async #pairFault(page: PageRow, hits: Hit<number>[]): Promise<PageFault | undefined> {
    const pairs = await this.#reader.pairsOf(this.#collection.key, page.key);
    const partners = new Map((await this.#reader.pageRows(pairs.map(({ other }) => other))).map((p) => [p.key, p]));
    for (const pair of pairs) {
      const partner = partners.get(pair.other);
      if (partner === undefined || (await this.#reader.page(this.#collection.key, partner.id))?.key !== partner.key)
        return 'dangling';
      if (partner.key > page.key && !(await this.#isScoredRight(pair, page, partner))) return 'misscored';
    }
    if (page.sampled) return undefined;
    const strangers = rankCandidates(hits.filter(([, other]) => other !== page.key && !partners.has(other)));
    for (const other of await this.#reader.pageRows(strangers.slice(0, COPIES_TRIED).map((one) => one.page))) {
      if (other.sampled || (other.url !== null && other.url === page.url)) continue;
      if (((await this.#similarity(page, other)) ?? 0) >= COPY_SIMILARITY) return 'unpaired';
    }
    return undefined;
  }

  async #isScoredRight({ similarity }: Pair, page: PageRow, partner: PageRow): Promise<boolean> {
    return Math.abs(((await this.#similarity(page, partner)) ?? similarity) - similarity) < ROUNDING;
  }

  /** Undefined while the pairs of either page wait to be renewed. */
  async #similarity(a: PageRow, b: PageRow): Promise<number | undefined> {
    if (a.stale !== Stale.Nothing || b.stale !== Stale.Nothing) return undefined;
    return this.#texts.similarity(
      await this.#texts.counted(this.#reader, a),
      await this.#texts.counted(this.#reader, b),
    );
  }
}

/** Damaged bytes fail in whatever unpacks them. A store that cannot be reached says nothing of the page. */
export function undefinedIfDamaged(error: unknown): undefined {
  if (error instanceof Problem) throw error;
  return undefined;
}
