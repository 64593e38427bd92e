import { visibleForm } from './characters.js';

const PLAIN_ASCII = /^[a-zA-Z0-9]*$/;

// Latin, Greek and Cyrillic accents, Hebrew points, Arabic vowel signs and tatweel: all often left out.
// The marks of other scripts, such as Devanagari's vowels, spell the word and stay.
// eslint-disable-next-line no-misleading-character-class
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670']/g;

function letterTable(from: string, to: string): [string, string][] {
  const targets = to.split(' ');
  return [...from].map((letter, i) => [letter, targets[i]]);
}

/** Letters that look like a Latin one in either case. Each alphabet maps one to one, so its words stay apart. */
const LOOK_ALIKES = [
  ...letterTable('авекмнорстухѕіјԁԛԝ', 'a b e k m h o p c t y x s i j d q w'),
  ...letterTable('αβεζηικμνορτυχ', 'a b e z h i k m n o p t y x'),
  ...letterTable('ɑɡ', 'a g'),
];

/** Letters that a change of case, or a plainer keyboard, turns into others. */
const RESPELLINGS = letterTable('ıßςæœøłđ', 'i ss σ ae oe o l d');

const PLAIN_LETTERS = new Map([...LOOK_ALIKES, ...RESPELLINGS]);

/** Small letters that imitate another Latin letter than the table above says; read so only among Latin ones. */
const IMITATIONS = new Map(letterTable('νυηһ', 'v u n h'));

const respell = (word: string, table: Map<string, string>): string =>
  word.replace(/[^a-zA-Z]/g, (letter) => table.get(letter) ?? letter);

/**
 * The form in which a word is matched: the same whatever its case, accents, width or look-alike letters.
 * It takes no language, because a page's language tag is often wrong.
 */
export function fold(word: string): string {
  if (PLAIN_ASCII.test(word)) return word.toLowerCase();
  const bare = visibleForm(word).normalize('NFKD').replace(OPTIONAL_MARKS, '');
  const unmasked = /[a-z]/i.test(bare) ? respell(bare, IMITATIONS) : bare;
  return respell(unmasked.toLowerCase(), PLAIN_LETTERS).normalize('NFC');
}
