import { hash } from 'node:crypto';

const UNRESERVED = /[\w.~-]/;

/** Of a page's address, wherever it comes from. */
export const LONGEST_URL = 2048;

/** An http or https URL, else undefined. `URL.canParse` is of no use: once optimised, Node 20's refuses "münchen.de". */
export function parseWebUrl(address: string): URL | undefined {
  try {
    const url = new URL(address);
    return url.protocol === 'http:' || url.protocol === 'https:' ? url : undefined;
  } catch {
    return undefined;
  }
}

/**
 * An http or https URL in the normal form of RFC 3986, without its fragment and credentials; undefined for any other.
 * The query, a trailing slash and the path's case stay: pages that differ in those are duplicates to be found.
 */
export function normaliseUrl(address: string): string | undefined {
  const url = parseWebUrl(address);
  if (url === undefined) return undefined;
  const rest = (url.pathname + url.search).replace(/%([0-9a-f]{2})?/gi, (escape, hex: string | undefined) => {
    if (hex === undefined) return '%25';
    const character = String.fromCharCode(parseInt(hex, 16));
    return UNRESERVED.test(character) ? character : escape.toUpperCase();
  });
  return url.origin + rest;
}

/** In a normalised URL it is the third slash, which spares parsing. */
const pathStart = (url: string): number => url.indexOf('/', 'https://'.length);

export const originOf = (url: string): string => url.slice(0, pathStart(url));
export const hostOf = (url: string): string => url.slice(url.indexOf('//') + 2, pathStart(url));
export const pathAndQueryOf = (url: string): string => url.slice(pathStart(url));
export const pathOf = (url: string): string => pathAndQueryOf(url).split('?', 1)[0];

/** A normalised URL with either scheme, with and without `www.`, and with and without a trailing slash. */
export function respellings(url: string): string[] {
  const { host, pathname, search } = new URL(url);
  const [bareHost, barePath] = [host.replace(/^www\./, ''), pathname.replace(/\/$/, '')];
  const origins = ['https://', 'https://www.', 'http://', 'http://www.'].map((start) => start + bareHost);
  const paths = barePath === '' ? ['/'] : [barePath, `${barePath}/`];
  return origins.flatMap((origin) => paths.map((path) => origin + path + search));
}

/** A message without the `user:password@` of any address in it, however malformed the rest of that is. */
export const withoutPasswords = (text: string): string =>
  text.replace(/(?<=^|[\s'"=]|\/\/)(?!mailto:)[^\s/'"=:@]*:[^\s/'"]{0,500}@/g, '');

/** An address as a browser shows it, with its letters in place of their escapes. Invisible characters stay escaped. */
export const readableUrl = (url: string): string =>
  url.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes).replace(/[\p{C}\p{Z}]/gu, encodeURIComponent);
    } catch {
      return escapes;
    }
  });

/** A private sitemap often has its token there. Sixteen bits of a hash tell one sitemap's query from another's. */
export const withHiddenQuery = (url: string): string =>
  url.replace(/(?<=\?)(?!hidden-[\da-f]{4}$).*/s, (query) => `hidden-${hash('sha256', query).slice(0, 4)}`);
