// A model finds the pages of a series alike: those on two modules, two towns or two releases. Their names tell them apart.
import { isParticular } from '../text/common-words.js';
import { stemmerOf } from '../text/language/stems.js';
import { spellingsOf, splitWords } from '../text/words.js';

/** A heading of up to this many words is a name, in which each word counts. */
const WORDS_OF_NAME = 4;

/** A page is about a word that it has this often, and this many times as densely as the other does. */
const LEAST_USES = 2;
const DENSER = 2;

/** As of a chapter, which says where a page stands and not what it is about. */
const NUMBERING = /^(?:\p{L}+\s)?[\dA-Z]{1,2}(?:\.\d+)*\.\s/u;

/** "7 tips" and "Top 10 tips" are on one subject, as are the editions of two years. */
const COUNT_OR_YEAR = /(?<=^(?:\S+ )?)\d{1,2}(?= \p{L})|\b20\d\d\b/gu;

/** A number or an identifier has no synonym: "3", "II", "read_file". */
const CODE = /[\d_]|^[IVX]{2,4}$/;

/** A title of three words or more, and what follows its colon or dash. */
const SUBTITLED = /^(\S+(?: \S+){2,}?)(?::| [-–—]) (.+)/u;

export interface NamedText {
  heading: string;
  /** The last part of its address. */
  slug: string;
  text: string;
}

/** A word of a page's heading or address that the other page's lack. */
interface OwnWord {
  uses: number;
  isDense: boolean;
  isInHeading: boolean;
}

function compared(pages: NamedText[], lang: string): { haveFrame: boolean; own: OwnWord[][] } {
  const stem = stemmerOf(lang);
  const stemsOf = (text: string, isWanted: (hash: number) => boolean = () => true): string[] => {
    const words = splitWords(text.replaceAll('_', ' '));
    return spellingsOf(words).flatMap(({ folded }, i) => (isWanted(words.hashes[i]) ? stem(folded) : []));
  };
  const sides = pages.map(({ heading, slug, text }) => {
    const stems = stemsOf(heading);
    const named = stemsOf(`${heading} ${slug}`, isParticular);
    return {
      heading: stems,
      named: new Set(stems.length <= WORDS_OF_NAME ? [...stems, ...named] : named),
      text: stemsOf(text),
    };
  });
  const [a, b] = sides.map(({ heading }) => heading);
  const own = sides.map((side, i) => {
    const other = sides[1 - i];
    const lacks = (word: string): boolean =>
      !other.heading.includes(word) && (side.heading.includes(word) || !other.named.has(word));
    return [...side.named].filter(lacks).map((word) => {
      const [uses, theirs] = [side, other].map(({ text }) => text.filter((one) => one === word).length);
      return {
        uses,
        isDense: uses / side.text.length >= (DENSER * theirs) / other.text.length,
        isInHeading: side.heading.includes(word),
      };
    });
  });
  const shared = a.filter((word) => b.includes(word)).length;
  const haveFrame = Math.max(a.length, b.length) <= WORDS_OF_NAME || 2 * shared >= Math.min(a.length, b.length);
  return { haveFrame, own };
}

/**
 * Whether two headings are one frame with another number or identifier in it, or with a word that only its own page is about.
 * Unless the texts say the same, sentence by sentence, any word of substance is enough: "a guide" is none.
 * So is another subtitle.
 */
export function areSisters(pages: NamedText[], lang: string, saySame: boolean): boolean {
  const plain = pages.map((page) => ({
    ...page,
    heading: page.heading.replace(NUMBERING, '').replace(COUNT_OR_YEAR, ''),
  }));
  const codes = plain.map(({ heading }) =>
    heading
      .split(/[^\p{L}\d_]+/u)
      .filter((word) => CODE.test(word))
      .join()
      .toLowerCase(),
  );
  const { haveFrame, own } = compared(plain, lang);
  if (codes[0] !== codes[1] && (haveFrame || codes.every(Boolean))) return true;
  if (!haveFrame) return false;
  const [a, b] = plain.map(({ heading }) => SUBTITLED.exec(heading.toLowerCase()));
  const areParts = a !== null && b !== null && a[1] === b[1] && a[2] !== b[2];
  const isSubject = ({ uses, isDense, isInHeading }: OwnWord): boolean =>
    uses >= LEAST_USES && (isDense || (isInHeading && !saySame));
  const areBothFilledIn = own.every((words) => words.some(({ isInHeading }) => isInHeading));
  return own.flat().some(isSubject) || ((areBothFilledIn || areParts) && !saySame);
}
