import type { Comparison, FullAnalysis } from '../contract/answers.js';
import type { Page } from '../contract/page.js';
import type { Settings } from '../contract/settings.js';
import { comparable } from '../match/compare.js';
import { NO_MASK, isEmptyMask, templateIn } from '../match/template.js';
import type { StoredCollection } from '../store/store.js';
import type { Analyst } from './analyst.js';
import { answered } from './answered.js';
import type { Catalog } from './catalog.js';
import { existingCollection, settingsOf } from './collections.js';
import { sourceOf } from './intake.js';
import { currentMask, pageTextOf } from './masks.js';
import type { MaskedAnalysis } from './tasks.js';

export interface Context extends Partial<Settings> {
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
  const { analysis, mask } = await masked(catalog, page, collection, settings);
  const template = isEmptyMask(mask) ? [] : templateIn(mask, comparable(analysis).words);
  return {
    ...answered(analysis),
    ...(collection && { template }),
    ...(options.blocks === true && { blocks: await catalog.analyst.explain(sourceOf(page), settings) }),
  };
}

export async function comparePages(catalog: Catalog, a: Page, b: Page, options: Context): Promise<Comparison> {
  const collection = await collectionOf(catalog, options);
  const settings = settingsOf(collection, options);
  const [left, right] = await Promise.all([a, b].map((page) => masked(catalog, page, collection, settings)));
  return catalog.analyst.compare(left, right, settings);
}

/** For a comparison that needs no store. */
export async function compareAlone(
  analyst: Analyst,
  a: Page,
  b: Page,
  overrides: Partial<Settings>,
): Promise<Comparison> {
  const settings = settingsOf(undefined, overrides);
  const [left, right] = await analyst.analyze([a, b].map(sourceOf), settings);
  return analyst.compare({ ...left, mask: NO_MASK }, { ...right, mask: NO_MASK }, settings);
}

async function collectionOf({ store }: Catalog, { collection }: Context): Promise<StoredCollection | undefined> {
  return collection === undefined ? undefined : store.read((reader) => existingCollection(reader, collection));
}

export async function masked(
  { store, analyst }: Catalog,
  page: Page,
  collection: StoredCollection | undefined,
  settings: Settings,
): Promise<MaskedAnalysis> {
  const [analysed] = await analyst.analyze([sourceOf(page)], settings);
  const { analysis } = analysed;
  if (collection === undefined) return { analysis, mask: NO_MASK };
  const labelled = { ...analysis, url: page.url ?? null };
  return {
    analysis,
    mask: await store.read((reader) => currentMask(reader, collection.key, labelled, pageTextOf(analysed))),
  };
}
