import { REDIRECT_TALLY, type RedirectFormat } from '../../contract/redirects.js';
import { apache } from './apache.js';
import { cloudflare } from './cloudflare.js';
import { inComment, type ServerDialect, type RedirectLines } from './dialect.js';
import { netlify } from './netlify.js';
import { nginx } from './nginx.js';
import { planOf, type Redirect } from './plan.js';
import { ruleFinder } from './rules.js';
import { wordpress } from './wordpress.js';

const DIALECTS: Record<RedirectFormat, (areGone: boolean, all: Redirect[]) => ServerDialect> = {
  ...{ nginx, apache, netlify, cloudflare, wordpress },
  _redirects: netlify,
};

/** A URL's parser lets quotes, braces and dollars into a host, and no DNS name has them. */
const ORDINARY_URL = /^https?:\/\/(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?\/[!#-~]*$/;

const NONE_ADVISED = 'No duplicate is best fixed by a redirect. The findings name the other fixes.';

interface Options {
  /** Whether the sources no longer answer, so that a visitor whom no rule catches gets a 404. */
  areGone?: boolean;
  /** These three go into the file's comments. */
  ifNone?: string;
  remarks?: string[];
  leftOut?: (Redirect & { reason: string })[];
}

/** The advised redirects as a file for one kind of server. `pages` has the address of every stored page. */
export function redirectFile(
  format: RedirectFormat,
  advised: Redirect[],
  pages: string[],
  existing: Redirect[] = [],
  { areGone = false, ifNone = NONE_ADVISED, remarks = [], leftOut = [] }: Options = {},
): string {
  const plan = planOf(advised, existing);
  const dialect = DIALECTS[format](areGone, [...plan.redirects, ...existing]);
  const ruleFor = ruleFinder(dialect, plan, pages, existing);
  // One rule for a path serves its spellings on every origin.
  const rules = new Set<string>();

  function write(redirect: Redirect): RedirectLines {
    const fault = hostFaultOf(redirect) ?? dialect.faultOf?.(redirect);
    const rule = fault === undefined ? ruleFor(redirect) : { leftOut: fault };
    const lines = 'leftOut' in rule ? rule : dialect.write(rule);
    const isBeyond = Array.isArray(lines) && rules.size === dialect.mostRules && !rules.has(lines.join('\n'));
    return isBeyond ? { leftOut: `the file has the ${rules.size} rules that it may have` } : lines;
  }

  const omissions = [
    ...leftOut.map((redirect) => omissionOf(redirect, redirect.reason)),
    ...plan.opposed.map((redirect) => omissionOf(redirect, 'the site redirects its target')),
  ];
  for (const redirect of plan.redirects) {
    const written = write(redirect);
    if (Array.isArray(written)) rules.add(written.join('\n'));
    else omissions.push(omissionOf(redirect, written.leftOut));
  }
  const tally = `${REDIRECT_TALLY}${rules.size} written, ${omissions.length} left out.`;
  const head = [tally, ...(rules.size + omissions.length === 0 ? [ifNone] : []), ...remarks, ...dialect.instructions];
  const comments = [head, omissions, plan.lengthened.map(reminderOf)].map((lines) => lines.map((line) => `# ${line}`));
  if (dialect.layOut) return dialect.layOut(comments.flat(), [...rules]);
  const parts = [...comments, rules.size > 0 ? (dialect.preamble ?? []) : [], [...rules]];
  return `${parts.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}

/** It ends in a full stop: to Apache, an address's final backslash would continue the comment. */
const omissionOf = ({ from, to }: Redirect, reason: string): string =>
  `Left out: ${inComment(from)} to ${inComment(to)}: ${reason}.`;

const reminderOf = ({ from, to }: Redirect): string =>
  `Point your own redirect of ${inComment(from)} at ${inComment(to)} to save a second hop.`;

const hostFaultOf = ({ from, to }: Redirect): string | undefined =>
  ORDINARY_URL.test(from) && ORDINARY_URL.test(to) ? undefined : 'a host is not a valid name';
