// The service's answers, as what an editor is told.
import type { Notice } from './notice.js';
import type { Settings } from './options.js';
import type { Answer } from './service.js';

const ALLOWED: Notice = { decision: 'allow', message: null, sources: [] };
const GRAVEST_FIRST = ['block', 'unchecked', 'warn'];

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

function noticeOfMatches(settings: Settings, answer: Answer, { ownIds, isLive, otherLocale }: Circumstances): Notice {
  const { decision, message, sources, matches } = answer;
  const isOwn = (page: { collection: string; id: string }): boolean =>
    page.collection === settings.collection && ownIds.includes(page.id);
  // A translation often starts as a copy of another locale.
  if (decision === 'allow' || (matches.length > 0 && matches.every(isOwn))) return ALLOWED;
  const duplicates = matches.filter(({ duplicate }) => duplicate);
  const isHarmless = isLive || (duplicates.length > 0 && duplicates.every(isOwn));
  const addresses = sources.flatMap(({ url }) => (url === null || message.includes(url) ? [] : [url]));
  const lead = otherLocale !== undefined && sources.length > 0 ? `In the locale "${otherLocale}": ` : '';
  return { decision: isHarmless ? 'warn' : decision, message: [lead + message, ...addresses].join('\n'), sources };
}

export const noticesOf = (settings: Settings, answer: Answer, circumstances: Circumstances): Notice[] => [
  noticeOfMatches(settings, answer, circumstances),
  ...(answer.isWithoutSisters ? [WITHOUT_SISTERS] : []),
];
