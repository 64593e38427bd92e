// Why two addresses have the same text, as far as the addresses tell.
import type { Cause } from '../contract/findings.js';
import { INDEX_FILE, isPrintView } from '../match/tidiness.js';

/** Java servers put a session's id in the path. */
const SESSION = /;jsessionid=[^/]*/i;

const withoutSlashes = (path: string): string =>
  path.replace(SESSION, '').replace(/\/+/g, '/').replace(INDEX_FILE, '').replace(/\/$/, '');

function lowerCase(path: string): string {
  // Escapes are kept apart from letters, so that "%2F" does not become a slash.
  return path.replace(/(?:%[89A-F][\dA-F])+/g, (bytes) => decodedOr(bytes)).toLowerCase();
}

function decodedOr(bytes: string): string {
  try {
    return decodeURIComponent(bytes);
  } catch {
    return bytes;
  }
}

const parametersOf = ({ pathname, search }: URL): string => (SESSION.exec(pathname)?.[0] ?? '') + search;

export const hasParameters = (url: string): boolean => parametersOf(new URL(url)) !== '';

export function isHomePage(url: string): boolean {
  const { pathname, search } = new URL(url);
  return search === '' && withoutSlashes(pathname) === '';
}

/** Equal for addresses that differ only in scheme, `www.`, port, case, slashes, an index file or parameters. */
export function spellingKey(url: string): string {
  const { hostname, pathname } = new URL(url);
  return hostname.replace(/^www\./, '') + lowerCase(withoutSlashes(pathname));
}

/** Of several differences, the one that decides the cure is named, and else the one that one server rule mends. */
export function causeOf(url: string | null, kept: string | null): Cause {
  if (url === null || kept === null) return 'copy';
  if (isPrintView(url) && !isPrintView(kept)) return 'print';
  const [a, b] = [new URL(url), new URL(kept)];
  const [pathA, pathB] = [withoutSlashes(a.pathname), withoutSlashes(b.pathname)];
  if (lowerCase(pathA) !== lowerCase(pathB)) return 'copy';
  if (parametersOf(a) !== parametersOf(b)) return spellingKey(url) === spellingKey(kept) ? 'parameters' : 'copy';
  if (a.host !== b.host) return 'host';
  if (a.protocol !== b.protocol) return 'scheme';
  return pathA === pathB ? 'slash' : 'case';
}

/** Whether a page's canonical is its own address, however spelled. */
export const namesOwnSpelling = ({ url, canonical }: { url: string | null; canonical: string | null }): boolean =>
  url !== null && canonical !== null && spellingKey(url) === spellingKey(canonical);
