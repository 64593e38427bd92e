import { pace } from '../../store/pace.js';
import { apache } from './apache.js';
import { asRequested, type Dialect, type Written } from './dialect.js';
import { netlify } from './netlify.js';
import { nginx } from './nginx.js';
import type { Redirect } from './plan.js';

const DIALECTS = { nginx, apache, netlify } satisfies Record<string, (all: Redirect[], pages: string[]) => Dialect>;

/** nginx refuses a long comment as it does a long parameter. */
const LONGEST_IN_COMMENT = 300;

/** A URL's parser lets quotes, braces and dollars into a host, and no DNS name has them. */
const ORDINARY_URL = /^https?:\/\/(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?\/[!#-~]*$/;

const NONE_ADVISED = 'No duplicate is best cured by a redirect. The findings name the other cures.';

/** The redirects as a file for one kind of server. `pages` has the address of every stored page. */
export async function redirectFile(
  format: keyof typeof DIALECTS,
  redirects: Redirect[],
  pages: string[],
  lengthened: Redirect[] = [],
): Promise<string> {
  const dialect = DIALECTS[format](redirects, pages);
  const [rules, omissions]: string[][] = [[], []];
  for (const redirect of redirects) {
    const written = faultOf(redirect) ?? dialect.write(redirect);
    if (Array.isArray(written)) rules.push(written.join('\n'));
    // The reason comes last: to Apache, an address's final backslash would continue the comment.
    else omissions.push(`# Left out: ${inComment(redirect.from)} to ${inComment(redirect.to)}: ${written.leftOut}.`);
    await pace();
  }
  const tally = `Redirects from pageprint: ${rules.length} written, ${omissions.length} left out.`;
  const head = [tally, ...(redirects.length === 0 ? [NONE_ADVISED] : []), ...dialect.instructions].map(
    (line) => `# ${line}`,
  );
  const parts = [head, omissions, lengthened.map(reminderOf), rules.length > 0 ? dialect.preamble : [], rules].filter(
    ({ length }) => length > 0,
  );
  return `${parts.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

const reminderOf = ({ from, to }: Redirect): string =>
  `# Point your own redirect of ${inComment(from)} at ${inComment(to)} to save a second hop.`;

function faultOf({ from, to }: Redirect): Written | undefined {
  if (!ORDINARY_URL.test(from) || !ORDINARY_URL.test(to)) return { leftOut: 'a host is not a valid name' };
  return asRequested(from) === asRequested(to) ? { leftOut: 'the two differ only in a default port' } : undefined;
}

const inComment = (url: string): string =>
  url.length > LONGEST_IN_COMMENT ? `${url.slice(0, LONGEST_IN_COMMENT)}...` : url;
