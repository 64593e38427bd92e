// The stages of a write that come before its transaction: analysis, and then look-ups and alignment on a snapshot.
import { serialize } from 'node:v8';
import type { Settings } from '../../contract/settings.js';
import { analysisSettingsKey, digestOf } from '../../core/fingerprint/analysis.js';
import { keysOfSentences } from '../../core/fingerprint/sentences.js';
import { vocabularySketchOf } from '../../core/fingerprint/vocabulary-sketch.js';
import { analyze } from '../../core/match/analyze.js';
import type { StoredCollection } from '../../store/collections.js';
import { UNSTORED } from '../../store/fingerprints.js';
import { packTexts } from '../../store/packing.js';
import type { Reader } from '../../store/store.js';
import type { Catalog } from '../catalog.js';
import { answerOnSnapshot, lacksRewrites, type CheckRequest } from '../check/check.js';
import { settingsOf } from '../collections.js';
import { poolFor } from '../pools.js';
import { currentTemplateRanges, pageTextOf } from '../template/ranges.js';
import type { TextCache } from '../text-cache.js';
import { pack, unpackPages, type PackedPages, type PreparedPage } from './packed-pages.js';
import { PairFinder } from './pair-finder.js';
import type { Submission } from './submission.js';

/** In a batch, looking a shorter page up a second time would cost more than aligning the few copies in the transaction. */
const ALIGNED_AHEAD_WORDS = 3000;

/** Of the settings that a prepared page rests on. They may change before it is committed. */
export const preparationKey = (settings: Settings): string => `${analysisSettingsKey(settings)} ${settings.keepHtml}`;

/** The collection need not exist yet. */
export async function preparePages(catalog: Catalog, name: string, submissions: Submission[]): Promise<PackedPages> {
  return prepared(catalog, name, await catalog.store.read((reader) => reader.collection(name)), submissions);
}

/** The same for one page, which is checked too. */
export async function prepareChecked(
  catalog: Catalog,
  name: string,
  submission: Submission,
  request: CheckRequest,
): Promise<PackedPages | undefined> {
  const collection = await catalog.store.read((reader) => reader.collection(name));
  return lacksRewrites(collection, request) ? undefined : prepared(catalog, name, collection, [submission], request);
}

async function prepared(
  { store, texts }: Catalog,
  name: string,
  asItWas: StoredCollection | undefined,
  submissions: Submission[],
  request?: CheckRequest,
): Promise<PackedPages> {
  // A snapshot that was held during the analysis would keep SQLite from reusing its log.
  const packed = pack(analysed(submissions, settingsOf(asItWas)));
  const least = request === undefined ? ALIGNED_AHEAD_WORDS : 0;
  if (packed.mostWords < least) return packed;
  await store.read(async (reader) => {
    const collection = await reader.collection(name);
    if (collection === undefined || (collection.pages === 0 && request === undefined)) return;
    const finder = new PairFinder(reader, texts, collection.key);
    for (const page of unpackPages(packed)) {
      if (page.analysis.words >= least) await alignAhead(reader, texts, finder, collection.key, page);
      packed.scores.push(page.scores);
      if (request) packed.answer ??= serialize(await answerOnSnapshot(reader, texts, collection, page, request));
    }
  });
  return packed;
}

export function* analysed(submissions: Submission[], settings: Settings): Generator<Omit<PreparedPage, 'scores'>> {
  const settingsKey = preparationKey(settings);
  for (const { id, url, publishedAt, views, previousUrls, source } of submissions) {
    const { leanHtml, ...page } = analyze({ ...source, url: url ?? undefined }, settings);
    const { content: _content, url: _url, ...stated } = source;
    yield {
      ...{ ...page, id, url, publishedAt, views, previousUrls, stated, settingsKey },
      digest: digestOf(page.analysis),
      vocabulary: vocabularySketchOf(page.wordHashes),
      sentenceKeys: keysOfSentences(page.sentences),
      packed: packTexts(page.analysis, settings.keepHtml ? leanHtml : undefined),
    };
  }
}

/** Aligns a page with the stored ones that it would be paired with now, and notes that in its `scores`. */
async function alignAhead(
  reader: Reader,
  texts: TextCache,
  finder: PairFinder,
  collection: number,
  page: PreparedPage,
): Promise<void> {
  const { url, digest, analysis, scores } = page;
  const old = await reader.page(collection, page.id);
  if (old?.digest === digest) return;
  const text = texts.known(digest) ?? { digest, ...pageTextOf(page) };
  const templateRanges = await currentTemplateRanges(reader, collection, { ...analysis, url }, text);
  const row = { key: UNSTORED, url, digest, templateRanges, words: analysis.words, doubtful: analysis.doubtful };
  await finder.findNew(row, text, (shingles) => reader.pagesWithShingles(collection, shingles, old?.key), scores);
}

/** A prepared page that can be prepared again. */
export type PreparedSubmission = PreparedPage & Submission;

/** For a caller that looks at the pages before it stores them, in a transaction of its own. */
export async function prepareInBulk(
  { workers }: Catalog,
  name: string,
  submissions: Submission[],
): Promise<PreparedSubmission[]> {
  if (submissions.length === 0) return [];
  const sources = submissions.map(({ source }) => source);
  const packed = await workers.analyse(poolFor(sources, 'bulk'), preparePages, name, submissions);
  return Array.from(unpackPages(packed), (page, i) => ({ ...page, source: sources[i] }));
}
