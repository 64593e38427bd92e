// The fingerprint index: the postings of the rare keys, and the rows of the frequent ones.
import type { Database } from 'better-sqlite3';
import { sql, type SQL } from 'drizzle-orm';
import type { Signed } from '../../core/fingerprint/signatures.js';
import type { Hit, Lookup } from '../../core/match/candidates.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { firstWhere } from '../../util/lists.js';
import { KIND_CODES, MOST_PAGES_IF_RARE, UNSTORED } from '../fingerprints.js';
import type { Index } from '../shared/engine.js';
import { cappedLookup, hitsOf } from '../shared/hits.js';
import { given, inCollection, item, limit, page } from '../shared/sql.js';
import { FingerprintWriter } from './fingerprint-writer.js';
import { PostingFinder, type Found } from './posting-finder.js';
import type { Postings } from './postings/postings.js';
import { sentences, shingles, signatures } from './schema/fingerprints.js';
import { eachKey, statement } from './statement.js';

const ofShingle = sql`FROM ${shingles} WHERE ${inCollection} AND hash = ${item}`;
const place = sql`(${given('words')}, ${page})`;
const shorter = sql`SELECT page ${ofShingle} AND (words, page) < ${place} ORDER BY words DESC, page DESC LIMIT ${limit}`;
const longer = sql`SELECT page ${ofShingle} AND (words, page) > ${place} ORDER BY words, page LIMIT ${limit}`;
const ofKind = sql`FROM ${signatures} WHERE ${inCollection} AND kind = ${given('kind')}`;
const ofSentence = sql`FROM ${sentences} WHERE ${inCollection} AND hash = ${given('sentence')} AND site = ${given('site')}`;

type PagesOfEach = (keys: unknown[], values: object) => { pages: number[] }[];

/** For each key, the pages that a query finds. */
function pagesOfEach(db: Database, query: SQL): PagesOfEach {
  const lists = statement<{ pages: string }>(
    db,
    sql`SELECT (SELECT json_group_array(page) FROM (${query})) AS pages FROM ${eachKey}`,
  );
  return (keys, values) =>
    keys.length === 0
      ? []
      : lists
          .all({ ...values, keys: JSON.stringify(keys) })
          .map(({ pages }) => ({ pages: JSON.parse(pages) as number[] }));
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Each statement states its own type.
const statementsOf = (db: Database) => ({
  // Skipping rows costs less than half of counting them.
  sharedShingles: statement<{ hash: number; isFrequent: 1 | null }>(
    db,
    sql`SELECT ${item} AS hash, (SELECT 1 ${ofShingle} LIMIT 1 OFFSET ${limit}) AS isFrequent
        FROM ${eachKey} WHERE (SELECT 1 ${ofShingle} AND page <> ${page} LIMIT 1)`,
  ),
  pagesWithShingles: pagesOfEach(db, sql`SELECT page ${ofShingle} AND page <> ${page}`),
  shingleNeighbours: pagesOfEach(db, sql`SELECT page FROM (${shorter}) UNION ALL SELECT page FROM (${longer})`),
  longerPages: pagesOfEach(db, longer),
  pagesWithSignatures: pagesOfEach(db, sql`SELECT page ${ofKind} AND hash = unhex(${item}) LIMIT ${limit}`),
  signatureGroups: statement<{ pages: string }>(
    db,
    sql`SELECT json_group_array(page) AS pages ${ofKind} GROUP BY hash HAVING count(*) > 1`,
  ),
  pagesWithSentence: statement<{ page: number }>(db, sql`SELECT page ${ofSentence} ORDER BY page DESC LIMIT ${limit}`),
  countPagesWith: statement<{ count: number }>(db, sql`SELECT count(*) AS count ${ofSentence}`),
  inRowsOfAny: statement<{ page: number }>(
    db,
    sql`SELECT DISTINCT page FROM ${eachKey} CROSS JOIN ${sentences} WHERE ${inCollection} AND hash = ${item}`,
  ),
});

export function fingerprintIndex(db: Database, postings: Postings, signedOf: (page: number) => Promise<Signed>): Index {
  const finder = new PostingFinder(db, postings, signedOf);
  const [rows, writer] = [statementsOf(db), new FingerprintWriter(db, postings, finder)];

  function lookupOf(collection: number, found: Omit<Found<number>, 'keys'>, page: number): Lookup<number> {
    if (found.marked.length === 0) return { hits: postedHits(found), frequent: [] };
    const keys = JSON.stringify(found.marked);
    const shared = rows.sharedShingles.all({ collection, page, keys, limit: MOST_PAGES_IF_RARE });
    const rare = shared.filter(({ isFrequent }) => !isFrequent).map(({ hash }) => hash);
    const frequent = shared.filter(({ isFrequent }) => isFrequent).map(({ hash }) => hash);
    return {
      hits: postedHits(found).concat(hitsOf(rare, rows.pagesWithShingles(rare, { collection, page }))),
      frequent,
    };
  }

  /** Undefined for a frequent sentence. */
  async function postedPages(collection: number, site: number, sentence: number): Promise<number[] | undefined> {
    const { marked, posted } = await finder.findSentences(collection, [sentence]);
    if (marked.length > 0) return undefined;
    return (posted.get(sentence)?.pages ?? []).flatMap(({ key, url }) => (siteKey(siteOf(url)) === site ? key : []));
  }

  return {
    lookUps: {
      pagesWithShingles: async (collection, keys, page = UNSTORED) =>
        lookupOf(collection, await finder.findShingles(collection, keys, page), page),
      shingleNeighbours: async (collection, keys, { words, key: page = UNSTORED }, limit) =>
        hitsOf(keys, rows.shingleNeighbours(keys, { collection, words, page, limit })),
      shortestPagesWith: async (collection, keys, words, limit) =>
        hitsOf(keys, rows.longerPages(keys, { collection, words, page: 0, limit })),
      async pagesWithSignatures(collection, kind, hashes, most) {
        const found = await finder.findSignatures(collection, kind, hashes);
        const inRows = rows.pagesWithSignatures(found.marked, {
          collection,
          kind: KIND_CODES[kind],
          limit: most + 1,
        });
        const { hits, frequent } = cappedLookup(found.marked, inRows, most);
        return { hits: postedHits(found).concat(hits), frequent };
      },
      async pagesWithSentence(collection, site, sentence, limit) {
        const posted = await postedPages(collection, site, sentence);
        if (posted !== undefined) return posted.sort((a, b) => b - a).slice(0, limit);
        return rows.pagesWithSentence.all({ collection, site, sentence, limit }).map(({ page }) => page);
      },
      async countPagesWith(collection, site, sentence) {
        const posted = await postedPages(collection, site, sentence);
        return posted?.length ?? rows.countPagesWith.all({ collection, site, sentence })[0].count;
      },
      mayHide: async (collection, fingerprint) => (await finder.findOne(collection, fingerprint)).marked.length > 0,
    },
    signatureGroups: async (collection, kind) =>
      rows.signatureGroups
        .all({ collection, kind: KIND_CODES[kind] })
        .map(({ pages }) => JSON.parse(pages) as number[]),
    async pagesWithAnySentence(collection, hashes) {
      const found = await finder.findSentences(collection, hashes);
      const inRows = rows.inRowsOfAny.all({ collection, keys: JSON.stringify(found.marked) });
      return [...postedHits(found).map(([, page]) => page), ...inRows.map(({ page }) => page)];
    },

    async add(collection, page, hashes, signed) {
      const { inRows, shingles: found } = await writer.add(collection, page, hashes, signed);
      return { inRows, pagesWithShingles: async (sought) => lookupOf(collection, narrowed(found, sought), page.key) };
    },
    delete: async (...page) => writer.deleteRows(...page),
    addSignatures: (...signed) => writer.addSignatures(...signed),
    deleteSignatures: async (...signed) => writer.deleteSignatures(...signed),
  };
}

function postedHits<Hash>({ posted }: Pick<Found<Hash>, 'posted'>): Hit<Hash>[] {
  const hits: Hit<Hash>[] = [];
  for (const [hash, { pages }] of posted) for (const { key } of pages) hits.push([hash, key]);
  return hits;
}

/** `sought` is in ascending order. */
function narrowed({ marked, posted }: Found<number>, sought: number[]): Omit<Found<number>, 'keys'> {
  const isSought = (hash: number): boolean => sought[firstWhere(sought, (other) => other >= hash)] === hash;
  return { marked: marked.filter(isSought), posted: new Map([...posted].filter(([hash]) => isSought(hash))) };
}
