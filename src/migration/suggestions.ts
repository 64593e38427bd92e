// What the matching makes of two collections, before anyone has chosen. It is kept until either changes.
import { LRUCache } from 'lru-cache';
import type { Catalog } from '../catalog/catalog.js';
import { scopeOf, type Scope } from '../catalog/clusters/scope.js';
import { countUnembedded } from '../catalog/meaning/embedder.js';
import { descending } from '../catalog/paging.js';
import type { MigrationRow } from '../contract/migration.js';
import { Problem } from '../contract/problem.js';
import { matchSites } from '../core/migration/match.js';
import type { Reader } from '../store/store.js';
import { byCodePoint } from '../util/strings.js';
import { withMeaning } from './meaning.js';
import { reasonOf } from './reasons.js';
import { readSite, type MigrationSite } from './site.js';

const CACHED_MAPS = 4;

/** A successor and its alternatives. */
const KEPT_PAGES = 4;

export interface Suggestion extends Pick<MigrationRow, 'from' | 'confidence' | 'reason'> {
  /** The best first. */
  pages: string[];
  /** Sorts the most important first. */
  rank: string;
}

export interface Suggestions {
  old: MigrationSite;
  new: MigrationSite;
  /** In the order of their ranks. */
  rows: Suggestion[];
}

const caches = new WeakMap<Catalog, LRUCache<string, { state: string; value: Promise<Suggestions> }>>();

const scopesOf = async (reader: Reader, from: string, to: string): Promise<Scope[]> => [
  await scopeOf(reader, from, {}),
  await scopeOf(reader, to, {}),
];

export async function suggestionsOf(catalog: Catalog, from: string, to: string): Promise<Suggestions> {
  if (from === to)
    throw new Problem('invalid_request', 'to: must be another collection. Scan the new site into one of its own.');
  const state = await catalog.store.read(async (reader) => {
    const figures: unknown[] = [];
    for (const { collection, settings } of await scopesOf(reader, from, to)) {
      const { epoch, key, revision } = collection;
      const scans = (await reader.scans.list(key, Number.MAX_SAFE_INTEGER, 1)).map((scan) => [scan.key, scan.status]);
      figures.push(epoch, key, revision, settings, scans, await countUnembedded(reader, collection));
    }
    return JSON.stringify(figures);
  });
  const cache = caches.get(catalog) ?? new LRUCache({ max: CACHED_MAPS });
  caches.set(catalog, cache);
  const key = `${from} ${to}`;
  const known = cache.get(key);
  if (known?.state === state) return known.value;
  const value = suggest(catalog, from, to);
  cache.set(key, { state, value });
  value.catch(() => cache.delete(key));
  return value;
}

async function suggest(catalog: Catalog, from: string, to: string): Promise<Suggestions> {
  const [before, after] = await catalog.store.read(async (reader) => {
    const scopes = await scopesOf(reader, from, to);
    const byMeaning = scopes.every(({ settings }) => settings.meaning);
    return [
      await readSite(catalog, reader, scopes[0], byMeaning),
      await readSite(catalog, reader, scopes[1], byMeaning),
    ];
  });
  const matches = await withMeaning(before.terms, after.terms, (near) => matchSites(before.terms, after.terms, near));
  const rows = matches.map((match) => ({
    ...{ from: match.from.url, confidence: match.confidence, reason: reasonOf(match) },
    pages: match.pairs.slice(0, KEPT_PAGES).map((pair) => pair.to.url),
    rank: `${descending(1e6 * (before.site.pages.get(match.from.url)?.importance ?? 0))} ${match.from.url}`,
  }));
  return { old: before.site, new: after.site, rows: rows.sort((a, b) => byCodePoint(a.rank, b.rank)) };
}
