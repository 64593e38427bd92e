// The spellings of one address.
import { readableUrl } from '../../text/url.js';

export const INDEX_FILE = /\/(?:index|default)\.(?:html?|php|aspx?)$/i;

/** Java servers put a session's id in the path. */
const SESSION = /;jsessionid=[^/]*/i;

/** Without doubled slashes, and without what may end it: a slash, an index file, `.html` or the number of a first page. */
export const plainPath = (path: string): string =>
  path
    .replace(SESSION, '')
    .replace(/\/+/g, '/')
    .replace(INDEX_FILE, '')
    .replace(/(?:\/page\/1)?(?:\/|\.html?)?$/, '');

export const parametersOf = ({ pathname, search }: URL): string => (SESSION.exec(pathname)?.[0] ?? '') + search;

export function isHomePage(url: string): boolean {
  const { pathname, search } = new URL(url);
  return search === '' && plainPath(pathname) === '';
}

/** Equal for the spellings of an address, whatever their parameters. */
export function spellingKey(url: string): string {
  const { host, pathname } = new URL(url);
  return host.replace(/^www\./, '') + readableUrl(plainPath(pathname)).toLowerCase();
}

/** How two spellings of one address differ. Of several differences, the one that one server rule mends is named. */
export function spellingCause(url: string, other: string): 'host' | 'scheme' | 'slash' | 'case' | undefined {
  const [a, b] = [new URL(url), new URL(other)];
  if (spellingKey(url) !== spellingKey(other) || parametersOf(a) !== parametersOf(b)) return undefined;
  if (a.host !== b.host) return 'host';
  if (a.protocol !== b.protocol) return 'scheme';
  return plainPath(a.pathname) === plainPath(b.pathname) ? 'slash' : 'case';
}

/** Whether a page's canonical is its own address, however spelled. */
export const namesOwnSpelling = ({ url, canonical }: { url: string | null; canonical: string | null }): boolean =>
  url !== null && canonical !== null && spellingKey(url) === spellingKey(canonical);
