import type { XmlElement } from '../../formats/xml.js';

/** What a child of an entry holds. A `spare` is an address for an entry that has no better one. */
export type ChildRole = 'address' | 'spare' | 'date' | 'spare-date' | 'other';

/** How one kind of XML document lists its addresses. */
export interface Dialect {
  entries: Map<string, 'page' | 'sitemap'>;
  /** Undefined for an element whose content is to be skipped. `isOwn` says that its prefix is not an extension's. */
  roleOf(element: XmlElement, isOwn: boolean): ChildRole | undefined;
  /** Whether it follows the sitemap protocol, in which every `loc` counts, in an entry or not. */
  isSitemap: boolean;
}

const SITEMAP_ROLES = new Map<string, ChildRole>([
  ['loc', 'address'],
  ['lastmod', 'date'],
  ['changefreq', 'other'],
  ['priority', 'other'],
]);

const FEED_DATES = new Map<string, ChildRole>([
  ['updated', 'date'],
  ['modified', 'date'],
  ['pubdate', 'spare-date'],
  ['published', 'spare-date'],
  ['date', 'spare-date'],
]);

const sitemapOf = (kind: 'page' | 'sitemap'): Dialect => ({
  entries: new Map([
    ['url', kind],
    ['sitemap', 'sitemap'],
  ]),
  roleOf: ({ name }, isOwn) => (isOwn ? SITEMAP_ROLES.get(name) : undefined),
  isSitemap: true,
});

const isAlternate = (link: XmlElement): boolean =>
  /(?:^|\/)alternate$/i.test(link.attributes.get('rel') ?? 'alternate');
const isWebPage = (link: XmlElement): boolean => /html/i.test(link.attributes.get('type') ?? 'html');

const FEED: Dialect = {
  entries: new Map([
    ['item', 'page'],
    ['entry', 'page'],
  ]),
  roleOf(element, isOwn) {
    if (element.name === 'link' && isAlternate(element)) return isOwn && isWebPage(element) ? 'address' : 'spare';
    if (element.name === 'guid')
      return element.attributes.get('ispermalink')?.toLowerCase() === 'false' ? 'other' : 'spare';
    return FEED_DATES.get(element.name);
  },
  isSitemap: false,
};

export const URLSET = sitemapOf('page');

/** By the name of the root element. Namespaces are too often wrong to go by. */
export const DIALECTS = new Map([
  ['urlset', URLSET],
  ['sitemapindex', sitemapOf('sitemap')],
  ['rss', FEED],
  ['rdf', FEED],
  ['feed', FEED],
]);
