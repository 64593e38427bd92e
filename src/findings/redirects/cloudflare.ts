// https://developers.cloudflare.com/pages/configuration/redirects/
import { TOO_LONG, type ServerDialect, type RedirectLines } from './dialect.js';
import { syntaxFaultOf } from './netlify.js';
import type { Redirect } from './plan.js';

const LONGEST_RULE = 1000;

export const cloudflare = (): ServerDialect => ({
  instructions: [
    'Save this file as _redirects in the folder that Cloudflare Pages publishes, or put it at the top of the one there.',
    'A rule catches a path on every host of the project. Redirect a whole host or scheme in the dashboard.',
    'Pages itself redirects /a.html to /a, /a/index.html to /a/, and a path with the wrong last slash.',
  ],
  forms: [
    ['path', 'path'],
    ['path', 'url'],
  ],
  keyOf: (path) => path.replace(/\?.*/, ''),
  respellingsOf(path) {
    const bare = path.replace(/(?:\/index)?(?:\.html|\/)?(?:\?.*)?$/, '');
    return [bare, `${bare}/`];
  },
  passesQuery: true,
  mostRules: 2000,
  faultOf: syntaxFaultOf,
  write,
});

function write({ from, to }: Redirect): RedirectLines {
  if (to.startsWith('http:')) return { leftOut: 'Cloudflare takes no target that starts with http://' };
  if (from.endsWith('/') && /^\/(?:.*\/)?index(?:.html)?$/.test(to))
    return { leftOut: 'Cloudflare takes a rule from a folder to an index file for a loop' };
  const line = `${from} ${to} 301`;
  return line.length > LONGEST_RULE ? TOO_LONG : [line];
}
