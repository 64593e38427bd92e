import { byCodePoint } from '../../util/strings.js';

/** Both are normalised URLs. */
export interface Redirect {
  from: string;
  to: string;
}

export interface Plan {
  redirects: Redirect[];
  /** Those whose target the site redirects, perhaps back to them. */
  opposed: Redirect[];
  /** Where the site's own redirects should now lead. One may be a login's or a language's, so it gets no rule. */
  lengthened: Redirect[];
}

/** The advised redirects, each straight to where it ends, without those that loop or meet one of the site's own. */
export function planOf(advised: Redirect[], existing: Redirect[]): Plan {
  const moved = new Set(existing.map(({ from }) => from));
  const next = new Map(advised.filter(({ from }) => !moved.has(from)).map(({ from, to }) => [from, to]));
  const endOf = endFinder(next);
  const straight = [...next.keys()].sort(byCodePoint).flatMap((from) => {
    const to = endOf(from);
    return to === undefined ? [] : { from, to };
  });
  const redirects = straight.filter(({ to }) => !moved.has(to));
  const ends = new Map(redirects.map(({ from, to }) => [from, to]));
  const lengthened = existing.flatMap(({ from, to }) => {
    const end = ends.get(to);
    return end === undefined ? [] : { from, to: end };
  });
  return { redirects, opposed: straight.filter(({ to }) => moved.has(to)), lengthened };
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
