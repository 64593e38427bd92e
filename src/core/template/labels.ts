// What a page's headline, title and address say that it is about, as terms that can be looked for in a text.
import { unitAt } from '../../util/strings.js';
import { isParticular } from '../text/common-words.js';
import { fold } from '../text/fold.js';
import { hashString, stir } from '../text/hash.js';
import { WordCache } from '../text/word-cache.js';
import { isCharacter, splitWords, writtenAt, type Words } from '../text/words.js';

export interface Labelled {
  url: string | null;
  title: string | null;
  headline: string | null;
}

/** The terms of the headline, of the title, and of the last part of the address. */
export type Labels = [headline: Set<number>, title: Set<number>, slug: Set<number>];

/** Cutting words this short joins "plumber" and "plumbing" in any language, where a stemmer needs to know which. */
const STEM_LETTERS = 5;
const FEWEST_LETTERS = 3;

/** They name a kind of page and no subject. */
const KINDS_OF_PAGE = /^(?:products?|items?|pages?|posts?|index|default|html?|php|aspx?)$/;

const TITLE_SEPARATOR = /\s[-–—·•»:/]+\s|[|｜]/;

const stems = new WordCache<number>(15);

/**
 * A term for each word, or 0 for one that says nothing. Numbers say nothing, as a watch lets those of a title change
 * without storing the page again. In a script without spaces, a term is a character with the next.
 */
export function termsOf(words: Words): Int32Array {
  const { hashes, unsigned } = words;
  const terms = new Int32Array(hashes.length);
  for (let i = 0; i < hashes.length; i += 1) {
    const hash = unsigned.hashes[i];
    // Its first letter and its length tell most words with one hash apart.
    const rest = (unitAt(words.text, unsigned.starts[i]) << 8) | (unsigned.ends[i] - unsigned.starts[i]);
    if (!isCharacter(hash))
      terms[i] = stems.get(hash, rest) ?? stems.set(hash, rest, stemOf(fold(writtenAt(words, i)), hash));
    else if (i + 1 < hashes.length && isCharacter(hashes[i + 1])) terms[i] = stir(hashes[i], hashes[i + 1]);
  }
  return terms;
}

function stemOf(folded: string, hash: number): number {
  const letters = folded.replace(/\d/g, '');
  const isTelling = letters.length >= FEWEST_LETTERS && isParticular(hash) && !KINDS_OF_PAGE.test(letters);
  return isTelling ? hashString(letters.slice(0, STEM_LETTERS)) : 0;
}

const termsIn = (text: string): Set<number> => new Set(text === '' ? [] : termsOf(splitWords(text)).filter(Boolean));

/** Unlike decodeURIComponent, this takes a malformed escape. */
const decoded = (part: string): string => [...new URLSearchParams(part)].flat().join(' ');

function ownLabels({ url, title, headline }: Labelled): {
  headline: string;
  titleParts: string[];
  terms: Set<number>[];
} {
  const { hostname, pathname } = url === null ? { hostname: '', pathname: '' } : new URL(url);
  const lastPart = pathname.split('/').findLast((part) => part !== '' && !part.startsWith('index.')) ?? '';
  const hostNames = url === null ? [] : hostname.replaceAll('-', '').split('.');
  const isOwn = (label: string): boolean => !hostNames.includes(label.toLowerCase().replace(/\W/g, ''));
  const ownHeadline = headline !== null && isOwn(headline) ? headline : '';
  const [ofHeadline, ofSlug] = [termsIn(ownHeadline), termsIn(decoded(lastPart))];
  // Beside the part of a title that agrees with those, the others name the site or a section.
  const parts = (title ?? '').split(TITLE_SEPARATOR).filter(isOwn);
  const agreeing = (parts.length > 1 ? parts : []).filter((part) =>
    [...termsIn(part)].some((term) => ofHeadline.has(term) || ofSlug.has(term)),
  );
  return { headline: ownHeadline, titleParts: agreeing.length > 0 ? agreeing : parts, terms: [ofHeadline, ofSlug] };
}

/** A page's headline and title, without what names its site. */
export function headingsOf(page: Labelled): [headline: string, title: string] {
  const { headline, titleParts } = ownLabels(page);
  return [headline, titleParts.join(' ')];
}

export function labelsOf(page: Labelled): Labels {
  const { titleParts, terms } = ownLabels(page);
  return [terms[0], termsIn(titleParts.join(' ')), terms[1]];
}
