import { LONGEST_URL, normaliseUrl } from '../../util/url.js';

const TOO_LONG = 'is longer than 2,048 characters';

/** The shapes of text that is meant as an address. A `host` is one such as "www.example.com/a". */
export type AddressShape = 'absolute' | 'path' | 'host';

const HOST = /^(?:localhost|\d+(?:\.\d+){3}|(?:[\p{L}\d-]{1,63}\.){1,8}(\p{L}{2,24}))(?::\d+)?(?:[/?#]|$)/u;
const FILE_ENDING = /^(?:[sxp]?html?|php|aspx?|jsp|cfm|cgi|xml|gz|txt|csv|pdf|rss|atom|json|jpe?g|png|gif|svg|webp)$/i;
const SCHEME = /^[a-z][a-z0-9+.-]*:/i;

/** Also takes the invisible characters that come with pasted text, and the end-of-file mark of DOS. */
export const trimBlanks = (text: string): string =>
  // eslint-disable-next-line no-control-regex
  /[^\s\0\x1a\u200b-\u200f](?:.*[^\s\0\x1a\u200b-\u200f])?/s.exec(text)?.[0] ?? '';

export function addressShapeOf(text: string): AddressShape | undefined {
  if (/^https?:\/\//i.test(text)) return 'absolute';
  // Comments in scripts and style sheets also start with a slash.
  if (/^\/(?![*\s]|\/(?:\W|$))/.test(text)) return 'path';
  const host = HOST.exec(text);
  return host !== null && !FILE_ENDING.test(host[1] ?? '') ? 'host' : undefined;
}

/** The normalised URL, or else words that follow the quoted address in a fault. */
export function resolveAddress(address: string, base: string | undefined): { url: string } | { flaw: string } {
  // Parsing a long international host takes quadratic time.
  if (address.length > LONGEST_URL) return { flaw: TOO_LONG };
  if (address.includes('\ufffd')) return { flaw: "has bytes that are not in the file's encoding; save it as UTF-8" };
  if (addressShapeOf(address) === 'host') return { flaw: 'has no scheme; put https:// before it' };
  const isRelative = !SCHEME.test(address);
  if (!isRelative && !/^https?:/i.test(address)) return { flaw: 'is not an http or https URL' };
  if (address.startsWith('#')) return { flaw: 'names no page' };
  if (isRelative && base === undefined) return { flaw: 'is relative; write it in full, or give --base-url' };
  const url = normaliseUrl(isRelative ? (joinUrl(address, base) ?? '') : address);
  if (url === undefined) return { flaw: 'is not a valid URL' };
  return url.length > LONGEST_URL ? { flaw: TOO_LONG } : { url };
}

export function joinUrl(address: string, base: string | undefined): string | undefined {
  try {
    const url = address.length > LONGEST_URL ? undefined : new URL(address, base).href;
    return url !== undefined && url.length <= LONGEST_URL ? url : undefined;
  } catch {
    return undefined;
  }
}
