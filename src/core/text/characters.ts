/** What a code point does in a word. */
export const CharacterRole = {
  Separator: 1,
  Letter: 2,
  /** A letter of a script that is written without spaces: it is matched on its own. */
  Unspaced: 3,
  /** A mark or an invisible character: it belongs to the letter before it. */
  Attached: 4,
  /** It joins two letters ("won't") and is a separator anywhere else. */
  Apostrophe: 5,
} as const;

export type CharacterRole = (typeof CharacterRole)[keyof typeof CharacterRole];

const APOSTROPHE = /['’‘‛ʼʻ`´′＇׳]/u;
const ATTACHED = /[\p{M}\p{Grapheme_Extend}\p{Default_Ignorable_Code_Point}]/u;
// Alphabetic takes in the circled letters, which count as symbols.
const LETTER = /[\p{Alphabetic}\p{N}]/u;
const DIGIT = /\p{Nd}/u;
const UNSPACED_SCRIPT = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

// Filled on first sight of each code point, which keeps regular expressions off the hot path.
const roles = new Uint8Array(0x110000);

export function roleOf(codePoint: number): CharacterRole {
  return (roles[codePoint] ||= classify(String.fromCodePoint(codePoint))) as CharacterRole;
}

function classify(character: string): CharacterRole {
  if (APOSTROPHE.test(character)) return CharacterRole.Apostrophe;
  if (ATTACHED.test(character)) return CharacterRole.Attached;
  if (!LETTER.test(character)) return CharacterRole.Separator;
  return UNSPACED_SCRIPT.test(character) && !DIGIT.test(character) ? CharacterRole.Unspaced : CharacterRole.Letter;
}

const APOSTROPHES = new RegExp(APOSTROPHE, 'gu');
/** Invisible characters, and what `jointLength` lets into a word. */
const FILLERS = /[\p{Default_Ignorable_Code_Point}\-‐.,\s]/gu;

/** Common letters, of which no run has another normal form. */
const SETTLED = /^[a-zA-Z0-9À-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΆΈ-ΊΌΎ-ΡΣ-ώЀ-џぁ-ゖァ-ヺー一-鿿가-힣]*$/;

/** The word as a reader sees it: in one piece, without invisible characters, composed, with one kind of apostrophe. */
export function visibleForm(word: string): string {
  if (SETTLED.test(word)) return word;
  return word.replace(FILLERS, '').replace(APOSTROPHES, "'").normalize('NFKC');
}
