import { firstCharacters } from '../../../util/strings.js';
import { LONGEST_URL, normaliseUrl } from '../../../util/url.js';
import { isValidCode } from './hreflang-code.js';
import { parseLinkHeader } from './link-header.js';
import { expiriesIn, rulesForGoogle, saysNoindex } from './robots-rules.js';

export const MOST_ALTERNATES = 300;

/** The longest tag that RFC 5646 asks a reader to hold. */
const LONGEST_CODE = 35;

/** With one of these a link names another version of the page, so Google does not take it for the canonical. */
const VARIANT_ATTRIBUTES = ['hreflang', 'lang', 'media', 'type'];

export interface Alternate {
  /** In lower case, but as it is written if Google does not take it. */
  lang: string;
  url: string;
  /** Its link stands outside the head. */
  inBody?: true;
}

export const isHeeded = ({ lang, inBody }: Alternate): boolean => !inBody && isValidCode(lang);

/** The first of each, up to the limit. */
export function distinctAlternates(alternates: Alternate[]): Alternate[] {
  const distinct = new Map<string, Alternate>();
  // One that is heeded goes before its repeat in the body.
  for (const alternate of alternates.toSorted((a, b) => Number(a.inBody ?? false) - Number(b.inBody ?? false))) {
    const key = `${alternate.lang} ${alternate.url}`;
    if (distinct.size < MOST_ALTERNATES && !distinct.has(key)) distinct.set(key, alternate);
  }
  return [...distinct.values()];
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
  inBody?: true;
}

export interface IndexingTags {
  base?: string;
  links: IndexingLink[];
  noindex: boolean;
  unavailableAfter?: string;
}

/** What a `<link>` or a link of the header means for indexing, if anything. */
export function indexingLink(
  href: string | undefined,
  attributes: { get(name: string): string | undefined },
): IndexingLink | undefined {
  if (href === undefined || href.trim() === '' || href.length > LONGEST_URL) return undefined;
  const relations = (attributes.get('rel') ?? '').toLowerCase().split(/\s+/);
  if (relations.includes('canonical') && !VARIANT_ATTRIBUTES.some((name) => attributes.get(name))) return { href };
  const code = firstCharacters(attributes.get('hreflang')?.trim() ?? '', LONGEST_CODE);
  if (code === '' || !relations.includes('alternate')) return undefined;
  return { href, lang: isValidCode(code) ? code.toLowerCase() : code };
}

/** What the page's relative links are resolved against. */
export const baseOf = <Url extends string | undefined>(tags: IndexingTags | undefined, url: Url): string | Url =>
  (tags?.base === undefined ? undefined : absolute(tags.base, url)) ?? url;

/** Joins what the HTML and the headers say. Without the page's URL or an absolute base, relative links are lost. */
export function indexingOf(tags: IndexingTags | undefined, url?: string, headers: IndexingHeaders = {}): Indexing {
  const alternates = resolved(tags, url, headers).filter((link): link is Alternate => link.lang !== undefined);
  const canonicals = canonicalsOf(tags, url, headers);
  return {
    canonical: canonicals.length === 1 ? canonicals[0] : null,
    noindex: tags?.noindex === true || (headers.robotsTag ?? []).map(rulesForGoogle).some(saysNoindex),
    hreflang: distinctAlternates(alternates),
  };
}

/** Each URL that the page names as canonical, once. Search engines heed none of several. */
export function canonicalsOf(tags: IndexingTags | undefined, url?: string, headers: IndexingHeaders = {}): string[] {
  const own = tags && { ...tags, links: tags.links.filter(({ lang, inBody }) => lang === undefined && !inBody) };
  return [
    ...new Set(resolved(own, url, headers).flatMap(({ lang, url: target }) => (lang === undefined ? target : []))),
  ];
}

/** The earliest instant at which the page asks to leave search results. */
export const expiryOf = (
  tags: IndexingTags | undefined,
  { robotsTag = [] }: IndexingHeaders = {},
): string | undefined => [tags?.unavailableAfter, ...robotsTag.map(rulesForGoogle).flatMap(expiriesIn)].sort()[0];

/** The first canonical link outside the head. */
export function bodyCanonicalOf(tags: IndexingTags | undefined, url?: string): string | undefined {
  const link = tags?.links.find(({ lang, inBody }) => lang === undefined && inBody);
  return link && absolute(link.href, baseOf(tags, url));
}

function resolved(
  tags: IndexingTags | undefined,
  url: string | undefined,
  headers: IndexingHeaders,
): (Partial<Alternate> & { url: string })[] {
  const base = baseOf(tags, url);
  return [
    ...(tags?.links ?? []).map(({ href, ...link }) => ({ ...link, url: absolute(href, base) })),
    ...headerLinks(headers.link ?? []).map(({ href, lang }) => ({ lang, url: absolute(href, url) })),
  ].flatMap(({ url: target, ...link }) => (target === undefined ? [] : { ...link, url: target }));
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
