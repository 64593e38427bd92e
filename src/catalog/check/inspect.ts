// What was made of a stored page: its blocks, and its links.
import type { PageBlocks, PageLinks } from '../../contract/evidence.js';
import { LEAST_MAIN_TEXT_WEIGHT, weightedLinks } from '../../core/extract/links/references.js';
import type { Catalog } from '../catalog.js';
import { existingCollection, settingsOf } from '../collections.js';
import { existingPage, pageAt } from '../pages.js';
import { blocksOf } from './analyze.js';

const MOST_LINKS = 1000;

/** `include` and `exclude` are tried beside the collection's selectors. */
export async function getBlocks(
  { store }: Catalog,
  name: string,
  id: string,
  { include = [], exclude = [] }: { include?: string[]; exclude?: string[] },
): Promise<PageBlocks> {
  const { settings, source } = await store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const { key } = await existingPage(reader, collection, id);
    const { html } = await reader.source(key);
    const format = html === undefined ? ('text' as const) : ('html' as const);
    return { settings: settingsOf(collection), source: { format, content: html ?? (await reader.analysis(key)).text } };
  });
  const blocks = blocksOf(source, {
    ...settings,
    includeSelectors: [...settings.includeSelectors, ...include],
    excludeSelectors: [...settings.excludeSelectors, ...exclude],
  });
  return { blocks, hasHtml: source.format === 'html' };
}

export function getLinks({ store, graphs }: Catalog, name: string, id: string): Promise<PageLinks> {
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const page = await existingPage(reader, collection, id);
    const [graph, references] = [await graphs.of(reader, collection), await reader.sites.references(page.key)];
    const weights = new Map<string, number>();
    for (const { url, weight } of references ? weightedLinks(references) : [])
      weights.set(url, Math.max(weight, weights.get(url) ?? 0));
    const links: PageLinks['links'] = [];
    for (const [url, weight] of [...weights].slice(0, MOST_LINKS)) {
      const target = await pageAt(reader, collection.key, graph.destinationOf(url));
      const kind = weight >= LEAST_MAIN_TEXT_WEIGHT ? 'mainText' : weight > 0 ? 'elsewhere' : 'nofollow';
      links.push({ url, page: target?.id ?? null, kind });
    }
    const linkedFrom = [];
    for (const url of graph.somePagesLinkingTo(page.url)) {
      const linking = await pageAt(reader, collection.key, url);
      if (linking !== undefined) linkedFrom.push({ id: linking.id, url });
    }
    return { links, omittedLinks: weights.size - links.length, inlinks: graph.inlinksOf(page.url), linkedFrom };
  });
}
