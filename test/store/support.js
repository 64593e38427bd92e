import { onTestFinished } from 'vitest';
import { md5 } from '../../src/core/fingerprint/md5.js';
import { packTexts } from '../../src/store/packing.js';
import { newLocation, storeAt } from '../support/service.js';
import { analysisOf } from '../support/texts.js';

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
export const hashOf = (number) => parseInt(md5(String(number)).slice(0, 11), 16) * 8 + (number % 8);

export const ANALYSIS = analysisOf('A page that stands for any.');
export const URLS = ['https://a.example/', 'https://b.example/'];

export function newPage(id, numbers, url = URLS[0]) {
  const hashes = ascending([...new Set(numbers)].map(hashOf));
  const analysis = { ...ANALYSIS, segments: hashes.map((hash) => md5(String(hash))) };
  const page = { id, url, publishedAt: null, views: null, digest: id, vocabulary: '', stated: { format: 'text' } };
  return { ...page, analysis, packed: packTexts(analysis), shingles: hashes, sentenceKeys: hashes };
}

export const holdersOf = async (reader, collection, number) =>
  ascending((await reader.pagesWithShingles(collection, [hashOf(number)])).hits.map(([, page]) => page));

/** In SQLite every page starts a run, so that a few hundred reach each kind of merge. */
export async function open(file, options = { entriesPerRun: 1 }) {
  file ??= await newLocation();
  const store = await storeAt(file, options);
  onTestFinished(() => store.close());
  const create = (name) => store.write(async (writer) => (await writer.createCollection(name)).key);
  return { store, file, create };
}
