import type { Comparison } from '../contract/answers.js';
import type { Page } from '../contract/page.js';
import { DEFAULT_SETTINGS, overridden, type Settings } from '../contract/settings.js';
import type { Analysis } from '../fingerprint/analysis.js';
import type { Analyst } from './analyst.js';
import { sourceOf } from './intake.js';

export async function analyzePage(analyst: Analyst, page: Page, overrides: Partial<Settings>): Promise<Analysis> {
  const [{ analysis }] = await analyst.analyze([sourceOf(page)], overridden(DEFAULT_SETTINGS, overrides).keywordCount);
  return analysis;
}

export function comparePages(analyst: Analyst, a: Page, b: Page, overrides: Partial<Settings>): Promise<Comparison> {
  return analyst.compare(sourceOf(a), sourceOf(b), overridden(DEFAULT_SETTINGS, overrides));
}
