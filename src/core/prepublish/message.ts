// What an editor is told of a draft.
import { collapseWhitespace, firstCharacters } from '../../util/strings.js';
import type { DraftFigures } from './policy.js';

const MOST_NAMED = 5;
const LONGEST_NAME = 200;

export interface DraftSource {
  collection: string;
  id: string;
  url: string | null;
  title: string | null;
  share: number;
}

/** The largest share first. A page that several collections hold is one source. */
export function sourcesAmong(matches: (Omit<DraftSource, 'share'> & { coverage: number })[]): DraftSource[] {
  const sources = new Map<string, DraftSource>();
  for (const { collection, id, url, title, coverage } of matches.toSorted((a, b) => b.coverage - a.coverage)) {
    const page = url ?? `${collection} ${id}`;
    if (!sources.has(page)) sources.set(page, { collection, id, url, title, share: coverage });
  }
  return [...sources.values()];
}

interface Grounds extends DraftFigures {
  sources: DraftSource[];
  /** The draft's own address. */
  url: string | null;
  /** Whether the sources share text with the published version already. */
  isEdit: boolean;
  /** Whether they were all published after it. */
  isFirst: boolean;
}

const TOO_SHORT = 'This is too short to compare with other pages.';

const WITHOUT_SOURCES: Record<DraftFigures['template'], string> = {
  none: 'No other page has this text.',
  some: 'No other page has this text, apart from what the site repeats on many pages.',
  most: 'Most of this is text that the site repeats on many pages. No other page has the rest.',
  nearlyAll: 'Nearly all of this is text that the site repeats on many pages.',
};

export function messageFor({ verdict, originality, template, sources, url, isEdit, isFirst }: Grounds): string {
  if (sources.length === 0) return verdict === 'thin' ? TOO_SHORT : WITHOUT_SOURCES[template];
  const named = sources.slice(0, MOST_NAMED);
  const names = named.map((source) => nameOf(source, url));
  const more = sources.length - named.length;
  const rest = more === 0 ? [] : [`${more} more ${more === 1 ? 'page' : 'pages'}`];
  const shares = named.map(({ share }, i) => `${percent(share)} on ${names[i]}`);
  if (isEdit)
    return `This edit copies nothing new. The published version already shares text: ${inWords([...shares, ...rest])}.`;
  if (isFirst) return `This was published first. Later pages have its text: ${inWords([...shares, ...rest])}.`;
  // By a method other than passages, duplicates need share no passage.
  if (named[0].share === 0)
    return `This is a duplicate of ${inWords([...names, ...rest])}, although no passage is the same.`;
  const lead = verdict === 'duplicate' ? 'This is a duplicate. ' : '';
  if (sources.length === 1) return `${lead}${percent(named[0].share)} of this is already on ${names[0]}.`;
  const all = percent(Math.max(1 - originality, named[0].share));
  return `${lead}${all} of this is already on other pages: ${inWords([...shares, ...rest])}.`;
}

export function rewriteMessage(
  { sources, url, isFirst }: Pick<Grounds, 'sources' | 'url' | 'isFirst'>,
  isTranslated: boolean,
): string {
  const named = sources
    .slice(0, MOST_NAMED)
    .map((source) => `${percent(source.share)} says what ${nameOf(source, url)} says`);
  if (isFirst) return `This was published first. Later pages reword it: ${inWords(named)}.`;
  return `This reads as a ${isTranslated ? 'translation' : 'rewrite'}: ${inWords(named)}.`;
}

/** Only all is 100%, and only nothing is 0%. */
function percent(share: number): string {
  const whole = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, whole)) : whole}%`;
}

const inWords = (items: string[]): string =>
  items.length === 1 ? items[0] : `${items.slice(0, -1).join(', ')} and ${items[items.length - 1]}`;

/** A page of the draft's own site goes by its path. */
function nameOf({ id, url, title }: DraftSource, ownUrl: string | null): string {
  if (url === null) return `"${shortened(title || id)}"`;
  const { origin } = new URL(url);
  const path = url.slice(origin.length);
  const isOwnSite = ownUrl !== null && new URL(ownUrl).origin === origin;
  if (isOwnSite && path === '/') return 'the home page';
  return shortened((isOwnSite ? '' : origin) + readable(path));
}

/** Letters of other scripts as they are written. Escapes of ASCII, spaces and invisible characters stay. */
function readable(path: string): string {
  return path.replace(/(?:%[89A-F][0-9A-F])+/g, (escapes) => {
    const text = Buffer.from(escapes.replaceAll('%', ''), 'hex').toString();
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) ? text : escapes;
  });
}

function shortened(name: string): string {
  const line = collapseWhitespace(name.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' '));
  return line.length <= LONGEST_NAME ? line : `${firstCharacters(line, LONGEST_NAME)}…`;
}
