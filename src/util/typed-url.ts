import { parseWebUrl } from './url.js';

const HOST_FIRST = /^(?:localhost|\[[\da-f:]+\]|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+)(?::\d+)?(?:\/|$)/iu;
const FILE_NAME = /^[^/]*\.(?:xml|gz|txt|csv|tsv|xlsx?|json|html?|rss|atom)$/i;
const WITHOUT_TLS = /^(?:localhost|\[|[\d.]+(?:[:/]|$))/i;

/** An address as people type it, with or without its scheme. */
export function typedUrl(typed: string): URL | undefined {
  if (typed.includes('://')) return parseWebUrl(typed);
  if (!HOST_FIRST.test(typed) || FILE_NAME.test(typed)) return undefined;
  return parseWebUrl(`${WITHOUT_TLS.test(typed) ? 'http' : 'https'}://${typed}`);
}

export function loginOf({ username, password }: URL): { username: string; password: string } | undefined {
  return username || password ? { username: unescaped(username), password: unescaped(password) } : undefined;
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
