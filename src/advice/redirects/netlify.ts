import { originOf, pathAndQueryOf } from '../../text/url.js';
import type { Dialect, Written } from './dialect.js';
import type { Redirect } from './plan.js';

const PLACEHOLDER = /:[a-z_]/i;

/** Equal for addresses that one rule may catch, or that the host's own tidying of addresses turns into each other. */
const blindKey = (url: string): string =>
  url
    .replace(/\?.*/, '')
    .toLowerCase()
    .replace(/(?:\/index)?\.html?$/, '')
    .replace(/(?<!\/)\/+$/, '');

/** `pages` has the address of every stored page, since a rule here catches more than its own. */
export function netlify(redirects: Redirect[], pages: string[]): Dialect {
  const targets = new Map(redirects.map(({ from, to }) => [from, to]));
  const addresses = [...pages, ...targets.keys(), ...targets.values()];
  /** Where all the addresses of a key are to go; null if they differ, or if one is to stay. */
  const fates = new Map<string, string | null>();
  for (const url of addresses) {
    const [key, fate] = [blindKey(url), targets.get(url) ?? null];
    fates.set(key, fates.has(key) && fates.get(key) !== fate ? null : fate);
  }
  // A bare path applies on every host.
  const spell = new Set(addresses.map(originOf)).size === 1 ? pathAndQueryOf : (url: string): string => url;
  return {
    instructions: [
      'Save this file as _redirects in the folder that Netlify publishes, or put it at the top of the one there.',
      'The "!" makes a rule apply although the page\'s file still exists.',
      'For Cloudflare Pages, remove each "!", and the rules that start with a host. It takes 2,000 rules.',
    ],
    preamble: [],
    write: ({ from, to }) =>
      faultOf({ from, to }, fates.get(blindKey(from)) === to) ?? [`${spell(from)} ${spell(to)} 301!`],
  };
}

function faultOf({ from, to }: Redirect, isAlone: boolean): Written | undefined {
  if (from.includes('?')) return { leftOut: 'a rule cannot name one exact query' };
  if (from.includes('*') || [from, to].some((url) => PLACEHOLDER.test(pathAndQueryOf(url))))
    return { leftOut: 'a "*" or a ":name" in it would be read as a placeholder' };
  if ([from, to].some((url) => pathAndQueryOf(url).includes('//')))
    return { leftOut: 'its double slash may be merged' };
  if (!isAlone)
    return { leftOut: 'the rule could catch its target or another page that differs in slash, case, .html or query' };
  return undefined;
}
