import { eq, sql } from 'drizzle-orm';
import type { SignedPage } from '../../core/clusters/signature-clusters.js';
import { SIGNATURE_KINDS } from '../../core/fingerprint/signatures.js';
import type { Hit, Lookup } from '../../core/match/candidates.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { UNSTORED, type FingerprintReader } from '../fingerprints.js';
import { unpackKeywords } from '../packing.js';
import type { Engine } from './engine.js';
import { cappedLookup } from './hits.js';
import { noFingerprints, signaturesWithKinds, withKind } from './index-tables.js';
import type { Fingerprints, Found, FoundFingerprints } from './index-tables.js';
import { readAnalysis, readPageRows, stored } from './pages.js';
import { item, lookedUp, pick } from './sql.js';
import type { Queries } from './transaction.js';

const queries = {
  signedPages: ({ db, pages, contents, eachOf, lookUp }) =>
    db
      .select(lookedUp({ ...pick(pages, 'id', 'url', 'words'), ...pick(contents, 'page', 'keywords', 'segmentCount') }))
      .from(sql`${eachOf('keys')} ${lookUp(pages, eq(pages.key, item))} ${lookUp(contents, eq(contents.page, item))}`),
} satisfies Queries;

/** `except` is a page whose signatures are being changed. */
export async function findFingerprints(
  { tx, index }: Engine,
  collection: number,
  sought: Partial<Fingerprints>,
  except = UNSTORED,
): Promise<FoundFingerprints> {
  const found = await index.find(collection, { ...noFingerprints(), ...sought });
  // A posting has a part of the MD5 only, and outlasts a new analysis of its page, so each page is looked at.
  const held = new Map<number, Set<string>>([[except, new Set()]]);
  for (const [signature, posted] of found.signatures.posted) {
    for (const page of posted.pages)
      if (!held.has(page)) held.set(page, new Set(signaturesWithKinds(await readAnalysis(tx, page), SIGNATURE_KINDS)));
    posted.pages = posted.pages.filter((page) => held.get(page)?.has(signature));
  }
  return found;
}

function postedHits<Hash>({ posted }: Found<Hash>, except = UNSTORED): Hit<Hash>[] {
  const hits: Hit<Hash>[] = [];
  for (const [hash, { pages }] of posted) for (const page of pages) if (page !== except) hits.push([hash, page]);
  return hits;
}

/** The pages, other than `page`, of the shingles that were found. */
export async function lookupOf(
  { index }: Engine,
  collection: number,
  found: Found<number>,
  page: number,
): Promise<Lookup<number>> {
  if (found.marked.length === 0) return { hits: postedHits(found, page), frequent: [] };
  const { hits, frequent } = await index.rows.pagesWithShingles(collection, found.marked, page);
  return { hits: postedHits(found, page).concat(hits), frequent };
}

/** The pages of any site that hold one of the sentences. */
export async function pagesWithAnySentence(engine: Engine, collection: number, sentences: number[]): Promise<number[]> {
  const { sentences: found } = await findFingerprints(engine, collection, { sentences });
  const inRows = await engine.index.rows.pagesWithAnySentence(collection, found.marked);
  return [...postedHits(found).map(([, page]) => page), ...inRows];
}

export function fingerprintReader(engine: Engine): FingerprintReader {
  const [{ tx, index }, { rows }] = [engine, engine.index];

  /** Undefined for a frequent sentence. */
  async function postedPages(collection: number, site: number, sentence: number): Promise<number[] | undefined> {
    const { marked, posted } = (await findFingerprints(engine, collection, { sentences: [sentence] })).sentences;
    if (marked.length > 0) return undefined;
    const pages = await readPageRows(tx, posted.get(sentence)?.pages ?? []);
    return pages.flatMap(({ key, url }) => (siteKey(siteOf(url)) === site ? key : []));
  }

  return {
    shingleNeighbours: rows.shingleNeighbours,
    shortestPagesWith: rows.shortestPagesWith,
    pagesWithShingles: async (collection, shingles, page = UNSTORED) =>
      lookupOf(engine, collection, (await findFingerprints(engine, collection, { shingles })).shingles, page),

    async pagesWithSignatures(collection, kind, hashes, most) {
      const found = (await findFingerprints(engine, collection, { signatures: withKind(kind, hashes) })).signatures;
      const marked = found.marked.map((signature) => signature.slice(1));
      const inRows = marked.length === 0 ? [] : await rows.pagesWithSignatures(collection, kind, marked, most + 1);
      const { hits, frequent } = cappedLookup(marked, inRows, most);
      const posted = postedHits(found).map(([signature, page]): Hit<string> => [signature.slice(1), page]);
      return { hits: posted.concat(hits), frequent };
    },

    async pagesWithSentence(collection, site, sentence, limit) {
      const posted = await postedPages(collection, site, sentence);
      return posted?.sort((a, b) => b - a).slice(0, limit) ?? rows.pagesWithSentence(collection, site, sentence, limit);
    },

    countPagesWith: async (collection, site, sentence) =>
      (await postedPages(collection, site, sentence))?.length ?? rows.countPagesWith(collection, site, sentence),

    async mayHide(collection, { kind, hash }) {
      if (!index.sharesKeys) return false;
      const sought =
        kind === 'shingle' || kind === 'sentence' ? { [`${kind}s`]: [hash] } : { signatures: withKind(kind, [hash]) };
      const found = Object.values(await findFingerprints(engine, collection, sought));
      return found.some(({ marked }) => marked.length > 0);
    },

    async sharedSignatures(collection, kind) {
      const groups = await rows.signatureGroups(collection, kind);
      const signed = new Map<number, SignedPage>();
      for (const { words, keywords, ...page } of await tx.all(queries.signedPages, {
        keys: [...new Set(groups.flat())],
      }))
        signed.set(page.page, { ...page, keywords: unpackKeywords(keywords, words) });
      return groups.map((pages) => pages.map((page) => stored(signed.get(page), page)));
    },
  };
}
