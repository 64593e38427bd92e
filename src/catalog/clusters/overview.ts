// A collection in a few figures.
import type { Overview } from '../../contract/evidence.js';
import { SIMILARITY_FLOOR } from '../../core/match/similarity.js';
import { templateStretches } from '../../core/template/ranges.js';
import type { Reader } from '../../store/store.js';
import { walk } from '../../util/walk.js';
import type { Catalog } from '../catalog.js';
import type { Ranking } from './ranked-cluster.js';
import { inScope, scopeOf, type Scope, type ScopeQuery } from './scope.js';

/** Where each band starts. No pair below the floor is stored, and the last band is for the very same text. */
const BANDS = [0, SIMILARITY_FLOOR, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];

const overviews = new WeakMap<Ranking, Overview>();

export function getOverview(catalog: Catalog, name: string, query: ScopeQuery): Promise<Overview> {
  return catalog.store.read(async (reader) => {
    const scope = await scopeOf(reader, name, query);
    const ranking = await catalog.clusters.of(reader, scope);
    const overview = overviews.get(ranking) ?? (await overviewOf(reader, scope, ranking));
    overviews.set(ranking, overview);
    return overview;
  });
}

async function overviewOf(reader: Reader, scope: Scope, ranking: Ranking): Promise<Overview> {
  const { clusters, resolvedClusters, sampledPages } = ranking;
  const { key: collection } = scope.collection;
  const duplicates = new Set(clusters.flatMap(({ pages }) => pages.slice(1)));
  const words = { total: 0, unique: 0, duplicated: 0, template: 0 };
  const closest = new Map<number, number>();
  for await (const rows of walk(reader.pages.bind(reader, collection), ({ id }) => id)) {
    for (const page of await inScope(reader, scope, rows)) {
      const template = templateStretches(page.templateRanges).reduce((sum, { start, end }) => sum + end - start, 0);
      words.total += page.words;
      words.template += template;
      words[duplicates.has(page.key) ? 'duplicated' : 'unique'] += page.words - template;
      closest.set(page.key, 0);
    }
  }
  for (const { page, other, similarity } of await reader.pairsFrom(collection, SIMILARITY_FLOOR)) {
    if (!closest.has(page) || !closest.has(other)) continue;
    for (const key of [page, other]) closest.set(key, Math.max(similarity, closest.get(key) ?? 0));
  }
  const { method, threshold } = scope.settings;
  // No band may hold both duplicates and others.
  const bands = [...new Set(method === 'passages' ? [...BANDS, threshold] : BANDS)].sort((a, b) => a - b);
  const similarity = bands.map((from) => ({ from, pages: 0 }));
  for (const value of closest.values()) similarity[bands.findLastIndex((from) => from <= value)].pages += 1;
  return {
    pages: {
      total: closest.size,
      unique: closest.size - duplicates.size - clusters.length,
      duplicates: duplicates.size,
    },
    words,
    clusters: { total: clusters.length, resolved: resolvedClusters },
    similarity,
    sampledPages,
  };
}
