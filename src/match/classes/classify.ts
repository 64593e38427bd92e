// What one page is to another that it duplicates. Alike text is a fact, and does not make them the same page.
import type { Alternate } from '../../extract/indexing.js';
import { pathAndQueryOf } from '../../text/url.js';
import { showsPost, type Contender } from '../primary.js';
import { isPersonalPage } from '../site.js';
import { ENOUGH_WORDS } from '../verdict.js';
import { editionOf, languageFit, type Edition } from './edition.js';
import { hasUrl, type Mirrors } from './mirrors.js';
import { arePagesOfList, type Paged } from './pagination.js';
import { isStagingHost, ownerOf, releaseOf, rootsOf, unfitnessOf } from './roots.js';
import { spellingCause, spellingKey } from './spelling.js';
import { subjectOf, type Named, type Subject } from './subject.js';
import { choosingParameters, isPrintView } from './views.js';

/** The class of two pages, and the evidence that decided it. */
export type Classification =
  /** One page at several spellings of an address. */
  | { class: 'spelling'; cause: 'slash' | 'case' | 'scheme' | 'host' }
  /** One subject at several addresses. */
  | { class: 'copy'; cause: 'parameters' | 'print' | 'variant' | 'copy' }
  /** The same, on someone else's site. */
  | { class: 'syndicated'; cause: 'syndication' }
  /** A page of a host or a folder that repeats another. */
  | { class: 'mirror'; cause: 'staging' | 'backup' | 'untranslated' | 'release' | 'host' | 'folder' }
  /** Editions for languages or regions. */
  | { class: 'edition'; cause: 'declared' | 'missing' }
  /** Pages of a numbered list. */
  | { class: 'numbered'; cause?: undefined }
  /** One wording for different subjects: a few pages, or so many that they are a pattern. */
  | { class: 'sister' | 'pattern'; cause?: undefined }
  /** They share text, and nothing shows that they are one page or on different subjects. */
  | { class: 'overlap'; cause: 'copy' | 'list' | 'pagination' };

export interface Member extends Contender, Named, Paged {
  words: number;
  /** Also those that search engines ignore: they show what was meant. */
  alternates: Alternate[];
  links: () => Promise<string[]>;
  /** Whether most of its text is in links. */
  isIndex: () => Promise<boolean>;
}

type Addressed = Member & { url: string };

/** From this similarity, neither page has much of its own. */
const LITTLE_OWN = 0.8;

/** A manual has a page for the class Request, and another for the function request. */
const ALIKE_IN_ANY_CASE = 0.9;

/** Whether all that is known of two pages is that their text is alike. */
export const isOnlyAlike = ({ class: kind, cause }: Classification): boolean => kind === 'overlap' && cause === 'copy';

const OVERLAP = { class: 'overlap', cause: 'copy' } as const;

export interface Evidence {
  similarity: number;
  /** Whether that is enough for a duplicate. Under another method than `passages` it need not be. */
  sharesText: boolean;
  mirrors: Mirrors;
}

/** The first class that fits, from what the site states to what must be inferred. */
export async function classify(page: Member, kept: Member, evidence: Evidence): Promise<Classification> {
  const { similarity, sharesText } = evidence;
  if (!sharesText) return OVERLAP;
  if (!hasUrl(page) || !hasUrl(kept)) return (await subjectOf(page, kept)) === 'other' ? { class: 'sister' } : OVERLAP;
  if (areDeclared(page, kept) || areDeclared(kept, page)) return { class: 'edition', cause: 'declared' };
  const spelled = spellingCause(page.url, kept.url);
  if (spelled !== undefined && (spelled !== 'case' || similarity >= ALIKE_IN_ANY_CASE) && isOneHeading(page, kept))
    return { class: 'spelling', cause: spelled };
  if (isStagingOf(page.url, kept.url)) return { class: 'mirror', cause: 'staging' };
  if (arePagesOfList(page, kept))
    return (await showSameItems(page, kept)) ? { class: 'overlap', cause: 'pagination' } : { class: 'numbered' };
  const edition = await asEditions(page, kept, similarity);
  if (edition !== undefined) return edition;
  const subject = await subjectOf(page, kept);
  return (subject === 'other' ? undefined : asViews(page.url, kept.url)) ?? bySubject(page, kept, subject, evidence);
}

const names = ({ alternates }: Member, { url }: Member): boolean => alternates.some((one) => one.url === url);

/** A copy repeats its original's tags, which name the original and not the copy. */
const areDeclared = (a: Member, b: Member): boolean => names(a, b) && (names(a, a) || !names(b, b));

const isOneHeading = ({ heading: a }: Member, { heading: b }: Member): boolean =>
  a.length === 0 || b.length === 0 || a.join() === b.join();

const isStagingOf = (url: string, live: string): boolean =>
  isStagingHost(url) &&
  !isStagingHost(live) &&
  (ownerOf(url) === ownerOf(live) || pathAndQueryOf(url) === pathAndQueryOf(live));

/** The items of a list may be no part of its main text, but they are among its links. */
async function showSameItems(a: Addressed, b: Addressed): Promise<boolean> {
  if (a.digest !== b.digest) return false;
  const known = new Set(await b.links());
  return (await a.links()).every((url) => known.has(url) || url === b.url || arePagesOfList({ url, markup: {} }, a));
}

async function asEditions(page: Addressed, kept: Addressed, similarity: number): Promise<Classification | undefined> {
  const [own, other] = [editionOf(page.url), editionOf(kept.url)];
  // `/en/a` is only another address for an `/a` in English.
  const telling = ({ codes }: Edition): string =>
    codes.filter((code) => code !== page.lang || code !== kept.lang).join();
  if (own.key !== other.key || telling(own) === telling(other)) return undefined;
  // Two letters may as well name a state or a department, unless the page to keep is filed under its language.
  const mayBeNames = [own, other].every(({ codes }) => codes.at(-1)?.length === 2) && other.language !== kept.lang;
  if (mayBeNames && (await subjectOf(page, kept)) === 'other') return undefined;
  const fit = languageFit(own, page.lang);
  // Beside `/en/`, which is no country, `/sv/` is Swedish and not El Salvador.
  const isForeign =
    fit === 'foreign' ||
    (fit === 'unknown' && own.language !== undefined && other.language !== undefined && other.region === undefined);
  // A translation that keeps its listings and tables is less alike than this.
  return isForeign && similarity >= LITTLE_OWN
    ? { class: 'mirror', cause: 'untranslated' }
    : { class: 'edition', cause: 'missing' };
}

function asViews(url: string, kept: string): Classification | undefined {
  if (choosingParameters(url).join() !== choosingParameters(kept).join()) return undefined;
  if (isPrintView(url, kept)) return { class: 'copy', cause: 'print' };
  return spellingKey(url) === spellingKey(kept) && spellingCause(url, kept) === undefined
    ? { class: 'copy', cause: 'parameters' }
    : undefined;
}

async function bySubject(
  page: Addressed,
  kept: Addressed,
  subject: Subject,
  { similarity, mirrors }: Evidence,
): Promise<Classification> {
  const isCopy = similarity >= LITTLE_OWN && Math.min(page.words, kept.words) >= ENOUGH_WORDS;
  if (showsPost(page, kept)) return { class: 'overlap', cause: 'list' };
  if (subject === 'same' && kept.pin === null && mirrors.compare(page.url, kept.url) !== undefined)
    return { class: 'mirror', cause: mirrorCause(page.url, kept.url) };
  // Another site gives a text a headline of its own, but has no sister pages of ours.
  if (ownerOf(page.url) !== ownerOf(kept.url))
    return isCopy && subject !== 'other' ? { class: 'syndicated', cause: 'syndication' } : OVERLAP;
  // Two tables of contents or two categories may list the same pages.
  if (subject === 'other' || (subject !== 'same' && (await page.isIndex()) && (await kept.isIndex())))
    return { class: 'sister' };
  if ([page.url, kept.url].some(isPersonalPage)) return { class: 'sister' };
  if (subject === 'variant') return { class: 'copy', cause: 'variant' };
  if (subject === 'unknown' || !isCopy) return OVERLAP;
  const hasParameters =
    spellingKey(page.url) === spellingKey(kept.url) && spellingCause(page.url, kept.url) === undefined;
  return { class: 'copy', cause: hasParameters ? 'parameters' : 'copy' };
}

function mirrorCause(url: string, kept: string): 'staging' | 'backup' | 'release' | 'host' | 'folder' {
  const [root, original] = rootsOf(url, kept) ?? [url, kept];
  const unfitness = unfitnessOf(root);
  if (unfitness !== undefined && unfitness !== unfitnessOf(original)) return unfitness;
  if (releaseOf(root) !== releaseOf(original)) return 'release';
  return new URL(root).host === new URL(original).host ? 'folder' : 'host';
}
