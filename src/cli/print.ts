import { isAbsolute, relative } from 'node:path';
import type { Comparison } from '../contract/answers.js';
import { counted } from '../util/figures.js';
import { collapseWhitespace, firstCharacters } from '../util/strings.js';
import { withoutPasswords } from '../util/url.js';

const EXCERPT_LENGTH = 90;

/** Users' text, without the control characters by which it could drive the terminal or reorder a line. */
export const inert = (text: string): string => text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');

export const print = (...lines: string[]): void => console.log(lines.map(inert).join('\n'));

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

export const warn = (message: string): void => console.error(`pageprint: ${inert(withoutPasswords(message))}`);

/** A page's id, or for a file below the working folder, its path from there. */
export function labelOf(id: string): string {
  const path = isAbsolute(id) ? relative(process.cwd(), id) : id;
  return path === '' || path.startsWith('..') ? id : path;
}

/** The longest passages, a line each. */
export function passageLines({ passages, omittedPassages }: Comparison, most: number): string[] {
  const longest = new Set(passages.toSorted((a, b) => b.end - b.start - (a.end - a.start)).slice(0, most));
  const lines = passages
    .filter((passage) => longest.has(passage))
    .map(({ start, end, excerpt }) => {
      const shown = firstCharacters(collapseWhitespace(excerpt), EXCERPT_LENGTH);
      return `[${start}-${end}] ${shown}${end - start > EXCERPT_LENGTH ? '…' : ''}`;
    });
  const more = passages.length + omittedPassages - longest.size;
  return more > 0 ? [...lines, `and ${counted(more, 'shorter passage')}`] : lines;
}
