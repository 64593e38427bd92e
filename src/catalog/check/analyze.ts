import type { Comparison, FullAnalysis } from '../../contract/answers.js';
import type { Page } from '../../contract/page.js';
import type { Settings } from '../../contract/settings.js';
import { extract, type ExplainedBlock } from '../../core/extract/extract.js';
import { selectionOf, type Analysis, type PageSource } from '../../core/fingerprint/analysis.js';
import { comparable } from '../../core/match/comparable.js';
import { compare } from '../../core/match/compare.js';
import { NO_TEMPLATE, hasNoTemplate, templateIn, type TemplateRanges } from '../../core/template/ranges.js';
import type { StoredCollection } from '../../store/collections.js';
import type { Catalog } from '../catalog.js';
import { existingCollection, settingsOf } from '../collections.js';
import { analyzeSent, sourceOf } from '../ingest/submission.js';
import { pairToEmbed, type PairToEmbed } from '../meaning/compare-meaning.js';
import { publicAnalysis } from '../public-analysis.js';
import { currentTemplateRanges, pageTextOf } from '../template/ranges.js';

interface Context extends Partial<Settings> {
  /** The collection whose settings and template apply. */
  collection?: string;
}

export async function analyzePage(
  catalog: Catalog,
  page: Page,
  options: Context & { blocks?: boolean },
): Promise<FullAnalysis> {
  const collection = await collectionOf(catalog, options);
  const settings = settingsOf(collection, options);
  const { analysis, templateRanges } = await analyzeWithTemplate(catalog, page, collection, settings);
  const template = hasNoTemplate(templateRanges) ? [] : templateIn(templateRanges, comparable(analysis).words);
  return {
    ...publicAnalysis(analysis),
    ...(collection && { template }),
    ...(options.blocks === true && { blocks: blocksOf(sourceOf(page), settings) }),
  };
}

export const blocksOf = ({ content, format }: PageSource, settings: Settings): ExplainedBlock[] =>
  extract(content, format, selectionOf(settings), true).blocks;

export async function comparePages(
  catalog: Catalog,
  a: Page,
  b: Page,
  options: Context,
): Promise<{ comparison: Comparison; pair: PairToEmbed | undefined }> {
  const collection = await collectionOf(catalog, options);
  const settings = settingsOf(collection, options);
  const pages = [
    await analyzeWithTemplate(catalog, a, collection, settings),
    await analyzeWithTemplate(catalog, b, collection, settings),
  ];
  const [left, right] = pages.map(({ analysis, templateRanges }) => comparable(analysis, templateRanges));
  return { comparison: compare(left, right, settings).comparison, pair: pairToEmbed(collection, pages) };
}

/** For a comparison that needs no store. */
export function compareAlone(a: Page, b: Page, overrides: Partial<Settings>): Comparison {
  const settings = settingsOf(undefined, overrides);
  const [left, right] = [a, b].map((page) => comparable(analyzeSent(sourceOf(page), settings).analysis, NO_TEMPLATE));
  return compare(left, right, settings).comparison;
}

async function collectionOf({ store }: Catalog, { collection }: Context): Promise<StoredCollection | undefined> {
  return collection === undefined ? undefined : store.read((reader) => existingCollection(reader, collection));
}

export interface AnalysisWithTemplate {
  analysis: Analysis;
  templateRanges: TemplateRanges;
}

export async function analyzeWithTemplate(
  { store }: Catalog,
  page: Page,
  collection: StoredCollection | undefined,
  settings: Settings,
): Promise<AnalysisWithTemplate> {
  const analysed = analyzeSent(sourceOf(page), settings);
  const { analysis } = analysed;
  if (collection === undefined) return { analysis, templateRanges: NO_TEMPLATE };
  const labelled = { ...analysis, url: page.url ?? null };
  return {
    analysis,
    templateRanges: await store.read((reader) =>
      currentTemplateRanges(reader, collection.key, labelled, pageTextOf(analysed)),
    ),
  };
}
