// Which repeated text is a site's template, and which is what its pages are about. Counting pages cannot tell: five
// products share their terms just as five copies share their article. So a sentence is template when five of the
// pages that have it are on different subjects. A copy is on no new subject, and so can hide nothing.
import { intersection } from '../../util/lists.js';
import { once } from '../../util/once.js';
import { cover, type Cover } from '../align/align.js';
import type { TextView } from '../align/view.js';
import { md5 } from '../fingerprint/md5.js';
import { keyedStretches, type Sentence } from '../fingerprint/sentences.js';
import { flagsOf, wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import { differingBits, readSketch } from '../fingerprint/vocabulary-sketch.js';
import { labelsOf, type Labelled, type Labels } from './labels.js';
import { editionless, looksLikeList, looksLikeProduct } from './site.js';
import { smallPrintIn, wordingOf, type PageText, type SmallPrint } from './wording.js';

/** A sentence is template once it is on this many pages of one site that are on different subjects. */
export const TEMPLATE_PAGES = 5;

/** A page is more than its template, and differs from another page, from this many words. */
export const OWN_WORDS = 30;

/** What is known of a page without reading its text. */
export interface Profile {
  key: number;
  digest: string;
  /** Its place in a sample. It is equal for pages that the rule cannot tell apart, and copies are neighbours by it. */
  rank: string;
  vocabulary: Uint8Array;
  /** Worked out on demand, as a sample may be drawn from a million pages. */
  labels: () => Labels;
  address: () => { editionless: string; isList: boolean; isProduct: boolean } | undefined;
}

export function profileOf(page: Labelled & { key: number; digest: string; vocabulary: string }): Profile {
  const { key, url, digest, title, headline } = page;
  const names = [headline, title].flatMap((name) => name?.replace(/[\p{Nd}.,]/gu, '') ?? []);
  return {
    key,
    digest,
    rank: md5(names.at(0) ?? '').slice(0, 8) + md5(JSON.stringify([digest, url, title === null, names])),
    vocabulary: readSketch(page.vocabulary),
    labels: once(() => labelsOf({ url, title, headline })),
    address: once(() =>
      url === null
        ? undefined
        : { editionless: editionless(url), isList: looksLikeList(url), isProduct: looksLikeProduct(url) },
    ),
  };
}

const byRank = (a: Profile, b: Profile): number => Number(a.rank > b.rank) - Number(a.rank < b.rank);

// The sample of a sentence's pages.

const SAMPLE_PAGES = 32;
const MOST_WITH_ONE_HEADING = 8;

/** Texts whose sketches differ in no more bits differ in about as many words. */
const BITS_OF_NEAR_COPY = 18;

/**
 * The pages by which a sentence is judged, in order of rank. They depend on no order of arrival, and a thousand
 * variants of one product leave room for the others.
 */
export function sampleOf(pages: Profile[]): Profile[] {
  const sample: Profile[] = [];
  for (const page of pages.toSorted(byRank)) if (hasRoom(sample, page)) sample.push(page);
  return sample;
}

/** Whether a sample of this size, with this last page, has no place for a page. The others need not be read then. */
export const isBeyondSample = (page: Profile, size: number, last: Profile): boolean =>
  size === SAMPLE_PAGES && last.rank <= page.rank;

/** The sample with one more page, or undefined if that displaces another and all the pages must be gone through. */
export function sampleWith(sample: Profile[], page: Profile): Profile[] | undefined {
  const before = sample.filter(({ rank }) => rank <= page.rank);
  if (!hasRoom(before, page)) return sample;
  const after = sample.slice(before.length);
  if (!after.some((other) => isNearCopy(page, other) || haveAlikeHeadings(page, other)))
    return [...before, page, ...after].slice(0, SAMPLE_PAGES);
  const next = sampleOf([...sample, page]);
  const kept = next.filter((one) => one !== page);
  const isWhole = next.length === SAMPLE_PAGES || kept.length === sample.length;
  return isWhole && kept.every((one, i) => one === sample[i]) ? next : undefined;
}

const isNearCopy = (a: Profile, b: Profile): boolean => differingBits(a.vocabulary, b.vocabulary) <= BITS_OF_NEAR_COPY;

const haveAlikeHeadings = (a: Profile, b: Profile): boolean =>
  likenessOf(headingOf(a.labels()), headingOf(b.labels())) >= 1 / 2;

const hasRoom = (sample: Profile[], page: Profile): boolean =>
  sample.length < SAMPLE_PAGES &&
  !sample.some((other) => isNearCopy(other, page)) &&
  (sample.length < MOST_WITH_ONE_HEADING ||
    sample.filter((other) => haveAlikeHeadings(other, page)).length < MOST_WITH_ONE_HEADING);

/**
 * Whether `count` of the pages are all on different subjects, one of them among the `first`. The search is exhaustive,
 * so no other order gives another answer.
 */
export async function haveSubjects(
  pages: Profile[],
  differ: (a: Profile, b: Profile) => Promise<boolean>,
  count = TEMPLATE_PAGES,
  first = pages.length,
): Promise<boolean> {
  if (count <= 1) return pages.length >= count;
  for (let i = 0; i < first && i + count <= pages.length; i += 1) {
    const others: Profile[] = [];
    for (const other of pages.slice(i + 1)) if (await differ(pages[i], other)) others.push(other);
    if (await haveSubjects(others, differ, count - 1)) return true;
  }
  return false;
}

// Whether two pages are on different subjects.

/** Pages of this many words that share so small a part of their shingles need no alignment. */
const LONG_PAGE = 300;
const FEW_SHINGLES = 0.15;

/** Two lists of a blog may each show a post in full. Only if they share this much is that a template. */
const SHARE_OF_SIMILAR_LISTS = 0.6;

/** Two pages that share no more of their words have little else in common; and no duplicates, up to the second share. */
const SMALL_SHARE = 1 / 4;
const LESSER_SHARE = 0.55;

/** Where the shared text is most of two pages, no one signal is worth this much. */
const ENOUGH_EVIDENCE = 2;

/** In words: the opening that is added to a copy is mostly under the first length, and seldom reaches the second. */
export const PARAGRAPH = 50;
const LONG_OWN_TEXT = 100;

/** An address often has only what tells a page from its sisters, such as a town. */
const LABEL_WEIGHTS = [1, 1, 1 / 2];

/** A page in editions for five languages or releases may differ in many words, and still is one page. */
export const areEditions = (a: Profile, b: Profile): boolean =>
  a.address() !== undefined && a.address()?.editionless === b.address()?.editionless;

/** Edits inside a shared passage add nothing, however many they are: a doorway page may name its town fifty times. */
export const addsText = ({ words }: TextView, { spans }: Cover): boolean =>
  spans.reduce((left, { start, end }) => left - wordsWorth(words, start, end), wordsWorth(words)) >= OWN_WORDS;

/** Whether what two pages share is small print, and not what they are about. */
export function differInSubject(one: Profile & PageText, other: Profile & PageText): boolean {
  const isShorter = (one.all.words.length - other.all.words.length || byRank(one, other)) < 0;
  const [a, b] = isShorter ? [one, other] : [other, one];
  const areLists = a.address()?.isList === true && b.address()?.isList === true;
  const { words, shingles } = a.all;
  if (words.length >= LONG_PAGE && intersection(shingles, b.all.shingles).length < FEW_SHINGLES * shingles.length)
    return !areLists;
  const ofA = cover(a.all.alignable, b.all.alignable);
  const share = (2 * ofA.count) / (words.length + b.all.words.length);
  if (!addsText(a.all, ofA) || (areLists && share < SHARE_OF_SIMILAR_LISTS)) return false;
  if (share <= SMALL_SHARE) return true;
  const ofB = cover(b.all.alignable, a.all.alignable);
  if (!addsText(b.all, ofB)) return false;
  const [labelsA, labelsB] = [a.labels(), b.labels()];
  const common = new Set(labelsA.flatMap((label) => [...label]).filter((term) => hasTerm(labelsB, term)));
  const sides = [sideOf(a, ofA, common), sideOf(b, ofB, common)];
  const areAlike = [0, 1].every((kind) => likenessOf(labelsA[kind], labelsB[kind]) >= 1 / 3);
  const ofTexts = sides.map((side) => kindEvidence(side) + placeEvidence(side, areAlike) + topicEvidence(side));
  return labelEvidence(sides) + meanOf(ofTexts) + (share <= LESSER_SHARE ? 3.5 : 0) >= ENOUGH_EVIDENCE;
}

/** How often each term is in the text that a page shares with others, and in the rest. */
type TermCounts = Map<number, { shared: number; own: number }>;

/** One of two pages, and what of it the other has. */
type Side = Profile & Cover & { terms: TermCounts; print: SmallPrint };

const sideOf = (page: Profile & PageText, found: Cover, common: Set<number>): Side => ({
  ...page,
  ...found,
  terms: countTerms(page, page.sentences, page.labels(), found.matched),
  print: smallPrintIn(page, found.matched, (term) => common.has(term)),
});

const hasTerm = (labels: Labels, term: number): boolean => labels.some((label) => label.has(term));

function countTerms(page: PageText, sentences: Sentence[], labels: Labels, isShared: Uint8Array): TermCounts {
  const { terms } = wordingOf(page);
  const counts: TermCounts = new Map();
  for (const { start, end } of sentences) {
    // The headline itself says nothing of where its terms are.
    if (terms.subarray(start, end).every((term) => term === 0 || hasTerm(labels, term))) continue;
    for (let i = start; i < end; i += 1) {
      if (terms[i] === 0) continue;
      const count = counts.get(terms[i]) ?? { shared: 0, own: 0 };
      count[isShared[i] === 1 ? 'shared' : 'own'] += 1;
      counts.set(terms[i], count);
    }
  }
  return counts;
}

/** From -4.5 for labels that are alike and about the shared text, to 1.75 for those that differ and are about the rest. */
function labelEvidence(sides: Side[]): number {
  // Products of one line have alike names, and their terms may name the brand.
  const doubt = 1 - meanOf(sides.map(({ print }) => print.wholeness));
  const kinds = LABEL_WEIGHTS.flatMap((weight, kind) => {
    const [a, b] = sides.map(({ labels }) => labels()[kind]);
    if (a.size === 0 || b.size === 0) return [];
    const common = [...a].filter((term) => b.has(term));
    const recurring = common.filter((term) => sides.every(({ terms }) => (terms.get(term)?.shared ?? 0) > 1));
    const size = (a.size + b.size) / 2;
    const leanings = sides.flatMap(({ labels, terms }) =>
      [...labels()[kind]].flatMap((term) => {
        const { shared = 0, own = 0 } = terms.get(term) ?? {};
        if (a.has(term) && b.has(term)) return shared > 0 ? -doubt : [];
        if (shared + own > 0) return (own - shared) / (own + shared);
        // A text that two unlike labels are about would use their terms.
        return common.length === 0 ? 0.4 : 0;
      }),
    );
    // Variants and doorway pages differ in a term or two, such as a colour or a town.
    const likeness = common.length === 0 ? 0 : within(0, 2, 3 - (size - common.length));
    const against = likeness + Math.min(1.5, (3 * recurring.length) / size);
    const evidence = (common.length < size ? 0.7 : 0) + 1.05 * meanOf(leanings) - doubt * against;
    return { weight, evidence, mayNameSite: common.length === size && recurring.length < size };
  });
  const isTelling = kinds.some(({ weight, mayNameSite }) => weight === 1 && !mayNameSite);
  const counted = kinds.filter(({ mayNameSite }) => !isTelling || !mayNameSite);
  const weights = sumOf(counted.map(({ weight }) => weight));
  return sumOf(counted.map(({ weight, evidence }) => weight * evidence)) / Math.max(1, weights);
}

/** For shared text that is all in the words of small print or under such a heading, and for a shop's section. */
const kindEvidence = ({ print, address }: Side): number =>
  print.wholeness * 1.5 * (Number(print.hasWording) + Number(print.hasHeading)) + (address()?.isProduct ? 1.25 : 0);

/** Small print follows a page's own text. A subject opens the page, or follows a short opening. */
function placeEvidence({ spans, matched, count, print }: Side, areAlike: boolean): number {
  const longest = spans.reduce((most, { start, end }) => Math.max(most, end - start), 0);
  // Under alike headings, a paragraph before longer terms may be a description. Under others it is a banner.
  const least = areAlike ? Math.min(PARAGRAPH, longest) : longest;
  const { start = 0 } = spans.find((span) => span.end - span.start >= least) ?? {};
  const before = start - sumOf([...matched.subarray(0, start)]);
  if (before >= PARAGRAPH) return before >= LONG_OWN_TEXT ? 1.5 : 0.5;
  if (areAlike && before < OWN_WORDS / 2) return -1.5 * (1 - print.wholeness);
  return matched.length - count < PARAGRAPH ? print.wholeness - 0.5 : print.wholeness / 2;
}

/** From -1 for own text that uses the shared text's terms, as an opening or a review does, to 0.5 for that with none. */
function topicEvidence({ terms }: Side): number {
  const used = [...terms.values()].filter(({ own }) => own > 0).map(({ shared }) => Number(shared > 0));
  return within(-1, 0.5, 1 - 5 * meanOf(used));
}

// A page whose subject is template on other pages.

/** By what a page that is about its template knows its copies. */
export interface Subject {
  /** The key of its headline or title, unless that may be the site's name. */
  heading?: string;
  /** The sentence that its labels are most about, if they clearly are about the template. */
  sentence?: Stretch;
  /** The terms of the label that is. */
  terms?: number[];
}

/**
 * For a page that is mostly `learned` template, whether it may be about that. So it is with the page of the shipping
 * terms, and with an article that five other pages show in full.
 */
export function subjectIn(
  page: Labelled,
  text: PageText,
  learned: Stretch[],
  isLearned: (key: number) => boolean,
): Subject | undefined {
  const [labels, { words }, { terms }] = [labelsOf(page), text.all, wordingOf(text)];
  const sought = new Set(labels.flatMap((label) => [...label]));
  const named = text.sentences.filter(({ start, end }) => terms.subarray(start, end).some((term) => sought.has(term)));
  // Only the words of its keys are sure to be on other pages: terms may name each page's product.
  const inKeys = flagsOf(
    named.flatMap((sentence) => keyedStretches(words, sentence).filter((_, i) => isLearned(sentence.keys[i]))),
    words.length,
  );
  const own = named.filter(({ keys }) => !keys.some(isLearned));
  const [counts, ownCounts] = [named, own].map((sentences) => countTerms(text, sentences, labels, inKeys));
  const uses = labels.map((label) => {
    const inRepeated = [...label].map((term) => counts.get(term)?.shared ?? 0);
    const inOwn = [...label].map((term) => ownCounts.get(term)?.own ?? 0);
    return { label, found: inRepeated.filter(Boolean).length, repeated: sumOf(inRepeated), own: sumOf(inOwn) };
  });
  // Each label has a say, as one may be the site's name, which its small print uses too.
  if (uses.some(({ repeated, own }) => own > repeated)) return undefined;

  const isTemplate = flagsOf(learned, words.length);
  const ownWords = isTemplate.reduce((left, flag) => left - flag, words.length);
  const isSmallPrint = smallPrintIn(text, isTemplate, () => false).wholeness > 0;
  if (isSmallPrint && ownWords >= OWN_WORDS) return undefined;
  const isShop = isSmallPrint || (page.url !== null && looksLikeProduct(page.url));
  const mayBeCopy = uses.some(({ found }) => found > 0) || ownWords < LONG_OWN_TEXT;
  const heading = mayBeCopy && !isShop ? md5([...headingOf(labels.slice(0, 2))].join()).slice(0, 8) : undefined;

  // A long template has a word or two of any label by chance. A text that is about them comes back to them.
  const fewestUses = ownWords < PARAGRAPH ? 1 : 2;
  const about = uses.find(
    ({ label, found, repeated }) => 2 * found > label.size && repeated >= fewestUses * found,
  )?.label;
  if (about === undefined || uses.some(({ repeated, own }) => 2 * own > repeated))
    return heading === undefined ? undefined : { heading };
  const termsAt = ({ start, end }: Stretch): number =>
    new Set(terms.slice(start, end).filter((term, i) => inKeys[start + i] === 1 && about.has(term))).size;
  const { start, end } = named.reduce((best, sentence) => (termsAt(sentence) > termsAt(best) ? sentence : best));
  return { heading, sentence: { start, end }, terms: [...about] };
}

const headingOf = (labels: Set<number>[]): Set<number> => labels.find(({ size }) => size > 0) ?? labels[0];

const within = (least: number, most: number, value: number): number => Math.max(least, Math.min(most, value));

/** The Dice coefficient. Two pages without a heading cannot be told apart by it. */
export function likenessOf(a: Set<number>, b: Set<number>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared += 1;
  return a.size + b.size === 0 ? 1 : (2 * shared) / (a.size + b.size);
}

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const meanOf = (values: number[]): number => sumOf(values) / Math.max(1, values.length);
