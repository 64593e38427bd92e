// What an address says of a page: its name, its folder, and how it was renamed.
import { pathAndQueryOf, pathOf, readableUrl } from '../../util/url.js';
import { spellingsOf, splitWords } from '../text/words.js';

const FILE_ENDING = /(?:\/(?:index|default))?\.(?:[sx]?html?|php|aspx?|jsp|cfm)$/i;

/** Without the index file, the extension and the last slash, which a new site often writes otherwise. */
const barePath = (url: string): string => pathOf(url).replace(FILE_ENDING, '').replace(/\/$/, '');

const queryOf = (url: string): string => pathAndQueryOf(url).slice(pathOf(url).length);

export const foldedWordsOf = (text: string): string[] =>
  spellingsOf(splitWords(text.replace(/[._,]/g, ' '))).map(({ folded }) => folded);

const wordsInAddress = (part: string): string[] => foldedWordsOf(readableUrl(part).replace(/%[\da-f]{2}/gi, ' '));

export interface AddressParts {
  /** Of the whole path and the query. */
  words: string[];
  /** Of its last part and the query. */
  name: string[];
  /** Its own, for the pages below it. */
  path: string;
  folder: string | undefined;
}

export function addressPartsOf(url: string): AddressParts {
  const [path, query] = [barePath(url), queryOf(url)];
  const slash = path.lastIndexOf('/');
  return {
    words: wordsInAddress(path + query),
    name: wordsInAddress(path.slice(slash + 1) + query),
    path: path + query,
    folder: query === '' ? (slash < 0 ? undefined : path.slice(0, slash)) : path,
  };
}

export const SAME_ADDRESS = '>';

const isNumber = (word: string): boolean => /^\d+$/.test(word);

/**
 * The words that an address has lost and gained, which are equal for addresses that were renamed in the same way.
 * Numbers that only go or only come, such as a date, count as any number.
 */
export function renamingOf(from: AddressParts, to: AddressParts): string | undefined {
  const [lost, gained]: string[][] = [[], []];
  let left = to.words.length;
  for (const word of from.words.toReversed()) {
    const at = left === 0 ? -1 : to.words.lastIndexOf(word, left - 1);
    if (at < 0) lost.unshift(word);
    else gained.unshift(...to.words.slice(at + 1, left));
    if (at >= 0) left = at;
  }
  gained.unshift(...to.words.slice(0, left));
  if (lost.length > 0 && lost.length === from.words.length) return undefined;
  const isRenumbered = lost.some(isNumber) && gained.some(isNumber);
  const shape = (words: string[]): string => words.map((word) => (isNumber(word) && !isRenumbered ? '#' : word)).join();
  return `${shape(lost)}>${shape(gained)}`;
}
