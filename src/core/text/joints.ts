import { unitAt } from '../../util/strings.js';

/** "har-" at the end of a line and "bour" on the next, as text comes out of a PDF or an email. */
const LINE_END_HYPHEN = /(?<=\p{L}\p{M}*)[-‐]\r?\n(?=\p{L})/uy;

/** The comma of "12,500", which other writers type as a stop or a space, or leave out. */
const THOUSANDS_SEPARATOR = /[,. \u00a0\u2009\u202f](?=\d{3}(?!\d))/y;
const LEADING_DIGITS = /^[1-9]\d{0,2}(?:\D\d{3}){0,2}$/;

/** The length of what stands at `index` between two parts of the word that began at `start`, or 0 if the word ends. */
export function jointLength(text: string, start: number, index: number): number {
  if (isDigit(unitAt(text, index - 1))) {
    const length = lengthAt(THOUSANDS_SEPARATOR, text, index);
    return length > 0 && LEADING_DIGITS.test(text.slice(start, index)) ? length : 0;
  }
  return isHyphen(unitAt(text, index)) ? lengthAt(LINE_END_HYPHEN, text, index) : 0;
}

const isHyphen = (unit: number): boolean => unit === 0x2d || unit === 0x2010;
const isDigit = (unit: number): boolean => unit >= 0x30 && unit <= 0x39;

function lengthAt(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex - index : 0;
}
