// A collection in a few figures.
import type { Overview } from '../../contract/evidence.js';
import { SIMILARITY_FLOOR } from '../../core/match/similarity.js';
import type { Catalog } from '../catalog.js';
import { withPageFigures, type PageFigures } from './page-figures.js';
import type { Ranking } from './ranked-cluster.js';
import { keptScanOf, scopeOf, type Scope, type ScopeQuery } from './scope.js';

/** Where each band starts. No pair below the floor is stored, and the last band is for the very same text. */
const BANDS = [0, SIMILARITY_FLOOR, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];

const overviews = new WeakMap<Ranking, Overview>();

export function getOverview(catalog: Catalog, name: string, query: ScopeQuery): Promise<Overview> {
  return catalog.store.read(async (reader) => {
    const scope = await scopeOf(reader, name, query);
    const figures = keptScanOf(scope, query)?.progress.figures;
    if (figures !== undefined) {
      const { findings: _findings, unchecked: _unchecked, ...kept } = figures;
      return kept;
    }
    const ranking = await catalog.clusters.of(reader, scope);
    const overview =
      overviews.get(ranking) ??
      (await withPageFigures(catalog, reader, scope, (pages) => overviewOf(scope, ranking, pages)));
    overviews.set(ranking, overview);
    return overview;
  });
}

function overviewOf(scope: Scope, ranking: Ranking, pages: Map<number, PageFigures>): Overview {
  const { clusters, resolvedClusters, sampledPages } = ranking;
  const { method, threshold } = scope.settings;
  // No band may hold both duplicates and others.
  const bands = [...new Set(method === 'passages' ? [...BANDS, threshold] : BANDS)].sort((a, b) => a - b);
  const similarity = bands.map((from) => ({ from, pages: 0 }));
  const words = { total: 0, unique: 0, duplicated: 0, template: 0 };
  for (const page of pages.values()) {
    words.total += page.words;
    words.template += page.templateWords;
    similarity[page.closest === 0 ? 0 : bands.findLastIndex((from) => from <= page.similarity)].pages += 1;
  }
  const duplicates = clusters.flatMap((cluster) => cluster.pages.slice(1).flatMap((key) => pages.get(key) ?? []));
  for (const page of duplicates) words.duplicated += page.words - page.templateWords;
  words.unique = words.total - words.template - words.duplicated;
  return {
    pages: {
      total: pages.size,
      unique: pages.size - duplicates.length - clusters.length,
      duplicates: duplicates.length,
    },
    words,
    clusters: { total: clusters.length, resolved: resolvedClusters },
    similarity,
    sampledPages,
  };
}
