// A rule may catch more than its own source. It is safe if all that it catches is meant to end where it leads. Then no
// rule catches a target, and every request ends at a page that stays, whatever the site's own redirects do.
import { originOf, pathAndQueryOf, pathOf } from '../../util/url.js';
import { asRequested, inComment, type Matching } from './dialect.js';
import type { Plan, Redirect } from './plan.js';

type RuleFinder = (redirect: Redirect) => Redirect | { leftOut: string };

const requestedOriginOf = (url: string): string => originOf(asRequested(url));
const queryOf = (url: string): string => pathAndQueryOf(url).slice(pathOf(url).length);

/** Gives a redirect in the first form that is safe. */
export function ruleFinder(
  matching: Matching,
  { redirects, lengthened }: Plan,
  pages: string[],
  existing: Redirect[],
): RuleFinder {
  const moved = new Set(existing.map(({ from }) => from));
  const ends = new Map([...existing, ...lengthened, ...redirects].map(({ from, to }) => [from, to]));
  const keyOf = (url: string): string => matching.keyOf(pathAndQueryOf(url));
  const reach = new Map(redirects.map(({ from }): [string, string[]] => [keyOf(from), []]));
  for (const url of new Set([...ends.values(), ...pages, ...ends.keys()])) {
    const path = pathAndQueryOf(url);
    for (const one of [path, ...(matching.respellingsOf?.(path) ?? [])]) reach.get(matching.keyOf(one))?.push(url);
  }

  function isSentRight(url: string, target: string): boolean {
    const end = target.startsWith('/') ? originOf(url) + target : target;
    return ends.get(url) === end && !(matching.passesQuery && queryOf(end) === '' && moved.has(end + queryOf(url)));
  }

  return ({ from, to }) => {
    let harmed: string | undefined;
    for (const [source, target] of matching.forms) {
      const rule = {
        from: source === 'path' ? pathAndQueryOf(from) : from,
        to: target === 'path' ? pathAndQueryOf(to) : to,
      };
      harmed = reach
        .get(keyOf(from))
        ?.find(
          (url) =>
            (source === 'path' || requestedOriginOf(url) === requestedOriginOf(from)) && !isSentRight(url, rule.to),
        );
      if (harmed === undefined) return rule;
    }
    return {
      leftOut: `the rule could catch ${harmed === to ? 'its target' : `another page, ${inComment(harmed ?? '')}`}`,
    };
  };
}
