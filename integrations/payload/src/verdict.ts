// The service's answers, as what an editor is told.
import type { Notice } from './notice.js';
import type { Settings } from './options.js';
import type { Answer } from './service.js';

const ALLOWED: Notice = { decision: 'allow', message: null, sources: [] };
const GRAVEST_FIRST = ['block', 'unchecked', 'warn'];
/** The message is also a toast. */
const MOST_REWORDED = 2;

const WITHOUT_SISTERS: Notice = {
  decision: 'warn',
  message: "This could not be checked against the sister sites: the server's log has the cause.",
  sources: [],
};

/** One notice for several, with the gravest decision among them. */
export function combined(notices: Notice[]): Notice {
  const told = GRAVEST_FIRST.flatMap((decision) => notices.filter((notice) => notice.decision === decision));
  if (told.length === 0) return ALLOWED;
  const message = [...new Set(told.map((notice) => notice.message))].join('\n');
  return { decision: told[0].decision, message, sources: told.flatMap(({ sources }) => sources) };
}

interface Circumstances {
  /** The ids of the document's pages, in every locale. */
  ownIds: string[];
  /** Refusing a text that readers already see would protect nothing. */
  isLive: boolean;
  /** The page's, if it is not the one that the editor has open. */
  otherLocale: string | undefined;
}

/** Of the sources alone: `rewrites` also has pages that do not count, such as a later rewrite of this one. */
const rewordedIn = ({ rewrites = [], sources }: Answer): string[] =>
  rewrites
    .flatMap(({ collection, id, passages }) =>
      sources.some((one) => one.collection === collection && one.id === id) ? passages : [],
    )
    .filter(({ matchExcerpt }) => matchExcerpt !== undefined)
    .slice(0, MOST_REWORDED)
    .map(({ excerpt, matchExcerpt }) => `“${excerpt}” says the same as “${matchExcerpt}”`);

function noticeOfMatches(settings: Settings, answer: Answer, { ownIds, isLive, otherLocale }: Circumstances): Notice {
  const { decision, message, sources, matches, rewrites, rewritesGap } = answer;
  const isOwn = (page: { collection: string; id: string }): boolean =>
    page.collection === settings.collection && ownIds.includes(page.id);
  // A translation often starts as a copy of another locale.
  const isAllOwn = matches.length > 0 && [...matches, ...sources].every(isOwn);
  const lacksRewrites = rewrites === undefined && rewritesGap !== undefined;
  if (decision === 'allow' || (isAllOwn && !lacksRewrites)) return ALLOWED;
  const duplicates = matches.filter(({ duplicate }) => duplicate);
  const isHarmless = isLive || isAllOwn || (duplicates.length > 0 && duplicates.every(isOwn));
  const addresses = sources.flatMap(({ url }) => (url === null || message.includes(url) ? [] : [url]));
  const lead = otherLocale !== undefined && sources.length > 0 ? `In the locale "${otherLocale}": ` : '';
  const lines = [lead + message, ...addresses, ...rewordedIn(answer)];
  return { decision: isHarmless ? 'warn' : decision, message: lines.join('\n'), sources };
}

export const noticesOf = (settings: Settings, answer: Answer, circumstances: Circumstances): Notice[] => [
  noticeOfMatches(settings, answer, circumstances),
  ...(answer.isWithoutSisters ? [WITHOUT_SISTERS] : []),
];
