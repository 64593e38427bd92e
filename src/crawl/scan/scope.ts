// Which URLs a scan takes. Every URL here is normalised.
import { resolveLink } from '../../core/extract/links/links.js';
import type { References } from '../../core/extract/links/references.js';
import type { ScanPlan } from '../../store/scans.js';
import { originOf, pathAndQueryOf, pathOf } from '../../util/url.js';
import { wildcardMatcher } from '../robots/pattern.js';

const FILES =
  /\.(?:7z|apk|avif?|bmp|bz2|css|csv|deb|dmg|docx?|epub|exe|gif|gz|ico|ics|iso|jar|jpe?g|js|json|m4a|mov|mp[34]|msi|od[pst]|og[gv]|otf|png|pptx?|rar|rpm|rss|svg|tar|tgz|tiff?|ttf|txt|wasm|wav|web[mp]|woff2?|xlsx?|xml|xz|zip)$/i;

const siteOf = (url: string): string => originOf(url).replace(/^\w+:\/\/(?:www\.)?/, '');

/** The scheme and "www." make no other site: their copies of a page are among the duplicates to be found. */
export const isSameSite = (a: string, b: string): boolean => siteOf(a) === siteOf(b);

/** Whether a URL is on a page's site, or on a host below it such as `static.`. */
export const isSubsite = (url: string, page: string): boolean => `.${siteOf(url)}`.endsWith(`.${siteOf(page)}`);

export const looksLikeFile = (url: string): boolean => FILES.test(pathOf(url));

/** The PDFs of its own site that a page links to. Few sitemaps list them. */
export const pdfsLinkedBy = (url: string, { base, links, weights }: References): string[] =>
  links
    .flatMap((href, i) => (weights[i] > 0 && /\.pdf(?:\?|\s*$)/i.test(href) && resolveLink(href, base)) || [])
    .filter((link) => isSameSite(link, url));

/** The folder that a start page stands for, without its last slash. */
const folderOf = (url: string): string => pathOf(url).replace(/\/(?:[^/]*\.[a-z]\w{1,4})?$/i, '');

export const isBelow = (url: string, folder: string): boolean => `${pathOf(url)}/`.startsWith(`${folder}/`);

/** `reached` is where the address that the user gave has led. */
export function rootOf(given: string, reached: string): { url: string; path: string } {
  return { url: reached, path: folderOf(isBelow(reached, folderOf(given)) ? given : reached) };
}

/** Why the plan's patterns leave a URL out, if they do. */
export function exclusionBy({
  include,
  exclude,
}: Pick<ScanPlan, 'include' | 'exclude'>): (url: string) => string | undefined {
  const [included, excluded] = [include.map(urlMatcher), exclude.map(urlMatcher)];
  return (url) => {
    const at = excluded.findIndex((matches) => matches(url));
    if (at >= 0) return `is excluded by the pattern ${exclude[at]}`;
    return included.length === 0 || included.some((matches) => matches(url)) ? undefined : 'matches no include pattern';
  };
}

/** Whether a URL is a folder above an included one, such as `/blog` for `/blog/2026/`. Links lead there through it. */
export function isAboveIncluded({ include, exclude }: Pick<ScanPlan, 'include' | 'exclude'>, url: string): boolean {
  const folder = pathAndQueryOf(url).replace(/\/?$/, '/');
  const isAbove = include.some((pattern) => pattern.startsWith(folder) || pattern.startsWith(originOf(url) + folder));
  return isAbove && exclusionBy({ include: [], exclude })(url) === undefined;
}

function urlMatcher(pattern: string): (url: string) => boolean {
  const encoded = pattern
    .toWellFormed()
    .replace(/%[0-9a-f]{2}/gi, (escape) => escape.toUpperCase())
    .replace(/[^!-~]+/g, encodeURIComponent);
  if (/^https?:\/\//.test(encoded)) return wildcardMatcher(encoded);
  const matches = wildcardMatcher(encoded.startsWith('/') ? encoded : `*${encoded}`);
  return (url) => matches(pathAndQueryOf(url));
}
