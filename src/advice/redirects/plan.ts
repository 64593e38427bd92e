import { byCodePoint } from '../../text/strings.js';
import { isHomePage } from '../cause.js';

/** Both are normalised URLs. */
export interface Redirect {
  from: string;
  to: string;
}

/**
 * The advised redirects, each straight to where it ends, and in place of each of the site's own that would now lead
 * to one of them, a direct one. A redirect that would never end is dropped.
 */
export function straightened(advised: Redirect[], existing: Redirect[]): Redirect[] {
  const next = new Map([...advised, ...existing].map(({ from, to }) => [from, to]));
  const already = new Map(existing.map(({ from, to }) => [from, to]));
  const [endOf, endedAt] = [endFinder(next), endFinder(already)];
  const sources = [
    ...new Set(advised.map(({ from }) => from).filter((from) => !already.has(from))),
    // A home page often leads on by the visitor's language, which a 301 would fix for all.
    ...[...already.keys()].filter((from) => !isHomePage(from) && endOf(from) !== endedAt(from)),
  ];
  return sources.sort(byCodePoint).flatMap((from) => {
    const to = endOf(from);
    return to === undefined ? [] : { from, to };
  });
}

/** Gives the URL at which the redirects from one end; undefined in a loop. Each is followed only once. */
function endFinder(next: Map<string, string>): (url: string) => string | undefined {
  const ends = new Map<string, string | undefined>();
  return (start) => {
    const passed: string[] = [];
    let url = start;
    for (let to = next.get(url); to !== undefined && !ends.has(url); to = next.get(url)) {
      ends.set(url, undefined);
      passed.push(url);
      url = to;
    }
    const end = ends.has(url) ? ends.get(url) : url;
    for (const one of passed) ends.set(one, end);
    return end;
  };
}
