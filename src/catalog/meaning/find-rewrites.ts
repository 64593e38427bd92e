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
  const { subject, text, isEmpty, gaps } = await store.read(async (reader) => {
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
    return { subject: { ...row, analysis, idPrefixes }, text, isEmpty: embedded === 0, gaps };
  });
  // The model may still be on its way, and a check must not wait for that.
  if (isEmpty) return gaps.length === 0 ? { found: [] } : { gap: gaps.join(' ') };
  if (text.isCut) gaps.push(`Only the first ${grouped(MOST_SENTENCES)} sentences were compared.`);
  try {
    const { encoder } = await meaningToolsOf(catalog);
    const embedded = { ...text, vectors: await encoder.embed(text.texts) };
    const found = await store.read((reader) => search(catalog, reader, names, subject, embedded, gaps));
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

async function search(
  catalog: Catalog,
  reader: Reader,
  names: string[],
  subject: Subject,
  text: EmbeddedText,
  gaps: string[],
): Promise<FoundRewrite[]> {
  const { encoder, neighbours } = await meaningToolsOf(catalog);
  const signs = passageSigns(text.vectors);
  const query = { among: 'passages', signs, most: LEAST_CANDIDATES + signs.length } as const;
  const collections = await collectionsNamed(reader, names);
  const [identity, stored] = [withRespellings(subject), await reader.page(collections[0].key, subject.id)];
  const found: FoundRewrite[] = [];
  let pairsLeft = MOST_SENTENCE_PAIRS;
  for (const collection of collections.filter((one) => settingsOf(one).meaning)) {
    const isHome = collection === collections[0];
    const versions = await (isHome
      ? ownVersions(reader, collection.key, identity, stored)
      : ownVersions(reader, collection.key, addressesOf(identity, stored), undefined));
    for (const near of await neighbours.of(reader, collection, encoder.source.id, query)) {
      if (
        versions.some((one) => one.key === near.page && !(isHome && isAnotherPost(one, subject.id, subject.idPrefixes)))
      )
        continue;
      if (pairsLeft <= 0) {
        gaps.push('The text is so long that only the likeliest sources were compared.');
        return found;
      }
      pairsLeft -= text.sentences.length * near.sentences.length;
      const [page] = await reader.pageRows([near.page]);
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
  const named = [...translations.map(normaliseUrl), ...analysis.hreflang.map((one) => one.url)];
  const naming = ((await reader.sites.alternates(collection, [page.key])).get(page.key) ?? []).map((one) => one.url);
  // Two translations of one page may each name only that.
  return (
    [...named, url].some((address) => typeof address === 'string' && [page.url, ...naming].includes(address)) &&
    (url === null || url !== page.url)
  );
}
