// The spellings of one address. All the URLs in this folder are normalised.
import { hostOf, originOf, pathOf, readableUrl } from '../../../util/url.js';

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

export const parametersOf = (url: string): string =>
  (SESSION.exec(pathOf(url))?.[0] ?? '') + (/\?.*/.exec(url)?.[0] ?? '');

export const isHomePage = (url: string): boolean => !url.includes('?') && plainPath(pathOf(url)) === '';

export const bareHostOf = (url: string): string => hostOf(url).replace(/^www\./, '');

/** Equal for the spellings of an address, whatever their parameters. */
export const spellingKey = (url: string): string => bareHostOf(url) + readableUrl(plainPath(pathOf(url))).toLowerCase();

/** How two spellings of one address differ. Of several differences, the one that one server rule fixes is named. */
export function spellingCause(a: string, b: string): 'host' | 'scheme' | 'slash' | 'case' | undefined {
  if (spellingKey(a) !== spellingKey(b) || parametersOf(a) !== parametersOf(b)) return undefined;
  if (hostOf(a) !== hostOf(b)) return 'host';
  if (originOf(a) !== originOf(b)) return 'scheme';
  return plainPath(pathOf(a)) === plainPath(pathOf(b)) ? 'slash' : 'case';
}

/** Whether a page's canonical is its own address, however spelled. */
export const namesOwnSpelling = ({ url, canonical }: { url: string | null; canonical: string | null }): boolean =>
  url !== null && canonical !== null && spellingKey(url) === spellingKey(canonical);
