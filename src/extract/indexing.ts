import { LONGEST_URL, normaliseUrl } from '../text/url.js';
import { parseLinkHeader } from './indexing-link-header.js';
import { headerSaysNoindex } from './indexing-robots.js';

export const MOST_ALTERNATES = 300;

/** A language, then perhaps a script and a region. Search engines ignore others, such as "en_US". */
const LANGUAGE_CODE = /^(?:x-default|[a-z]{2,3}(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?)$/;

/** With one of these a link names another version of the page, so Google does not take it for the canonical. */
const VARIANT_ATTRIBUTES = ['hreflang', 'lang', 'media', 'type'];

export interface Alternate {
  /** In lower case. */
  lang: string;
  url: string;
}

/** What a page tells search engines about indexing it. Its URLs are absolute and normalised. */
export interface Indexing {
  canonical: string | null;
  noindex: boolean;
  hreflang: Alternate[];
}

/** The values of the response's `Link` and `X-Robots-Tag` headers. */
export interface IndexingHeaders {
  link?: string[];
  robotsTag?: string[];
}

/** A canonical link, or with `lang` an alternate one, as it is written. */
export interface IndexingLink {
  href: string;
  lang?: string;
}

export interface IndexingTags {
  base?: string;
  links: IndexingLink[];
  noindex: boolean;
}

/** What a `<link>` or a link of the header means for indexing, if anything. */
export function indexingLink(
  href: string | undefined,
  attributes: { get(name: string): string | undefined },
): IndexingLink | undefined {
  if (href === undefined || href.trim() === '' || href.length > LONGEST_URL) return undefined;
  const relations = (attributes.get('rel') ?? '').toLowerCase().split(/\s+/);
  if (relations.includes('canonical') && !VARIANT_ATTRIBUTES.some((name) => attributes.get(name))) return { href };
  const lang = attributes.get('hreflang')?.trim().toLowerCase() ?? '';
  return relations.includes('alternate') && LANGUAGE_CODE.test(lang) ? { href, lang } : undefined;
}

/** What the page's relative links are resolved against. */
export const baseOf = <Url extends string | undefined>(tags: IndexingTags | undefined, url: Url): string | Url =>
  (tags?.base === undefined ? undefined : absolute(tags.base, url)) ?? url;

/** Joins what the HTML and the headers say. Without the page's URL or an absolute base, relative links are lost. */
export function indexingOf(tags: IndexingTags | undefined, url?: string, headers: IndexingHeaders = {}): Indexing {
  const alternates = new Map<string, Alternate>();
  for (const { lang, url: target } of resolved(tags, url, headers)) {
    if (lang !== undefined && alternates.size < MOST_ALTERNATES)
      alternates.set(`${lang} ${target}`, { lang, url: target });
  }
  const canonicals = canonicalsOf(tags, url, headers);
  return {
    canonical: canonicals.length === 1 ? canonicals[0] : null,
    noindex: tags?.noindex === true || (headers.robotsTag ?? []).some(headerSaysNoindex),
    hreflang: [...alternates.values()],
  };
}

/** Each URL that the page names as canonical, once. Search engines heed none of several. */
export function canonicalsOf(tags: IndexingTags | undefined, url?: string, headers: IndexingHeaders = {}): string[] {
  const own = tags && { ...tags, links: tags.links.filter(({ lang }) => lang === undefined) };
  return [
    ...new Set(resolved(own, url, headers).flatMap(({ lang, url: target }) => (lang === undefined ? target : []))),
  ];
}

function resolved(
  tags: IndexingTags | undefined,
  url: string | undefined,
  headers: IndexingHeaders,
): { lang?: string; url: string }[] {
  const base = baseOf(tags, url);
  return [
    ...(tags?.links ?? []).map(({ href, lang }) => ({ lang, url: absolute(href, base) })),
    ...headerLinks(headers.link ?? []).map(({ href, lang }) => ({ lang, url: absolute(href, url) })),
  ].flatMap(({ lang, url: target }) => (target === undefined ? [] : { lang, url: target }));
}

function headerLinks(values: string[]): IndexingLink[] {
  // A link with an anchor speaks of another resource.
  const own = values.flatMap(parseLinkHeader).filter(({ parameters }) => !parameters.get('anchor')?.[0]);
  return own.flatMap(({ target, parameters }) =>
    // Only `hreflang` may be repeated; of any other parameter, the first counts.
    (parameters.get('hreflang') ?? [undefined]).flatMap(
      (lang) => indexingLink(target, { get: (name) => (name === 'hreflang' ? lang : parameters.get(name)?.[0]) }) ?? [],
    ),
  );
}

function absolute(href: string, base: string | undefined): string | undefined {
  try {
    const url = new URL(href, base).href;
    return url.length > LONGEST_URL ? undefined : normaliseUrl(url);
  } catch {
    return undefined;
  }
}
