// Pages that stand in for the page that was asked for.
import { isDownload, type Markup } from '../extract/markup.js';
import { ABSENCE, CHALLENGE, MAINTENANCE, OUTAGE, SIGN_IN } from '../text/notices.js';
import { announces, isNamedInAddress, type Headed } from './headings.js';

export type Placeholder = 'login' | 'challenge' | 'maintenance' | 'shell';

/** Without a password field, a page that is headed "Sign in" and has more words than this may explain how to. */
const MOST_PROMPT_WORDS = 60;

/** A shell with a heading has no more words than this. With more, the script fills only a part of the page. */
const MOST_HEADED_SHELL_WORDS = 15;

export function placeholderOf(page: Headed & { markup: Markup }): Placeholder | undefined {
  if (isDownload(page)) return undefined;
  const { markup, headline, words } = page;
  if (markup.challenge || announces(page, CHALLENGE)) return 'challenge';
  // A page with a subject of its own may only carry a notice of maintenance.
  const isAway = markup.maintenance && (headline === null || announces(page, MAINTENANCE) || announces(page, ABSENCE));
  if ((isAway && !isNamedInAddress(page)) || announces(page, OUTAGE)) return 'maintenance';
  if (markup.password || markup.wall || (words <= MOST_PROMPT_WORDS && announces(page, SIGN_IN))) return 'login';
  return markup.mount && (headline === null || words <= MOST_HEADED_SHELL_WORDS) ? 'shell' : undefined;
}
