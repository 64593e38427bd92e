// Numbers as any locale writes them. Intl can write those, but not read them.

const DIGIT = /\p{Nd}/u;
const ARABIC_AND_WIDE_SIGNS: Record<string, string> = {
  '٫': '.',
  '٬': "'",
  '،': ',',
  '٪': '%',
  '’': "'",
  ʼ: "'",
  '−': '-',
};
const LONGEST_NUMBER = 40;

const SCIENTIFIC = /^\d(?:[.,]\d+)?e[+-]?\d{1,2}$/i;
/** Groups of three, and then perhaps decimals after another mark. */
const GROUPED = /^([1-9]\d{0,2}([., '])(?:\d{3}\2)*\d{3})(?:(?!\2)[.,]0+)?$/;
const GROUPED_AS_IN_INDIA = /^([1-9]\d?,(?:\d\d,)+\d{3})(?:\.0+)?$/;
const UNGROUPED = /^(\d+)(?:[.,]0+)?$/;
/** A thousand times a number, or that number with three decimals. */
const THREE_ZEROS = /^([1-9]\d{0,2})[.,]000$/;

/** What ".000" or ",000" at the end of a file's counts is. */
export type ThreeZeros = 'thousands' | 'decimals' | 'unknown';

/** In ASCII, without the marks of direction and the signs by which a spreadsheet keeps a number as text. */
function plain(cell: string): string {
  if (cell.length > LONGEST_NUMBER) return '?';
  return cell
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[^ -~]/gu, (sign) => ARABIC_AND_WIDE_SIGNS[sign] ?? (DIGIT.test(sign) ? digitOf(sign) : sign))
    .replace(/^="(.*)"$|^['+]/, '$1')
    .trim();
}

/** Unicode has the digits of each script in a row, from zero to nine. */
function digitOf(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero -= 1;
  return String((code - zero) % 10);
}

export const isNumber = (cell: string): boolean => /^-?%? ?-?[.,]?\d[\d., ']*(?:e[+-]?\d+)? ?%?$/i.test(plain(cell));

export const isPercentage = (cell: string): boolean => plain(cell).includes('%');

/** Clicks or impressions. They are whole numbers, so 1.234 and 1,234 are both 1234. */
export function countOf(cell: string, zeros: ThreeZeros = 'thousands'): number | 'ambiguous' | undefined {
  const text = plain(cell);
  const short = zeros === 'thousands' ? undefined : THREE_ZEROS.exec(text)?.[1];
  if (short !== undefined) return zeros === 'decimals' ? Number(short) : 'ambiguous';
  const whole = (GROUPED.exec(text) ?? GROUPED_AS_IN_INDIA.exec(text) ?? UNGROUPED.exec(text))?.[1];
  const count = SCIENTIFIC.test(text) ? Number(text.replace(',', '.')) : Number(whole?.replace(/\D/g, ''));
  return Number.isSafeInteger(count) ? count : undefined;
}

/** Whether a count is written with an exponent, and with fewer digits than it has. */
export function isRounded(cell: string): boolean {
  const [, decimals = '', exponent = '0'] = /(?:[.,](\d+))?e\+?(\d+)$/i.exec(plain(cell)) ?? [];
  return Number(exponent) > decimals.length;
}

/** Tells by a file's counts, and failing that by the decimal mark of its other numbers. */
export function threeZerosIn(counts: string[], others: string[]): ThreeZeros {
  const texts = counts.filter((cell) => countOf(cell) !== undefined).map(plain);
  if (texts.some(hasThreeDecimals)) return 'decimals';
  if (texts.length === 0 || !texts.every((text) => THREE_ZEROS.test(text))) return 'thousands';
  const mark = others.map((cell) => /([.,])\d+ ?%?$/.exec(plain(cell))?.[1]).find(Boolean);
  if (mark === undefined) return 'unknown';
  return texts[0].includes(mark) ? 'decimals' : 'thousands';
}

/** Such as 0.000, 1234.000 and 1,234.000. */
const hasThreeDecimals = (text: string): boolean =>
  /[.,]000$/.test(text) && countOf(text) === countOf(text.slice(0, -4));

/** Whether a cell states this ratio, as a percentage or a fraction, to as many decimals as it has. */
export function statesRate(cell: string, rate: number): boolean {
  const text = plain(cell).replace(/[% ]/g, '').replace(',', '.');
  if (!/^[\d.]/.test(text)) return false;
  const [, decimals = '', exponent = '0'] = /(?:\.(\d*))?(?:e(.*))?$/i.exec(text) ?? [];
  const step = 10 ** (Number(exponent) - decimals.length);
  const isNear = (value: number, within: number): boolean => Math.abs(Number(text) - value) <= within * 0.51 + 1e-9;
  // A fraction without decimals would be near any rate.
  return isNear(100 * rate, step) || (!isPercentage(cell) && isNear(rate, Math.min(step, 0.01)));
}
