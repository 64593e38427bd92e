// `if` and not `map`: a map cannot stand in a server block, ignores case, and needs its hash sized for long keys.
import {
  ALSO_TRACKED,
  BEHIND_A_PROXY,
  EXACT,
  PORT_PATTERN,
  TOO_LONG,
  TRACKING_PATTERN,
  asRequested,
  exactPattern,
  isUntracked,
  takesQuery,
  type ServerDialect,
  type RedirectLines,
} from './dialect.js';
import type { Redirect } from './plan.js';

/** nginx reads a parameter into 4,096 bytes. */
const LONGEST_PARAMETER = 4000;

/** `$request_uri` is the request as it was sent: not decoded, with its slashes unmerged, and the same after `index`. */
const PREAMBLE = [
  'set $pageprint_scheme $scheme;',
  'set $pageprint_proxy "$scheme $http_x_forwarded_for$http_x_real_ip$http_forwarded$http_via";',
  'if ($pageprint_proxy ~ "^http .") { set $pageprint_scheme unknown; }',
  'if ($http_x_forwarded_proto ~* "^http") { set $pageprint_scheme http; }',
  'if ($http_x_forwarded_proto ~* "^https") { set $pageprint_scheme https; }',
  'set $pageprint_port "";',
  `if ($http_host ~ "(${PORT_PATTERN})") { set $pageprint_port $1; }`,
  'set $pageprint_url "$pageprint_scheme://$host$pageprint_port$request_uri";',
  'if ($request_method !~ "^(GET|HEAD)$") { set $pageprint_url ""; }',
];

const UNTRACKING = [
  'set $pageprint_page $pageprint_url;',
  `if ($pageprint_url ~ "^(?<pageprint_untracked>.*?)${TRACKING_PATTERN}") { set $pageprint_page $pageprint_untracked; }`,
];

/** `redirects` are both the advised ones and the site's own. */
export const nginx = (areGone: boolean, redirects: Redirect[]): ServerDialect => {
  const sources = new Set(redirects.map(({ from }) => from));
  return {
    ...EXACT,
    instructions: [
      'Save this file as /etc/nginx/pageprint-redirects.conf, and put this line in each server block of the site,',
      'outside any location and above other rewrites:',
      '    include /etc/nginx/pageprint-redirects.conf;',
      'Then run: nginx -t && nginx -s reload',
      ...BEHIND_A_PROXY,
      ...(areGone ? [ALSO_TRACKED] : []),
    ],
    preamble: areGone ? [...PREAMBLE, ...UNTRACKING] : PREAMBLE,
    write: (redirect) => write(redirect, sources, areGone && isUntracked(redirect)),
  };
};

/** A string cannot hold a `$`. It is taken from the request where that has one, and is else percent-encoded. */
function write({ from, to }: Redirect, sources: Set<string>, alsoTracked: boolean): RedirectLines {
  function rule(test: string, target: string, comment = ''): RedirectLines {
    const query = alsoTracked && takesQuery({ from, to }) ? '$is_args$args' : '';
    const quoted = `"${target.replace(/[\\"]/g, '\\$&')}${query}"`;
    if (Math.max(test.length, quoted.length) > LONGEST_PARAMETER) return TOO_LONG;
    return [`if ($pageprint_${alsoTracked ? 'page' : 'url'} ${test}) { return 301 ${quoted}; }${comment}`];
  }

  if (!to.includes('$')) return rule(testFor(from), to);
  if (from.includes('$')) {
    const capturing = exactPattern(from).replace('\\x24', '(?<pageprint_dollar>\\x24)');
    return rule(`~ "${capturing}"`, to.split('$').join('${pageprint_dollar}'));
  }
  const encoded = to.replaceAll('$', '%24');
  if (sources.has(encoded)) return { leftOut: 'nginx cannot write the "$" of its target' };
  return rule(testFor(from), encoded, ' # nginx can write "$" only as %24');
}

/** Comparing strings is faster than a pattern, and easier to read. */
const testFor = (url: string): string => (/[%$\\"]/.test(url) ? `~ "${exactPattern(url)}"` : `= "${asRequested(url)}"`);
