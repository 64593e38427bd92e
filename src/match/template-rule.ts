// Which repeated text is a site's template, and which is what its pages are about. Counting pages cannot tell: five
// products share their terms just as five copies share their article. So a sentence is template when five of the
// pages that have it are on different subjects. A copy is on no new subject, and so can hide nothing.
import { findPhrases } from '../fingerprint/ignored.js';
import { md5 } from '../fingerprint/md5.js';
import { keyedStretches, type Sentence } from '../fingerprint/sentences.js';
import { inWords, wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import { differingBits, readSketch } from '../fingerprint/vocabulary-sketch.js';
import { SMALL_PRINT } from '../text/small-print.js';
import { splitWords, type Words } from '../text/words.js';
import { cover, type Cover } from './align.js';
import { intersection } from './candidates.js';
import { labelsOf, termsOf, type Labelled, type Labels } from './labels.js';
import { editionless, looksLikeList, looksLikeProduct } from './site.js';
import type { View } from './view.js';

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
  labels: Labels;
  /** The first of its labels that has terms. */
  heading: Set<number>;
  vocabulary: Uint8Array;
  address: { editionless: string; isList: boolean; isProduct: boolean } | undefined;
}

export interface PageText {
  text: string;
  all: View;
  sentences: Sentence[];
}

export function profileOf(page: Labelled & { key: number; digest: string; vocabulary: string }): Profile {
  const { key, url, digest } = page;
  const labels = labelsOf(page);
  const heading = labels.find(({ size }) => size > 0) ?? labels[0];
  return {
    key,
    digest,
    rank: md5([...heading].join()).slice(0, 8) + md5(JSON.stringify([digest, url, labels.map((one) => [...one])])),
    labels,
    heading,
    vocabulary: readSketch(page.vocabulary),
    address:
      url === null
        ? undefined
        : { editionless: editionless(url), isList: looksLikeList(url), isProduct: looksLikeProduct(url) },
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

/** The sample with one more page, or undefined if that displaces another and all the pages must be gone through. */
export function sampleWith(sample: Profile[], page: Profile): Profile[] | undefined {
  const before = sample.filter(({ rank }) => rank <= page.rank);
  if (!hasRoom(before, page)) return sample;
  const next = sampleOf([...sample, page]);
  const kept = next.filter((one) => one !== page);
  const isWhole = next.length === SAMPLE_PAGES || kept.length === sample.length;
  return isWhole && kept.every((one, i) => one === sample[i]) ? next : undefined;
}

const hasRoom = (sample: Profile[], page: Profile): boolean =>
  sample.length < SAMPLE_PAGES &&
  sample.every(({ vocabulary }) => differingBits(vocabulary, page.vocabulary) > BITS_OF_NEAR_COPY) &&
  sample.filter(({ heading }) => likenessOf(heading, page.heading) >= 1 / 2).length < MOST_WITH_ONE_HEADING;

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

/** Where the shared text is most of two pages, no one kind of evidence is worth this much. */
const ENOUGH_EVIDENCE = 2;

/** An opening that is added to a copy is shorter. */
const LONG_OWN_TEXT = 100;

/** An address often has only what tells a page from its sisters, such as a town. */
const LABEL_WEIGHTS = [1, 1, 1 / 2];

const LONGEST_HEADING = 40;

/** A page in editions for five languages or releases may differ in many words, and still is one page. */
export const areEditions = ({ address: a }: Profile, { address: b }: Profile): boolean =>
  a !== undefined && a.editionless === b?.editionless;

/** Edits inside a shared passage add nothing, however many they are: a doorway page may name its town fifty times. */
export const addsText = ({ words }: View, { spans }: Cover): boolean =>
  spans.reduce((left, { start, end }) => left - wordsWorth(words, start, end), wordsWorth(words)) >= OWN_WORDS;

/** Whether what two pages share is small print, and not what they are about. */
export function differInSubject(one: Profile & PageText, other: Profile & PageText): boolean {
  const isShorter = (one.all.words.length - other.all.words.length || byRank(one, other)) < 0;
  const [a, b] = isShorter ? [one, other] : [other, one];
  const areLists = a.address?.isList === true && b.address?.isList === true;
  const { words, shingles } = a.all;
  if (words.length >= LONG_PAGE && intersection(shingles, b.all.shingles).length < FEW_SHINGLES * shingles.length)
    return !areLists;
  const ofA = cover(a.all.alignable, b.all.alignable);
  const share = (2 * ofA.count) / (words.length + b.all.words.length);
  if (!addsText(a.all, ofA) || (areLists && share < SHARE_OF_SIMILAR_LISTS)) return false;
  if (share <= SMALL_SHARE) return true;
  const ofB = cover(b.all.alignable, a.all.alignable);
  if (!addsText(b.all, ofB)) return false;
  const sides = [sideOf(a, ofA), sideOf(b, ofB)];
  const ofTexts = sides.map((side) => Math.min(2.5, kindEvidence(side) + placeEvidence(side)) + topicEvidence(side));
  return labelEvidence(sides) + meanOf(ofTexts) + (share <= LESSER_SHARE ? 3.5 : 0) >= ENOUGH_EVIDENCE;
}

/** How often each term is in the text that a page shares with others, and in the rest. */
type TermCounts = Map<number, { shared: number; own: number }>;

/** One of two pages, and what of it the other has. */
type Side = Profile & PageText & Cover & { words: Words; terms: TermCounts };

function sideOf(page: Profile & PageText, found: Cover): Side {
  const words = splitWords(page.text);
  return { ...page, ...found, words, terms: countTerms(termsOf(words), page.sentences, page.labels, found.matched) };
}

function countTerms(terms: Int32Array, sentences: Sentence[], labels: Labels, isShared: Uint8Array): TermCounts {
  const counts: TermCounts = new Map();
  for (const { start, end } of sentences) {
    // The headline itself says nothing of where its terms are.
    if (terms.subarray(start, end).every((term) => term === 0 || labels.some((label) => label.has(term)))) continue;
    for (let i = start; i < end; i += 1) {
      if (terms[i] === 0) continue;
      const count = counts.get(terms[i]) ?? { shared: 0, own: 0 };
      count[isShared[i] === 1 ? 'shared' : 'own'] += 1;
      counts.set(terms[i], count);
    }
  }
  return counts;
}

/** From -5 for labels that are alike and about the shared text, to 2.5 for those that differ and are about the rest. */
function labelEvidence(sides: Side[]): number {
  const kinds = LABEL_WEIGHTS.flatMap((weight, kind) => {
    const [a, b] = sides.map(({ labels }) => labels[kind]);
    const common = [...a].filter((term) => b.has(term));
    const recurring = common.filter((term) => sides.every(({ terms }) => (terms.get(term)?.shared ?? 0) > 1));
    const size = (a.size + b.size) / 2;
    const leanings = sides.flatMap(({ labels, terms }) =>
      [...labels[kind]].flatMap((term) => {
        const { shared = 0, own = 0 } = terms.get(term) ?? {};
        if (a.has(term) && b.has(term)) return shared > 0 ? -1 : [];
        if (shared + own > 0) return (own - shared) / (own + shared);
        // A text that two unlike labels are about would use their terms.
        return common.length === 0 ? 0.4 : 0;
      }),
    );
    // Variants and doorway pages differ in a term or two, such as a colour or a town.
    const likeness = common.length === 0 ? 0 : Math.max(0, Math.min(3, 4.5 - 1.5 * (size - common.length)));
    const evidence = 1 - likeness - Math.min(1.5, (3 * recurring.length) / size) + 1.5 * meanOf(leanings);
    const mayNameSite = common.length === size && recurring.length < size;
    return a.size === 0 || b.size === 0 ? [] : { weight, evidence, mayNameSite };
  });
  const isTelling = kinds.some(({ weight, mayNameSite }) => weight === 1 && !mayNameSite);
  const counted = kinds.filter(({ mayNameSite }) => !isTelling || !mayNameSite);
  const weights = sumOf(counted.map(({ weight }) => weight));
  return sumOf(counted.map(({ weight, evidence }) => weight * evidence)) / Math.max(1, weights);
}

/** For shared text that has the words of small print, stands under such a heading, or is in a shop's section. */
function kindEvidence({ text, words, matched, count, address }: Side): number {
  const found = findPhrases(words, SMALL_PRINT).filter((phrase) => matched[inWords(phrase, words).start] === 1);
  const isHeading = ({ start }: Stretch): boolean => {
    const around = text.slice(Math.max(0, start - LONGEST_HEADING), start + LONGEST_HEADING);
    const at = Math.min(start, LONGEST_HEADING);
    const [from, to] = [around.lastIndexOf('\n', at), around.indexOf('\n', at)];
    return from >= 0 && to >= 0 && to - from <= LONGEST_HEADING && !/[.。]$/.test(around.slice(0, to));
  };
  const kinds = new Set(found.map(({ start, end }) => text.slice(start, end).toLowerCase()));
  const hasWording = kinds.size >= 3 && found.length >= count / 50;
  return (hasWording ? 1.5 : 0) + (found.some(isHeading) ? 1 : 0) + (address?.isProduct ? 1.75 : 0);
}

/** From -1 for own text that uses the shared text's terms, as an opening or a review does, to 0.5 for that with none. */
function topicEvidence({ terms }: Side): number {
  const used = [...terms.values()].filter(({ own }) => own > 0).map(({ shared }) => Number(shared > 0));
  return Math.max(-1, Math.min(0.5, 1 - 5 * meanOf(used)));
}

/** 1.5 for shared text that follows much own text, and -0.5 for that which comes before most of it. */
function placeEvidence({ spans, matched }: Side): number {
  const { start = 0 } = spans.toSorted((a, b) => b.end - b.start - (a.end - a.start)).at(0) ?? {};
  const [before, after] = [matched.subarray(0, start), matched.subarray(start)].map(
    (part) => part.filter((isShared) => isShared === 0).length,
  );
  return before >= LONG_OWN_TEXT ? 1.5 : before < after ? -0.5 : 0;
}

// A page whose subject is template on other pages.

/**
 * If a page is mostly learned template, and its labels are about that, the sentence that has most of their terms.
 * So it is with the page of the shipping terms, and with an article that five other pages show in full.
 */
export function subjectIn(
  page: Labelled,
  { text, all, sentences }: PageText,
  isLearned: (key: number) => boolean,
): Stretch | undefined {
  const labels = labelsOf(page);
  if (labels.every(({ size }) => size === 0)) return undefined;
  // Only the words of its keys are sure to be on other pages: terms may name each page's product.
  const isRepeated = new Uint8Array(all.words.length);
  for (const sentence of sentences) {
    keyedStretches(all.words, sentence).forEach(({ start, end }, i) => {
      if (isLearned(sentence.keys[i])) isRepeated.fill(1, start, end);
    });
  }
  const terms = termsOf(splitWords(text));
  const hasLabelTerm = ({ start, end }: Stretch): boolean =>
    terms.subarray(start, end).some((term) => term !== 0 && labels.some((label) => label.has(term)));
  const named = sentences.filter(hasLabelTerm);
  const counts = countTerms(terms, named, labels, isRepeated);
  const own = named.filter(({ keys }) => !keys.some(isLearned));
  const ownCounts = countTerms(terms, own, labels, isRepeated);
  const uses = labels.map((label) => {
    const inRepeated = [...label].map((term) => counts.get(term)?.shared ?? 0);
    const inOwn = [...label].map((term) => ownCounts.get(term)?.own ?? 0);
    return { label, found: inRepeated.filter(Boolean).length, repeated: sumOf(inRepeated), own: sumOf(inOwn) };
  });
  const heading = uses.find(({ label, found }) => 2 * found > label.size)?.label;
  // One label may be the site's name, which its terms use too.
  if (heading === undefined || uses.some(({ repeated, own }) => 2 * own > repeated)) return undefined;
  const termsAt = ({ start, end }: Stretch): number =>
    new Set(terms.slice(start, end).filter((term, i) => isRepeated[start + i] === 1 && heading.has(term))).size;
  const { start, end } = named.reduce((best, sentence) => (termsAt(sentence) > termsAt(best) ? sentence : best));
  return { start, end };
}

/** The Dice coefficient. Two pages without a heading cannot be told apart by it. */
const likenessOf = (a: Set<number>, b: Set<number>): number =>
  a.size + b.size === 0 ? 1 : (2 * [...a].filter((term) => b.has(term)).length) / (a.size + b.size);

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const meanOf = (values: number[]): number => sumOf(values) / Math.max(1, values.length);
