// Porter's stemmer ("An algorithm for suffix stripping", 1980), with the same results as that of the natural package,
// oddities included: stored fingerprints hold its stems. That one builds a regular expression for each suffix.
import * as strings from '../../../util/strings.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { unitAt } = strings;

type Rule = [suffix: string, replacement: string];

/** Rules in order, by the code of their suffix's last letter. */
function rulesOf(list: string): (Rule[] | undefined)[] {
  const rules = new Array<Rule[] | undefined>(128).fill(undefined);
  for (const [suffix, replacement = ''] of list.split(/\s+/).map((rule) => rule.split('>')))
    (rules[lastCode(suffix)] ??= []).push([suffix, replacement]);
  return rules;
}

const lastCode = (word: string): number => Math.min(unitAt(word, word.length - 1), 127);

const DOUBLE_SUFFIXES = rulesOf(`ational>ate tional>tion enci>ence anci>ance izer>ize abli>able bli>ble alli>al
  entli>ent eli>e ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al
  iviti>ive biliti>ble logi>log`);
const DERIVATIONS = rulesOf('icate>ic ative alize>al iciti>ic ical>ic ful ness');
/** The longest first, where one ends in another. */
const RESIDUES = rulesOf('al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize');

const NO_RULES: Rule[] = [];
const [A, E, I, O, U, Y] = [...'aeiouy'].map((letter) => letter.charCodeAt(0));

export function englishStem(word: string): string {
  if (word.length < 3) return word;
  const bare = withFinalI(withoutTense(withoutPlural(word.toLowerCase())));
  const stem = withoutFinalE(withoutResidue(replaced(replaced(bare, DOUBLE_SUFFIXES), DERIVATIONS)));
  return endsIn(stem, 'll') && measure(stem, stem.length) > 1 ? stem.slice(0, -1) : stem;
}

function withoutPlural(word: string): string {
  if (!endsIn(word, 's') || endsIn(word, 'ss')) return word;
  return word.slice(0, endsIn(word, 'sses') || endsIn(word, 'ies') ? -2 : -1);
}

function withoutTense(word: string): string {
  if (endsIn(word, 'eed')) return measure(word, word.length - 3) > 0 ? word.slice(0, -1) : word;
  const length = word.length - (endsIn(word, 'ed') ? 2 : endsIn(word, 'ing') ? 3 : 0);
  if (length === word.length || !hasVowel(word, length)) return word;
  const stem = word.slice(0, length);
  if (endsIn(stem, 'at') || endsIn(stem, 'bl') || endsIn(stem, 'iz')) return `${stem}e`;
  if (length > 1 && stem[length - 1] === stem[length - 2] && !'aeioulsz'.includes(stem[length - 1]))
    return stem.slice(0, -1);
  return measure(stem, length) === 1 && endsShort(stem, length) ? `${stem}e` : stem;
}

const withFinalI = (word: string): string =>
  endsIn(word, 'y') && hasVowel(word, word.length - 1) ? `${word.slice(0, -1)}i` : word;

/** Every rule that fits the word as it came is tried on what the rules before it have left. */
function replaced(word: string, rules: (Rule[] | undefined)[]): string {
  let result = word;
  for (const rule of rules[lastCode(word)] ?? NO_RULES) {
    const suffix = rule[0];
    if (endsIn(word, suffix) && measure(word, word.length - suffix.length) > 0 && endsIn(result, suffix))
      result = result.slice(0, -suffix.length) + rule[1];
  }
  return result;
}

function withoutResidue(word: string): string {
  let length = endsIn(word, 'sion') || endsIn(word, 'tion') ? word.length - 3 : 0;
  for (const rule of RESIDUES[lastCode(word)] ?? NO_RULES)
    if (length === 0 && endsIn(word, rule[0])) length = word.length - rule[0].length;
  return measure(word, length) > 1 ? word.slice(0, length) : word;
}

function withoutFinalE(word: string): string {
  if (!endsIn(word, 'e')) return word;
  const size = measure(word, word.length - 1);
  return size > 1 || (size === 1 && !endsShort(word, word.length - 1)) ? word.slice(0, -1) : word;
}

/** Most suffixes fail at their last letter, sooner than `endsWith` is even called. */
function endsIn(word: string, suffix: string): boolean {
  const start = word.length - suffix.length;
  if (start < 0) return false;
  for (let i = suffix.length - 1; i >= 0; i -= 1) if (unitAt(word, start + i) !== unitAt(suffix, i)) return false;
  return true;
}

const isPlainVowel = (code: number): boolean => code === A || code === E || code === I || code === O || code === U;

function isVowelAt(word: string, index: number): boolean {
  const code = unitAt(word, index);
  if (code !== Y) return isPlainVowel(code);
  return index > 0 && unitAt(word, index - 1) !== Y && !isPlainVowel(unitAt(word, index - 1));
}

function hasVowel(word: string, length: number): boolean {
  for (let i = 0; i < length; i += 1) if (isVowelAt(word, i)) return true;
  return false;
}

/** A consonant, a vowel, and a consonant other than w, x or y, as in "hop". */
const endsShort = (word: string, length: number): boolean =>
  length >= 3 &&
  !isVowelAt(word, length - 3) &&
  isVowelAt(word, length - 2) &&
  !isVowelAt(word, length - 1) &&
  !'wxy'.includes(word[length - 1]);

/** Half the runs of vowels and of consonants, without leading consonants and final vowels. A vowel y is a run alone. */
function measure(word: string, length: number): number {
  let runs = 0;
  let wasVowel = false;
  for (let i = 0; i < length; i += 1) {
    const isVowel = isVowelAt(word, i);
    if (isVowel !== wasVowel || (isVowel && unitAt(word, i - 1) === Y)) runs += 1;
    wasVowel = isVowel;
  }
  return (runs - Number(wasVowel)) / 2;
}
