import { pathAndQueryOf } from '../../util/url.js';
import type { ServerDialect } from './dialect.js';
import type { Redirect } from './plan.js';

const PLACEHOLDER = /:[a-z_]/i;

export const netlify = (): ServerDialect => ({
  instructions: [
    'Save this file as _redirects in the folder that Netlify publishes, or put it at the top of the one there.',
    'The "!" makes a rule apply although the page\'s file still exists.',
    'For Cloudflare Pages, export the format "cloudflare" instead.',
  ],
  forms: [
    ['path', 'path'],
    ['path', 'url'],
    ['url', 'url'],
  ],
  // A rule ignores the last slash, and Netlify's Pretty URLs turn the other spellings into each other.
  keyOf: (path) =>
    path
      .replace(/\?.*/, '')
      .toLowerCase()
      .replace(/(?:\/index)?\.html?$/, '')
      .replace(/(?<!\/)\/+$/, ''),
  passesQuery: true,
  faultOf: syntaxFaultOf,
  write: ({ from, to }) => [`${from} ${to} 301!`],
});

/** What no `_redirects` file can say. */
export function syntaxFaultOf({ from, to }: Redirect): string | undefined {
  const paths = [from, to].map(pathAndQueryOf);
  if (from.includes('?')) return 'a rule cannot name one exact query';
  if (from.includes('*') || paths.some((path) => PLACEHOLDER.test(path)))
    return 'a "*" or a ":name" in it would be read as a placeholder';
  return paths.some((path) => path.includes('//')) ? 'its double slash may be merged' : undefined;
}
