/** `charCodeAt` for a loop that meets strings of many origins, where V8 would look the method up at each call. */
export const unitAt = (text: string, index: number): number => String.prototype.charCodeAt.call(text, index);

/** Most texts have nothing to collapse, and a test is far cheaper than a replacement. */
const UNTIDY = /[^\S ]| {2}/;

export const collapseWhitespace = (text: string): string =>
  (UNTIDY.test(text) ? text.replace(/\s{2,}|[^\S ]/g, ' ') : text).trim();

/** The longest run of whole characters from the start that takes at most `bytes` in UTF-8. */
export function firstBytes(text: string, bytes: number): string {
  // A UTF-16 unit takes at most three bytes.
  if (text.length * 3 <= bytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

/** At most `length` UTF-16 units from the start, without half a character anywhere. */
export function firstCharacters(text: string, length: number): string {
  return (text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '')).toWellFormed();
}

/** Orders by code point. JavaScript's own order is by UTF-16 unit, which differs above U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  let i = 0;
  while (i < length && unitAt(a, i) === unitAt(b, i)) i += 1;
  return i === length ? a.length - b.length : (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
}

/** V8 copies a shorter slice, and lets a longer one point into its source. */
const SHORTEST_SHARED_SLICE = 13;

/** The same text, which no longer keeps the page that it was cut from in memory. */
export const detached = (slice: string): string =>
  slice.length < SHORTEST_SHARED_SLICE ? slice : [slice[0], slice.slice(1)].join('');

/** Whether it is all white space. The white space between tags is mostly a few spaces, tabs and line ends. */
export function isBlank(text: string): boolean {
  for (let i = 0, { length } = text; i < length; i += 1) {
    const code = String.prototype.charCodeAt.call(text, i);
    if (code !== 32 && (code < 9 || code > 13)) return code > 127 && !/\S/.test(text);
  }
  return true;
}

/** A property's name is the one copy that V8 shares with the literals in the code, and compares by its address. */
export const interned = (name: string): string => Object.keys({ [name]: true, __proto__: null })[0];
