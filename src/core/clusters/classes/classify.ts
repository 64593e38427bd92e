// What one page is to another that it duplicates. Alike text is a fact, and does not make them the same page.
import { hostOf } from '../../../util/url.js';
import type { Alternate } from '../../extract/indexing/indexing.js';
import { isDownload } from '../../extract/markup.js';
import { ENOUGH_WORDS } from '../../match/verdict.js';
import { isNamedInAddress } from '../../pages/headings.js';
import { isPersonalPage, looksLikeList, looksLikeProduct } from '../../template/site.js';
import { showsPost, type PrimaryCandidate } from '../primary.js';
import { editionOf, languageFit, type Edition } from './edition.js';
import { titleWordsOf, without } from './heading.js';
import { hasUrl, type Mirrors } from './mirrors.js';
import { arePagesOfList } from './pagination.js';
import { isStagingOf, ownerOf, releaseOf, rootsOf, tailOf, unfitnessOf } from './roots.js';
import { spellingCause, spellingKey } from './spelling.js';
import { subjectOf, type Named, type SubjectRelation } from './subject.js';
import { choosingParameters, isForPrint, isPartView, isPrintView, viewKey } from './views.js';

type MirrorCause = 'staging' | 'backup' | 'untranslated' | 'release' | 'host' | 'folder';

/** The class of two pages, and the evidence that decided it. */
export type Classification =
  /** One page at several spellings of an address. */
  | { class: 'spelling'; cause: 'slash' | 'case' | 'scheme' | 'host' }
  /** One subject at several addresses. With `isSamePage`, a visitor would miss nothing at the other. */
  | { class: 'copy'; cause: 'parameters' | 'print' | 'download' | 'variant' | 'copy'; isSamePage: boolean }
  /** The same, on someone else's site. */
  | { class: 'syndicated'; cause: 'syndication' }
  /** A page of a host or a folder that repeats another. */
  | { class: 'mirror'; cause: MirrorCause }
  /** Editions for languages or regions. */
  | { class: 'edition'; cause: 'declared' | 'missing' }
  /** Pages of a numbered list. */
  | { class: 'numbered'; cause?: undefined }
  /** One wording for different subjects: a few pages, or so many that they are a pattern. */
  | { class: 'sister' | 'pattern'; cause?: undefined }
  /** They share text, and nothing shows that they are one page or on different subjects. */
  | { class: 'overlap'; cause: 'copy' | 'list' | 'pagination'; mayDiffer?: boolean };

export interface Member extends PrimaryCandidate, Named {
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

const NOTICE_WORDS = 50;

/** A manual has a page for the class Request, and another for the function request. */
const ALIKE_IN_ANY_CASE = 0.9;

/** Whether all that is known of two pages is that their text is alike. */
export const isOnlyAlike = ({ class: kind, cause }: Classification): boolean => kind === 'overlap' && cause === 'copy';

/** Parameters that do something, or that show a visitor what a crawler does not see. */
const ACTION =
  /^[^=]*(?:cart|basket|add|remove|action|currency|wishlist|compare|coupon|code|key|token|nonce|preview|log)/i;

const OVERLAP = { class: 'overlap', cause: 'copy' } as const;

interface Evidence {
  similarity: number;
  /** Whether that is enough for a duplicate. Under another method than `passages` it need not be. */
  sharesText: boolean;
  mirrors: Mirrors;
}

/** The first class that fits, from what the site states to what must be inferred. */
export async function classify(page: Member, kept: Member, evidence: Evidence): Promise<Classification> {
  const { similarity, sharesText, mirrors } = evidence;
  if (!sharesText) return OVERLAP;
  if (!hasUrl(page) || !hasUrl(kept)) return (await subjectOf(page, kept)) === 'other' ? { class: 'sister' } : OVERLAP;
  if (isStagingOf(page.url, kept.url)) return { class: 'mirror', cause: 'staging' };
  if (areDeclared(page, kept) || areDeclared(kept, page)) return { class: 'edition', cause: 'declared' };
  const spelled = spellingCause(page.url, kept.url);
  if (spelled !== undefined && (spelled !== 'case' || similarity >= ALIKE_IN_ANY_CASE) && isOneHeading(page, kept))
    return { class: 'spelling', cause: spelled };
  if (arePagesOfList(page, kept))
    return (await showSameItems(page, kept)) ? { class: 'overlap', cause: 'pagination' } : { class: 'numbered' };
  const subject = await subjectOf(page, kept);
  // A site that was renamed differs from its old self in its name.
  const isRenamed = ownerOf(page.url) !== ownerOf(kept.url) && page.heading.length > 0 && isOneHeading(page, kept);
  const mirrored = mirrorCause(page, kept, isRenamed ? 'same' : subject, mirrors);
  return (
    asEditions(page, kept, subject, similarity) ??
    (subject === 'other' ? undefined : (asDownload(page, kept) ?? asViews(page.url, kept.url))) ??
    (mirrored && { class: 'mirror', cause: mirrored }) ??
    bySubject(page, kept, subject, similarity)
  );
}

const names = ({ alternates }: Member, { url }: Member): boolean => alternates.some((one) => one.url === url);

/** A copy repeats its original's tags, which name the original and not the copy. */
const areDeclared = (a: Member, b: Member): boolean => names(a, b) && (names(a, a) || !names(b, b));

const isOneHeading = ({ heading: a }: Member, { heading: b }: Member): boolean =>
  a.length === 0 || b.length === 0 || a.join() === b.join();

const haveOneTitle = (a: Member, b: Member): boolean =>
  isOneHeading(a, b) && titleWordsOf(a).join() === titleWordsOf(b).join();

/** The items of a list may be no part of its main text, but they are among its links. */
async function showSameItems(a: Addressed, b: Addressed): Promise<boolean> {
  if (a.digest !== b.digest) return false;
  const known = new Set(await b.links());
  return (await a.links()).every(
    (url) => known.has(url) || viewKey(url) === viewKey(b.url) || arePagesOfList({ url, markup: {} }, a),
  );
}

function asEditions(
  page: Addressed,
  kept: Addressed,
  subject: SubjectRelation,
  similarity: number,
): Classification | undefined {
  const [own, other] = [editionOf(page.url), editionOf(kept.url)];
  // `/en/a` is only another address for an `/a` in English.
  const telling = ({ codes }: Edition): string =>
    codes.filter((code) => code !== page.lang || code !== kept.lang).join();
  if (telling(own) === telling(other) || ownerOf(page.url) !== ownerOf(kept.url)) return undefined;
  // Under two codes, a page may have a name in each edition's own words.
  if (own.key !== other.key && (subject === 'other' || own.codes.length === 0 || other.codes.length === 0))
    return undefined;
  // Two letters or a country may as well be what the pages are about, unless the page to keep is filed under its language.
  const mayBeName = other.codes.some((code) => !/^[a-z]{2}[-_]/.test(code)) && other.language !== kept.lang;
  if (mayBeName && (subject === 'other' || subject === 'unknown')) return undefined;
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

/** Its cover, its contents and its own title make a page's PDF less alike than other copies are. */
const asDownload = (page: Addressed, kept: Addressed): Classification | undefined =>
  isDownload(page) && !isDownload(kept) && ownerOf(page.url) === ownerOf(kept.url)
    ? { class: 'copy', cause: 'download', isSamePage: false }
    : undefined;

function asViews(url: string, kept: string): Classification | undefined {
  if (choosingParameters(url).join() !== choosingParameters(kept).join()) return undefined;
  if (isPrintView(url, kept)) return { class: 'copy', cause: 'print', isSamePage: true };
  return differInParameters(url, kept) ? { class: 'copy', cause: 'parameters', isSamePage: true } : undefined;
}

const differInParameters = (a: string, b: string): boolean =>
  spellingKey(a) === spellingKey(b) && spellingCause(a, b) === undefined;

function mirrorCause(
  page: Addressed,
  kept: Addressed,
  subject: SubjectRelation,
  mirrors: Mirrors,
): MirrorCause | undefined {
  if (subject === 'other') return undefined;
  const roots = rootsOf(page.url, kept.url);
  const isSame = subject === 'same' && roots !== undefined;
  if (isSame && releaseOf(roots[0]) !== releaseOf(roots[1]) && !looksLikeProduct(page.url)) return 'release';
  // Who pins a page asks for its copies to be redirected.
  if (kept.pin !== null) return undefined;
  const unfit = mirrors.unfitRootOf(page.url);
  if (unfit !== undefined && unfitnessOf(kept.url) === undefined && ownerOf(page.url) === ownerOf(kept.url))
    return unfitnessOf(unfit);
  if (!isSame || mirrors.compare(page.url, kept.url) === undefined) return undefined;
  return hostOf(page.url) === hostOf(kept.url) ? 'folder' : 'host';
}

/** A few lines under a headline that the address knows nothing of may stand in for any page, in words that we do not know. */
const isNotice = (page: Member): boolean =>
  page.words <= NOTICE_WORDS && page.headline !== null && !isNamedInAddress(page);

async function bySubject(
  page: Addressed,
  kept: Addressed,
  subject: SubjectRelation,
  similarity: number,
): Promise<Classification> {
  const isCopy = similarity >= LITTLE_OWN && Math.min(page.words, kept.words) >= ENOUGH_WORDS;
  if (showsPost(page, kept)) return { class: 'overlap', cause: 'list' };
  // Another site gives a text a headline of its own, but has no sister pages of ours.
  if (ownerOf(page.url) !== ownerOf(kept.url))
    return isCopy && subject !== 'other' ? { class: 'syndicated', cause: 'syndication' } : OVERLAP;
  if (subject === 'other' || [page.url, kept.url].some(isPersonalPage)) return { class: 'sister' };
  // Two tables of contents or two categories may list the same pages.
  if (subject !== 'same' && (await page.isIndex()) && (await kept.isIndex())) return { class: 'sister' };
  if (isNotice(page) && isNotice(kept) && tailOf(page.url) !== tailOf(kept.url)) return OVERLAP;
  if (subject === 'variant') return { class: 'copy', cause: 'variant', isSamePage: false };
  // Print views may have a folder or a script of their own, and add a note to the page's heading.
  const isPrinted = isForPrint(page.url) && !isForPrint(kept.url) && without(kept.heading, page.heading).length === 0;
  if ((subject === 'unknown' && !isPrinted) || !isCopy) return { ...OVERLAP, mayDiffer: subject !== 'same' };
  // A list shows other items next week.
  const isNeeded = isPartView(page.url) || looksLikeList(page.url);
  if (!differInParameters(page.url, kept.url))
    return {
      class: 'copy',
      cause: isPrinted ? 'print' : 'copy',
      isSamePage: !isNeeded && page.digest === kept.digest && haveOneTitle(page, kept),
    };
  const acts = isPartView(page.url) || choosingParameters(page.url).some((parameter) => ACTION.test(parameter));
  const isSamePage = !acts && choosingParameters(kept.url).length === 0 && (await showSameItems(page, kept));
  return { class: 'copy', cause: 'parameters', isSamePage };
}
