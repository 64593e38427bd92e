// A model finds two pages of a series alike: those on two modules, two towns or two releases. Their headings tell them apart.
import { termsOf } from '../template/labels.js';
import { spellingsOf, splitWords } from '../text/words.js';

/** A heading of up to this many words is a name, in which each word counts. */
const WORDS_OF_NAME = 4;

/** A page is about a word that it has this often, and this many times as densely as the other does. */
const LEAST_USES = 2;
const DENSER = 2;

/** As of a chapter, which says where a page stands and not what it is about. */
const NUMBERING = /^(?:\p{L}+\s)?[\dA-Z]{1,2}(?:\.\d+)*\.\s/u;

interface Headed {
  heading: string;
  text: string;
}

/** A term for each word, its stem where it has one. */
function keysIn(text: string): { keys: Int32Array; numbers: string[] } {
  const words = splitWords(text);
  const terms = termsOf(words);
  const numbers = spellingsOf(words).flatMap(({ folded }) =>
    /\d/.test(folded) && !/^20\d\d$/.test(folded) ? folded : [],
  );
  return { keys: terms.map((term, i) => term || words.hashes[i]), numbers };
}

/** Whether two headings are one frame with another number in it, or with a word that only its own page is about. */
export function areSisters(...pages: [Headed, Headed]): boolean {
  const headings = pages.map(({ heading }) => keysIn(heading.replace(NUMBERING, '')));
  const [a, b] = headings.map(({ keys }) => keys);
  const shared = a.filter((key) => b.includes(key)).length;
  if (Math.max(a.length, b.length) > WORDS_OF_NAME && 2 * shared < Math.min(a.length, b.length)) return false;
  const numbers = headings.map((heading) => heading.numbers.join());
  // "7 tips" and "10 tips" are on one subject.
  if (numbers[0] !== numbers[1] && !pages.some(({ heading }) => /^(?:\S+ )?\d{1,2} \p{L}/u.test(heading))) return true;
  const texts = pages.map(({ text }) => keysIn(text).keys);
  const usesIn = (text: Int32Array, key: number): number => text.filter((one) => one === key).length;
  return headings.some(({ keys }, i) =>
    keys.some((key) => {
      const [own, other] = [texts[i], texts[1 - i]];
      const uses = headings[1 - i].keys.includes(key) ? 0 : usesIn(own, key);
      return uses >= LEAST_USES && uses / own.length >= (DENSER * usesIn(other, key)) / other.length;
    }),
  );
}
