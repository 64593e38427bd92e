import {
  ALSO_TRACKED,
  BEHIND_A_PROXY,
  EXACT,
  PORT_PATTERN,
  TOO_LONG,
  TRACKING_PATTERN,
  exactPattern,
  isUntracked,
  takesQuery,
  type ServerDialect,
  type RedirectLines,
} from './dialect.js';
import type { Redirect } from './plan.js';

/** A line of an .htaccess file has at most 8,190 characters. */
const LONGEST_LINE = 8000;

/**
 * THE_REQUEST is the request as it was sent, and unlike a rule's own subject is the same in every context.
 * Without NV, a header that a condition reads is added to the Vary of every response.
 */
const PREAMBLE = [
  'RewriteEngine On',
  'RewriteRule ^ - [E=PAGEPRINT_SCHEME:%{REQUEST_SCHEME},E=!PAGEPRINT_PORT,E=!PAGEPRINT_URL]',
  'RewriteCond %{HTTPS} !=on',
  'RewriteCond %{HTTP:X-Forwarded-For}%{HTTP:X-Real-IP}%{HTTP:Forwarded}%{HTTP:Via} . [NV]',
  'RewriteRule ^ - [E=PAGEPRINT_SCHEME:unknown]',
  'RewriteCond %{HTTP:X-Forwarded-Proto} ^(https?) [NC,NV]',
  'RewriteRule ^ - [E=PAGEPRINT_SCHEME:%1]',
  `RewriteCond %{HTTP_HOST} (${PORT_PATTERN}) [NV]`,
  'RewriteRule ^ - [E=PAGEPRINT_PORT:%1]',
  String.raw`RewriteCond "%{HTTP_HOST} %{THE_REQUEST}" "^(\S+?)(?::\d+)? (?:GET|HEAD) (?:https?://[^/]+)?(/\S*)" [NV]`,
  'RewriteRule ^ - [E=PAGEPRINT_URL:%{ENV:PAGEPRINT_SCHEME}://%1%{ENV:PAGEPRINT_PORT}%2]',
];

const UNTRACKING = [
  'RewriteRule ^ - [E=PAGEPRINT_PAGE:%{ENV:PAGEPRINT_URL}]',
  `RewriteCond %{ENV:PAGEPRINT_URL} "^(.*?)${TRACKING_PATTERN}"`,
  'RewriteRule ^ - [E=PAGEPRINT_PAGE:%1]',
];

export const apache = (areGone: boolean): ServerDialect => ({
  ...EXACT,
  instructions: [
    'For Apache 2.4 with mod_rewrite. Save this file as /etc/apache2/pageprint-redirects.conf, and put this line in',
    'each <VirtualHost> of the site, above other rewrites:',
    '    Include /etc/apache2/pageprint-redirects.conf',
    'Then run: apachectl configtest && apachectl graceful',
    "Or paste it at the top of the .htaccess in the site's root. There it misses folders with rewrites of their own.",
    ...BEHIND_A_PROXY,
    ...(areGone ? [ALSO_TRACKED] : []),
  ],
  preamble: areGone ? [...PREAMBLE, ...UNTRACKING] : PREAMBLE,
  write: (redirect) => write(redirect, areGone && isUntracked(redirect)),
});

/** NE keeps the target's escapes as they are, and QSD keeps the source's query off it. */
function write({ from, to }: Redirect, alsoTracked: boolean): RedirectLines {
  if (/\?.*&$/.test(to)) return { leftOut: 'Apache would drop the "&" at the end of its target' };
  const query = alsoTracked && takesQuery({ from, to }) ? '' : ',QSD';
  const lines = [
    `RewriteCond %{ENV:PAGEPRINT_${alsoTracked ? 'PAGE' : 'URL'}} "${exactPattern(from)}"`,
    `RewriteRule ^ "${to.replace(/[\\$%{]/g, '\\$&')}" [R=301,L,NE${query}]`,
  ];
  return lines.some(({ length }) => length > LONGEST_LINE) ? TOO_LONG : lines;
}
