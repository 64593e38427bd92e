import type { SideBySide, SideBySideRequest } from '../../contract/evidence.js';
import type { Page } from '../../contract/page.js';
import type { Settings } from '../../contract/settings.js';
import { comparable } from '../../core/match/comparable.js';
import { compare } from '../../core/match/compare.js';
import { markingsOf } from '../../core/match/markings.js';
import type { Rule } from '../../core/match/methods.js';
import type { StoredCollection } from '../../store/collections.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { typedUrl } from '../../util/typed-url.js';
import { normaliseUrl, respellings } from '../../util/url.js';
import type { Catalog } from '../catalog.js';
import { existingCollection, settingsOf } from '../collections.js';
import { pairToEmbed, type PairToEmbed } from '../meaning/compare-meaning.js';
import { existingPage, pageAt } from '../pages.js';
import { publicAnalysis } from '../public-analysis.js';
import { analyzeWithTemplate, type AnalysisWithTemplate } from './analyze.js';

interface Taken extends AnalysisWithTemplate {
  names: Pick<SideBySide['a'], 'id' | 'url' | 'publishedAt' | 'views'>;
}

/** Two pages, stored or sent, with all that a comparison saw in them. */
export async function sideBySide(
  catalog: Catalog,
  name: string,
  request: SideBySideRequest,
  { collectionOfB = name, ...overrides }: Partial<Rule> & { collectionOfB?: string },
): Promise<SideBySide & { pair: PairToEmbed | undefined }> {
  const [collection, other] = await catalog.store.read(async (reader) => [
    await existingCollection(reader, name),
    await existingCollection(reader, collectionOfB),
  ]);
  const settings = settingsOf(collection, overrides);
  const [a, b] = await Promise.all([
    taken(catalog, collection, settings, request.a),
    taken(catalog, other, settingsOf(other, overrides), request.b),
  ]);
  const [left, right] = [a, b].map(({ analysis, templateRanges }) => comparable(analysis, templateRanges));
  const [forth, back] = [compare(left, right, settings), compare(right, left, settings)];
  return {
    a: { ...a.names, ...publicAnalysis(a.analysis), ...markingsOf(left, a.templateRanges, forth) },
    b: { ...b.names, ...publicAnalysis(b.analysis), ...markingsOf(right, b.templateRanges, back) },
    comparison: forth.comparison,
    pair: pairToEmbed(collection, [a, b]),
  };
}

async function taken(
  catalog: Catalog,
  collection: StoredCollection,
  settings: Settings,
  page: string | Page,
): Promise<Taken> {
  if (typeof page !== 'string') {
    const { url = null, publishedAt = null, views = null } = page;
    return {
      names: { id: null, url, publishedAt, views },
      ...(await analyzeWithTemplate(catalog, page, collection, settings)),
    };
  }
  return catalog.store.read(async (reader) => {
    const { key, id, url, publishedAt, views, templateRanges } = await pageNamed(reader, collection, page);
    return { names: { id, url, publishedAt, views }, analysis: await reader.analysis(key), templateRanges };
  });
}

async function pageNamed(reader: Reader, collection: StoredCollection, idOrUrl: string): Promise<PageRow> {
  let page = await reader.page(collection.key, idOrUrl);
  for (const url of urlsMeantBy(idOrUrl.trim())) page ??= await pageAt(reader, collection.key, url);
  return page ?? existingPage(reader, collection, idOrUrl);
}

/** A browser's address bar leaves out the scheme, `www.` and the last slash. */
function urlsMeantBy(typed: string): string[] {
  const url = normaliseUrl(typedUrl(typed)?.href ?? '');
  if (url === undefined) return [];
  return typed.includes('://') ? [url] : [url, url.replace(/^https:/, 'http:'), ...respellings(url)];
}
