// Finds the text behind a collection's repeated sentences, which are stored only as hashes.
import type { RepeatedBlock } from '../../contract/answers.js';
import { blanked } from '../../core/fingerprint/ignored.js';
import { md5 } from '../../core/fingerprint/md5.js';
import { keysOfSentences, sentencesOf } from '../../core/fingerprint/sentences.js';
import { inCharacters } from '../../core/fingerprint/stretches.js';
import { statusOf } from '../../core/template/ranges.js';
import { repeatedRuns, type RepeatedSentence } from '../../core/template/repeated-blocks.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { splitWords } from '../../core/text/words.js';
import type { StoredCollection } from '../../store/collections.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import type { Ruling } from '../../store/template.js';
import { Examples } from './examples.js';
import { sentencesOfRuling } from './rulings.js';

const MOST_SENTENCES = 50_000;
const MOST_PAGES_READ = 1000;
const COMPARED_PAGES = 16;

interface Listing {
  blocks: RepeatedBlock[];
  truncated: boolean;
}

/** The blocks that users ruled on, and the commonest of the others, in no order. */
export async function repeatedBlocks(reader: Reader, stored: StoredCollection, site?: number): Promise<Listing> {
  const collection = stored.key;
  const blocks: RepeatedBlock[] = [];
  for (const ruling of await reader.rulings(collection))
    if (site === undefined || siteKey(ruling.site) === site) blocks.push(await ruledBlock(reader, stored, ruling));
  const repeats = await reader.commonestRepeats(collection, site, MOST_SENTENCES);
  const seenOn = new Map<number, Set<number>>();
  const read = new Set<number>();
  const examples = new Examples(reader, collection);
  for (const repeat of repeats) {
    const seen = seenOn.get(repeat.site) ?? new Set<number>();
    seenOn.set(repeat.site, seen);
    if (seen.has(repeat.sentence)) continue;
    const example = (await examples.of(repeat)) ?? repeat.sample[0];
    if (read.has(example)) continue;
    if (read.size === MOST_PAGES_READ) return { blocks, truncated: true };
    read.add(example);
    const [page] = await reader.pageRows([example]);
    blocks.push(...(await unseenBlocks(reader, collection, page, seen)));
  }
  return { blocks, truncated: repeats.length === MOST_SENTENCES };
}

/** A page's repeated blocks, but for those that are mostly `seen`. Their sentences are added to `seen`. */
async function unseenBlocks(
  reader: Reader,
  collection: number,
  page: PageRow,
  seen: Set<number>,
): Promise<RepeatedBlock[]> {
  const analysis = await reader.analysis(page.key);
  const text = blanked(analysis);
  const words = splitWords(text);
  const sentences = sentencesOf(text, words);
  const [site, keys] = [siteOf(page.url), keysOfSentences(sentences)];
  const statuses = await reader.sentenceStatuses(collection, keys);
  const repeats = new Map((await reader.repeats(collection, siteKey(site), keys)).map((one) => [one.sentence, one]));
  const repeated: RepeatedSentence[] = [];
  for (const sentence of sentences) {
    const status = statusOf(sentence, statuses);
    const own = sentence.keys.flatMap((key) => repeats.get(key) ?? []);
    if (own.length === 0 || (status !== undefined && status !== 'learned')) continue;
    const learned = own.filter(({ isTemplate }) => isTemplate);
    const [rarest] = (learned.length > 0 ? learned : own).toSorted((a, b) => a.pages - b.pages);
    repeated.push({
      ...sentence,
      keys: own.map((one) => one.sentence),
      pages: rarest.pages,
      pageKeys: (await reader.pagesWithSentence(collection, rarest.site, rarest.sentence, COMPARED_PAGES)).join(),
      isTemplate: status === 'learned',
    });
  }
  const blocks: RepeatedBlock[] = [];
  for (const run of repeatedRuns(words.hashes, repeated)) {
    const unseen = run.sentences.filter((sentence) => sentence.keys.some((key) => !seen.has(key)));
    for (const key of keysOfSentences(unseen)) seen.add(key);
    if (2 * unseen.reduce((sum, { start, end }) => sum + end - start, 0) < run.end - run.start) continue;
    const { start, end } = inCharacters(run, words);
    blocks.push({
      id: blockId(site, run.sentences),
      site,
      text: analysis.text.slice(start, end),
      words: run.end - run.start,
      pages: run.pages,
      template: run.isTemplate,
      decidedBy: 'pages',
      example: { id: page.id, url: page.url },
    });
  }
  for (const key of repeats.keys()) seen.add(key);
  return blocks;
}

/** It starts with the site's key, so that a block is found again in the listing of its site alone. */
const blockId = (site: string | null, sentences: RepeatedSentence[]): string =>
  (siteKey(site) >>> 0).toString(16).padStart(8, '0') + md5(keysOfSentences(sentences).join()).slice(0, 12);

export const siteKeyIn = (id: string): number => parseInt(id.slice(0, 8), 16) | 0;

export async function ruledBlock(reader: Reader, stored: StoredCollection, ruling: Ruling): Promise<RepeatedBlock> {
  const [{ id, site, text, isTemplate }, collection] = [ruling, stored.key];
  const sentences = sentencesOfRuling(stored, ruling);
  // A sentence may be known by only one of its keys; the block is on no more pages than its rarest sentence.
  let rarest = { sentence: 0, pages: sentences.length === 0 ? 0 : Infinity };
  for (const { keys } of sentences) {
    let commonest = { sentence: 0, pages: 0 };
    for (const sentence of keys) {
      const pages = await reader.countPagesWith(collection, siteKey(site), sentence);
      if (pages > commonest.pages) commonest = { sentence, pages };
    }
    if (commonest.pages < rarest.pages) rarest = commonest;
  }
  const first = await new Examples(reader, collection).of({ ...rarest, site: siteKey(site) });
  const pageKeys =
    first === undefined ? await reader.pagesWithSentence(collection, siteKey(site), rarest.sentence, 1) : [first];
  const examplePage = (await reader.pageRows(pageKeys)).at(0);
  const example = examplePage === undefined ? null : { id: examplePage.id, url: examplePage.url };
  return {
    id,
    site,
    text,
    words: sentences.at(-1)?.end ?? 0,
    pages: rarest.pages,
    template: isTemplate,
    decidedBy: 'user',
    example,
  };
}
