// What one page of a comparison rewords of the other.
import type { Comparison } from '../../contract/answers.js';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { rewritingOf, type EmbeddedText } from '../../core/meaning/rewriting.js';
import { MOST_SENTENCES } from '../../core/meaning/statements.js';
import type { TemplateRanges } from '../../core/template/ranges.js';
import { ModelFailure } from '../../embed/encoder.js';
import type { StoredCollection } from '../../store/collections.js';
import { grouped } from '../../util/figures.js';
import type { Catalog } from '../catalog.js';
import { settingsOf } from '../collections.js';
import { areInOtherLanguages, publicRewriting } from './find-rewrites.js';
import { meaningToolsOf, sentencesToEmbed } from './tools.js';
import { gapOf } from './with-rewrites.js';

export interface PairToEmbed {
  pages: { analysis: Analysis; templateRanges: TemplateRanges }[];
}

type ByMeaning = Pick<Comparison, 'rewrite' | 'rewritesGap'>;

/** What a comparison by words hands on to the model's thread. Where meaning is off, that is nothing. */
export const pairToEmbed = (
  collection: StoredCollection | undefined,
  pages: PairToEmbed['pages'],
): PairToEmbed | undefined => (collection && settingsOf(collection).meaning ? { pages } : undefined);

export async function withRewrite(
  { workers }: Catalog,
  comparison: Comparison,
  pair: PairToEmbed | undefined,
): Promise<Comparison> {
  if (pair === undefined) return comparison;
  const byMeaning = await workers
    .analyse('meaning', compareMeaning, pair)
    .catch((error: Error) => ({ rewritesGap: gapOf(error) }));
  return { ...comparison, ...byMeaning };
}

export async function compareMeaning(catalog: Catalog, { pages }: PairToEmbed): Promise<ByMeaning> {
  const { encoder } = await meaningToolsOf(catalog);
  const texts = pages.map(({ analysis, templateRanges }) => sentencesToEmbed(analysis, templateRanges));
  const embedded: EmbeddedText[] = [];
  try {
    for (const text of texts) embedded.push({ ...text, vectors: await encoder.embed(text.texts) });
  } catch (error) {
    if (error instanceof ModelFailure) return { rewritesGap: error.message };
    throw error;
  }
  const found = rewritingOf(embedded[0], embedded[1]);
  const translated = areInOtherLanguages(pages[0].analysis, pages[1].analysis);
  return {
    rewrite: found ? { ...publicRewriting(found), translated } : null,
    ...(texts.some(({ isCut }) => isCut) && {
      rewritesGap: `Only the first ${grouped(MOST_SENTENCES)} sentences of each page were compared.`,
    }),
  };
}
