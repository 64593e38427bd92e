// Indexes a page's fingerprints, and moves the pages of one that becomes frequent to rows.
import { eq } from 'drizzle-orm';
import type { Lookup } from '../../core/match/candidates.js';
import { firstWhere } from '../../util/lists.js';
import { MOST_PAGES_IF_RARE } from '../fingerprints.js';
import { packKeys, unpackKeys } from '../packing.js';
import type { Engine } from './engine.js';
import { findFingerprints, lookupOf } from './fingerprints.js';
import { noFingerprints, type Fingerprints, type Found, type IndexedPage } from './index-tables.js';
import { readPageRows, stored } from './pages.js';
import { page, parametersFor, pick } from './sql.js';
import type { Queries } from './transaction.js';

/** From how many pages a fingerprint is frequent. Each is no later than its pages are first sampled, counted or grouped. */
const FREQUENT_FROM = { shingles: MOST_PAGES_IF_RARE + 1, sentences: 5, signatures: 2 };

const queries = {
  inRows: ({ db, contents }) =>
    db
      .select(pick(contents, 'shingles', 'sentences'))
      .from(contents)
      .where(eq(contents.page, page)),
  setInRows: ({ db, contents }) =>
    db
      .update(contents)
      .set(parametersFor(pick(contents, 'shingles', 'sentences')))
      .where(eq(contents.page, page)),
} satisfies Queries;

interface Indexed {
  /** Those under which the page has rows. They take in each sentence that may be a repeat. */
  inRows: Fingerprints;
  /** The other pages of some of its shingles, which are in ascending order. */
  pagesWithShingles: (shingles: number[]) => Promise<Lookup<number>>;
}

/** Of a new page, the caller keeps the shingles and sentences of `inRows` with its contents. */
export async function addFingerprints(
  engine: Engine,
  collection: number,
  page: IndexedPage,
  added: Fingerprints,
): Promise<Indexed> {
  const { tx, index } = engine;
  const found = await findFingerprints(engine, collection, added, page.key);
  const [held, frequent, inRows] = [noFingerprints(), noFingerprints(), noFingerprints()];
  const ofOthers = new Map<number, Fingerprints>();

  function divide<Hash>(hashesIn: (all: Fingerprints) => Hash[], { marked, posted }: Found<Hash>, least: number): void {
    for (const [hash, { postings, pages }] of posted) {
      // A page that is often stored anew would leave ever more postings to step over.
      if (pages.length + 1 < least && postings < MOST_PAGES_IF_RARE) continue;
      posted.delete(hash);
      marked.push(hash);
      hashesIn(frequent).push(hash);
      for (const other of pages) {
        const ofOther = ofOthers.get(other) ?? noFingerprints();
        ofOthers.set(other, ofOther);
        hashesIn(ofOther).push(hash);
      }
    }
    const [isMarked, rare, own] = [new Set(marked), hashesIn(held), hashesIn(inRows)];
    for (const hash of hashesIn(added)) (marked.length > 0 && isMarked.has(hash) ? own : rare).push(hash);
  }
  divide(({ shingles }) => shingles, found.shingles, FREQUENT_FROM.shingles);
  divide(({ sentences }) => sentences, found.sentences, FREQUENT_FROM.sentences);
  divide(({ signatures }) => signatures, found.signatures, FREQUENT_FROM.signatures);

  const others = await readPageRows(tx, [...ofOthers.keys()]);
  await Promise.all(others.map((row) => addRows(engine, collection, row, stored(ofOthers.get(row.key), row.key))));
  await index.rows.insert(collection, page, inRows);
  await index.post(collection, page.key, held, frequent);
  return {
    inRows,
    pagesWithShingles: (sought) => lookupOf(engine, collection, narrowed(found.shingles, sought), page.key),
  };
}

/** Gives the sentences under which the page had rows. */
export async function deleteFingerprints(
  engine: Engine,
  collection: number,
  page: IndexedPage,
  signatures: string[],
): Promise<number[]> {
  const inRows = await readInRows(engine, page.key);
  await engine.index.rows.delete(collection, page, { ...inRows, signatures });
  await engine.index.deletePostings(page.key);
  return inRows.sentences;
}

async function readInRows({ tx }: Engine, page: number): Promise<Omit<Fingerprints, 'signatures'>> {
  const { shingles, sentences } = stored(await tx.first(queries.inRows, { page }), page);
  // A SQLite file may have null for no sentences.
  return { shingles: unpackKeys(shingles), sentences: sentences === null ? [] : unpackKeys(sentences) };
}

async function addRows(engine: Engine, collection: number, page: IndexedPage, added: Fingerprints): Promise<void> {
  await engine.index.rows.insert(collection, page, added);
  if (added.shingles.length + added.sentences.length === 0) return;
  const { shingles, sentences } = await readInRows(engine, page.key);
  await engine.tx.send(queries.setInRows, {
    page: page.key,
    shingles: packKeys(shingles.concat(added.shingles)),
    sentences: packKeys(sentences.concat(added.sentences)),
  });
}

/** `sought` is in ascending order. */
function narrowed({ marked, posted }: Found<number>, sought: number[]): Found<number> {
  const isSought = (hash: number): boolean => sought[firstWhere(sought, (other) => other >= hash)] === hash;
  return { marked: marked.filter(isSought), posted: new Map([...posted].filter(([hash]) => isSought(hash))) };
}
