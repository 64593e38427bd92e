// Which pages a question is about, and by which rule they are duplicates.
import type { Settings } from '../../contract/settings.js';
import type { Rule } from '../../core/match/methods.js';
import type { StoredCollection } from '../../store/collections.js';
import type { PageRow } from '../../store/pages.js';
import type { StoredScan } from '../../store/scans.js';
import type { Reader } from '../../store/store.js';
import { existingCollection, existingScan, settingsOf } from '../collections.js';

export interface ScopeQuery extends Partial<Rule> {
  /** A scan's id: its pages alone. */
  scan?: string;
}

export interface Scope {
  collection: StoredCollection;
  settings: Settings;
  scan: StoredScan | undefined;
}

export async function scopeOf(reader: Reader, name: string, query: ScopeQuery): Promise<Scope> {
  const collection = await existingCollection(reader, name);
  const scan = query.scan === undefined ? undefined : await existingScan(reader, collection, query.scan);
  return { collection, settings: settingsOf(collection, query), scan };
}

/** The scan whose kept figures and findings answer a question. Under another rule, the present pages do. */
export function keptScanOf({ scan }: Scope, query: ScopeQuery): StoredScan | undefined {
  const hasRule = (query.method ?? query.threshold ?? query.minSegments ?? query.maxWeightDistance) !== undefined;
  return hasRule || scan?.progress.figures === undefined ? undefined : scan;
}

/** The settings on which clusters rest. */
export function ruleOf(settings: Settings): unknown[] {
  const { method, threshold, minSegments, maxWeightDistance, preferredFolders, acceptedFolders } = settings;
  return [method, threshold, minSegments, maxWeightDistance, preferredFolders, acceptedFolders];
}

/** For a cache: `key` is equal for the same question, and `state` for as long as its answer holds. */
export function cacheKeysOf({ collection, settings, scan }: Scope): { key: string; state: string } {
  return {
    key: JSON.stringify([collection.epoch, collection.key, scan?.key, ruleOf(settings)]),
    state: JSON.stringify([collection.revision, scan?.progress.counts]),
  };
}

export async function inScope(reader: Reader, { scan }: Scope, pages: PageRow[]): Promise<PageRow[]> {
  if (scan === undefined) return pages;
  const keys = pages.map(({ key }) => key);
  const found = new Set(await reader.scans.pagesFound(scan.key, keys));
  return pages.filter(({ key }) => found.has(key));
}
