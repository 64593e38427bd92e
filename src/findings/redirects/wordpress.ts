// The CSV of the Redirection plugin: https://github.com/johngodley/redirection
import { unescape } from 'node:querystring';
import { pathAndQueryOf } from '../../util/url.js';
import { TOO_LONG, type ServerDialect } from './dialect.js';
import type { Redirect } from './plan.js';

/** Of the column by which the plugin finds a rule. */
const LONGEST_SOURCE = 2000;

/** The plugin decodes a source twice and strips it as HTML, and reads a target's brackets as shortcodes. */
const PLAIN = /^(?:[\w.~,()@!=&?-]|\/(?!\/)|%[89A-F][0-9A-F])*$/;

const quoted = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;

export const wordpress = (): ServerDialect => ({
  instructions: [
    'Import this file in WordPress under Tools > Redirection > Import/Export. The plugin skips these rows of one cell.',
    'Leave the option "Default query matching" at its exact match, or a rule may catch other pages.',
    'A rule ignores scheme, host, case and the last slash. WordPress itself redirects www and the last slash.',
  ],
  forms: [
    ['path', 'path'],
    ['path', 'url'],
  ],
  keyOf,
  respellingsOf: (path) => [path.replace(/\/(?:index\.php|page\/1)(?=$|[/?])/g, '').replace(/^(?!\/)/, '/')],
  faultOf,
  // Without the 0, the plugin guesses whether a source is a regular expression.
  write: ({ from, to }) => (from.length > LONGEST_SOURCE ? TOO_LONG : [`${quoted(from)},${quoted(to)},0,301`]),
  // The plugin knows the file by its first line. A quoted comment is one cell under each separator that it tries.
  layOut: (comments, rules) => ['source,target,regex,code', ...rules, ...comments.map(quoted), ''].join('\r\n'),
});

/** As a new installation matches. PHP keeps a parameter's last value, and reads a dot in its name as "_". */
function keyOf(pathAndQuery: string): string {
  const [path, ...query] = pathAndQuery.split('?');
  const parameters = [...new URLSearchParams(query.join('?').toLowerCase())];
  const values = new Map(parameters.map(([name, value]) => [name.replaceAll('.', '_'), value]));
  return JSON.stringify([unescape(path).replace(/\/$/, ''), [...values].sort()]).toLowerCase();
}

function faultOf({ from, to }: Redirect): string | undefined {
  if (![from, to].every((url) => PLAIN.test(pathAndQueryOf(url))))
    return 'the plugin may change a character of its addresses';
  return to.includes('?') && !from.includes('?')
    ? 'WordPress redirects a query such as ?p=7 to its permalink, which may be the source'
    : undefined;
}
