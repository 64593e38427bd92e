// The stored pages that a page rewords or translates.
import type { Rewrite } from '../../contract/answers.js';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { blanked } from '../../core/fingerprint/ignored.js';
import { sentencesOf } from '../../core/fingerprint/sentences.js';
import { TextView } from '../../core/align/view.js';
import { rewritingOf, type EmbeddedText, type Rewriting } from '../../core/meaning/rewriting.js';
import { MOST_SENTENCES } from '../../core/meaning/statements.js';
import { passageSigns } from '../../core/meaning/vectors.js';
import { templateStretches } from '../../core/template/ranges.js';
import { UNKNOWN_LANGUAGE, resourceLanguage } from '../../core/text/language/language-tag.js';
import { splitWords } from '../../core/text/words.js';
import { ModelFailure } from '../../embed/encoder.js';
import type { StoredCollection } from '../../store/collections.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { counted, grouped } from '../../util/figures.js';
import { normaliseUrl } from '../../util/url.js';
import type { Catalog } from '../catalog.js';
import { existingCollection, settingsOf } from '../collections.js';
import { addressesOf, isAnotherPost, ownVersions, withRespellings, type Identity } from '../identity.js';
import { analyzeSent, type Submission } from '../ingest/submission.js';
import { existingPage } from '../pages.js';
import { currentTemplateRanges } from '../template/ranges.js';
import { countUnembedded } from './embedder.js';
import type { Near } from './neighbours.js';
import { meaningToolsOf, sentencesToEmbed } from './tools.js';

const LEAST_CANDIDATES = 12;

/** About two seconds of work. */
const MOST_SENTENCE_PAIRS = 4_000_000;

export interface FoundRewrite extends Rewriting {
  collection: string;
  page: PageRow;
  translated: boolean;
}

export interface Rewrites {
  /** The largest coverage first. Undefined if they could not be looked for. */
  found?: FoundRewrite[];
  /** Why some may be missing, in a sentence or two. */
  gap?: string;
}

type Subject = Identity & Pick<Submission, 'translations'> & { analysis: Analysis; idPrefixes: string[] };

export const publicRewriting = ({ coverage, passages }: Rewriting): Pick<Rewrite, 'coverage' | 'passages'> => ({
  coverage: Number(coverage.toFixed(4)),
  passages,
});

/** A key that may only check learns none of a stored page's text. */
export function publicRewrite(found: FoundRewrite, readable: string[]): Rewrite {
  const { collection, page, translated } = found;
  const { coverage, passages } = publicRewriting(found);
  return {
    ...{ collection, id: page.id, url: page.url, title: page.title, coverage, translated },
    passages: readable.includes(collection) ? passages : passages.map(({ matchExcerpt: _text, ...others }) => others),
  };
}

export const areInOtherLanguages = (a: { lang: string }, b: { lang: string }): boolean =>
  ![a.lang, b.lang].includes(UNKNOWN_LANGUAGE) && resourceLanguage(a.lang) !== resourceLanguage(b.lang);

/** `names` are collections, the page's own first. A string stands for the stored page with that id. */
export async function findRewrites(
  catalog: Catalog,
  names: string[],
  sent: Submission | string,
  idPrefixes: string[],
): Promise<Rewrites> {
  const { store } = catalog;
  const { subject, text, searched, isEmpty, gaps } = await store.read(async (reader) => {
    const collections = await collectionsNamed(reader, names);
    const [home, gaps] = [collections[0], [] as string[]];
    const row = typeof sent === 'string' ? await existingPage(reader, home, sent) : sent;
    const analysis = 'key' in row ? await reader.analysis(row.key) : analyzeSent(row.source, settingsOf(home)).analysis;
    let embedded = 0;
    for (const collection of collections) {
      const { name, pages } = collection;
      const waiting = settingsOf(collection).meaning ? await countUnembedded(reader, collection) : pages;
      embedded += pages - waiting;
      if (!settingsOf(collection).meaning) gaps.push(`"${name}" does not match by meaning.`);
      else if (waiting > 0)
        gaps.push(
          `Of "${name}", ${counted(waiting, 'page')} still ${waiting === 1 ? 'waits' : 'wait'} to be embedded.`,
        );
    }
    const text = sentencesToEmbed(analysis, await templateOf(reader, home.key, row.url, analysis));
    const searched = collections.flatMap((one) => (settingsOf(one).meaning ? one.name : []));
    const subject: Subject = { ...row, analysis, idPrefixes };
    return { subject, text, searched, isEmpty: embedded === 0, gaps };
  });
  if (isEmpty) return gaps.length === 0 ? { found: [] } : { gap: gaps.join(' ') };
  if (text.isCut) gaps.push(`Only the first ${grouped(MOST_SENTENCES)} sentences were compared.`);
  try {
    const { encoder, neighbours } = await meaningToolsOf(catalog);
    const embedded = { ...text, vectors: await encoder.embed(text.texts) };
    const signs = passageSigns(embedded.vectors);
    const unwanted = (subject.translations?.length ?? 0) + subject.analysis.hreflang.length;
    const query = { among: 'passages', signs, most: LEAST_CANDIDATES + signs.length, unwanted } as const;
    const near = new Map<string, Near[]>();
    for (const name of searched) near.set(name, await neighbours.of(name, query));
    const found = await store.read((reader) => search(reader, near, subject, embedded, gaps));
    return { found: found.sort((a, b) => b.coverage - a.coverage), gap: gaps.join(' ') || undefined };
  } catch (error) {
    if (error instanceof ModelFailure) return { gap: error.message };
    throw error;
  }
}

async function collectionsNamed(reader: Reader, names: string[]): Promise<StoredCollection[]> {
  const collections: StoredCollection[] = [];
  for (const name of new Set(names)) collections.push(await existingCollection(reader, name));
  return collections;
}

function templateOf(
  reader: Reader,
  collection: number,
  url: string | null,
  analysis: Analysis,
): ReturnType<typeof currentTemplateRanges> {
  const text = blanked(analysis);
  const words = splitWords(text);
  const pageText = { text, all: new TextView(words.hashes, []), sentences: sentencesOf(text, words) };
  return currentTemplateRanges(reader, collection, { ...analysis, url }, pageText);
}

/** `nearest` has each collection's candidates, the page's own collection first. */
async function search(
  reader: Reader,
  nearest: Map<string, Near[]>,
  subject: Subject,
  text: EmbeddedText,
  gaps: string[],
): Promise<FoundRewrite[]> {
  const collections = await collectionsNamed(reader, [...nearest.keys()]);
  const [identity, stored] = [withRespellings(subject), await reader.page(collections[0].key, subject.id)];
  const found: FoundRewrite[] = [];
  let pairsLeft = MOST_SENTENCE_PAIRS;
  for (const collection of collections) {
    const isHome = collection === collections[0];
    const versions = await (isHome
      ? ownVersions(reader, collection.key, identity, stored)
      : ownVersions(reader, collection.key, addressesOf(identity, stored), undefined));
    for (const near of nearest.get(collection.name) ?? []) {
      if (
        versions.some((one) => one.key === near.page && !(isHome && isAnotherPost(one, subject.id, subject.idPrefixes)))
      )
        continue;
      if (pairsLeft <= 0) {
        gaps.push('The text is so long that only the likeliest sources were compared.');
        return found;
      }
      pairsLeft -= text.sentences.length * near.sentences.length;
      const page = (await reader.pageRows([near.page])).at(0);
      if (page === undefined) continue;
      const analysis = await reader.analysis(near.page);
      const template = templateStretches(page.templateRanges);
      const rewriting = rewritingOf(text, { ...near, words: splitWords(blanked(analysis)), template });
      if (rewriting === undefined || (await isOwnTranslation(reader, collection.key, subject, page, isHome))) continue;
      found.push({
        ...rewriting,
        collection: collection.name,
        page,
        translated: areInOtherLanguages(page, subject.analysis),
      });
    }
  }
  return found;
}

/** Either page's `hreflang` is enough, as a new translation is not yet named by the others. */
async function isOwnTranslation(
  reader: Reader,
  collection: number,
  subject: Subject,
  page: PageRow,
  isHome: boolean,
): Promise<boolean> {
  const { translations = [], analysis, url } = subject;
  if (isHome && translations.includes(page.id)) return true;
  const theirs = (await reader.sites.alternates(collection, [page.key])).get(page.key) ?? [];
  const named = [...translations.map(normaliseUrl), ...analysis.hreflang.map((one) => one.url)];
  if (url !== null && url === page.url) return false;
  if ((page.url !== null && named.includes(page.url)) || theirs.some((one) => one.url === url)) return true;
  // Two translations of one page may each name only that. Many sites name their home page on every page.
  const isOriginal = (one: { lang: string; url: string }): boolean =>
    one.lang !== 'x-default' && named.includes(one.url);
  return areInOtherLanguages(page, analysis) && theirs.some(isOriginal);
}
