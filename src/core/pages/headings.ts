// What a short page's title and main heading say.
import { pathOf, readableUrl } from '../../util/url.js';
import { MOST_PLACEHOLDER_WORDS } from '../extract/signs.js';
import { plainWords } from '../text/notices.js';

export interface Headed {
  url: string | null;
  title: string | null;
  headline: string | null;
  words: number;
}

/** A notice is shorter than this, and longer titles would only slow the patterns down. */
const LONGEST_NOTICE = 120;

/** What parts a title from the site's name. */
const SEPARATOR = /\s[-–—·•»/]\s|[|｜]/;

export const addressWords = (url: string | null): string => (url === null ? '' : plainWords(readableUrl(pathOf(url))));

/** Whether either gives that notice. A page whose address repeats the words is about them. */
export function announces(
  { url, title, headline, words }: Headed,
  notice: RegExp,
  mostWords = MOST_PLACEHOLDER_WORDS,
): boolean {
  if (words > mostWords) return false;
  return [headline ?? '', ...(title ?? '').split(SEPARATOR)].some((label) => {
    const plain = label.length > LONGEST_NOTICE ? '' : plainWords(label);
    return notice.test(plain) && !addressWords(url).includes(plain);
  });
}

/** Whether a word of its headline is in its address too, as "boiler" is in that of "Boiler maintenance". */
export function isNamedInAddress({ url, headline }: Headed): boolean {
  const inAddress = addressWords(url).split(' ');
  return plainWords(headline ?? '')
    .split(' ')
    .some((word) => word.length > 2 && inAddress.includes(word));
}
