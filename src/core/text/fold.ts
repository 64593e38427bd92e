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
  ...letterTable('авекмнорстухѕіјԁԛԝӏ', 'a b e k m h o p c t y x s i j d q w l'),
  ...letterTable('αβεζηικμνορτυχ', 'a b e z h i k m n o p t y x'),
  ...letterTable('ɑɡȷϳ', 'a g j j'),
  ...letterTable('ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ', 'a b c d e f g h i j k l m n o p r s t u v w y z'),
];

/** Letters that a change of case, or another keyboard, turns into others. */
const RESPELLINGS = [...letterTable('ıßςæœøłđ', 'i ss σ ae oe o l d'), ...letterTable('یىک', 'ي ي ك')];

/** The digits of Arabic, Persian, Devanagari, Bengali, Gurmukhi, Gujarati, Thai, Lao, Burmese and Khmer. */
const DIGITS = [...'٠۰०০੦૦๐໐၀០'].flatMap((zero) =>
  [...'0123456789'].map((digit, value) => [String.fromCharCode(zero.charCodeAt(0) + value), digit] as const),
);

const PLAIN_LETTERS = new Map([...LOOK_ALIKES, ...RESPELLINGS, ...DIGITS]);

/** Letters that imitate a Latin one in one case only, or another than the tables above say; read so among Latin ones. */
const IMITATIONS = new Map(letterTable('νυηγωϲϹһҺүҮѵѴӀօՕսՍոհց', 'v u n y w c c h h y y v v i o o u u n h g'));

/** Greek, Cyrillic and Armenian. */
const IMITATING_SCRIPTS = /[\u0370-\u058f]/;

const respell = (word: string, table: Map<string, string>): string =>
  word.replace(/[^a-zA-Z]/g, (letter) => table.get(letter) ?? letter);

/** In a word of one of these alphabets, no letter's folding depends on its neighbours. */
const ONE_ALPHABET = /^(?:[a-zA-Z0-9À-ÖØ-öø-ž]+|[ΆΈ-ΊΌΎ-ΡΣ-ώЀ-џ]+)$/;

const foldedLetters = new Array<string | undefined>('џ'.charCodeAt(0) + 1).fill(undefined);

/**
 * The form in which a word is matched: the same whatever its case, accents, width or look-alike letters.
 * It takes no language, because a page's language tag is often wrong.
 */
export function fold(word: string): string {
  if (PLAIN_ASCII.test(word)) return word.toLowerCase();
  if (!ONE_ALPHABET.test(word)) return foldAny(word);
  const letters: string[] = [];
  for (let i = 0; i < word.length; i += 1) letters.push((foldedLetters[word.charCodeAt(i)] ??= foldAny(word[i])));
  return letters.join('');
}

function foldAny(word: string): string {
  // Before compatibility forms, which would turn the lunate sigma into a plain one.
  const decomposed = word.normalize('NFD');
  const isDisguised = /[a-z]/i.test(decomposed) && IMITATING_SCRIPTS.test(decomposed);
  const undisguised = isDisguised ? respell(decomposed, IMITATIONS) : decomposed;
  const bare = visibleForm(undisguised).normalize('NFKD').replace(OPTIONAL_MARKS, '');
  return respell(bare.toLowerCase(), PLAIN_LETTERS).normalize('NFC');
}
