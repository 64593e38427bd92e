// Pages that say "not found" with status 200.
import { originOf, pathAndQueryOf, pathOf, readableUrl } from '../../util/url.js';
import { isDownload, type Markup } from '../extract/markup.js';
import { MOST_PLACEHOLDER_WORDS } from '../extract/signs.js';
import { differingBits, readSketch } from '../fingerprint/vocabulary-sketch.js';
import { editionless } from '../template/site.js';
import { NOT_FOUND, plainWords } from '../text/notices.js';
import { addressWords, announces, isNamedInAddress, type Headed } from './headings.js';
import { placeholderOf } from './placeholder.js';

/** What is compared of a page and of a site's answer for an address that cannot exist. */
interface Answered extends Headed {
  vocabulary: string;
  canonical: string | null;
}

/** The page that a site gave, with status 200, for an address that cannot exist. */
export interface MissingPage extends Answered {
  url: string;
}

/** The sketches of unrelated texts differ in about 64 bits. */
const MOST_ECHOED_WORDS = 24;

/** Recommendations may follow the notice. */
const MOST_WORDS = 250;

/** As in its heading, in a sentence and in a link to a search. */
const MOST_ECHOES = 3;

export function isSoft404(page: Answered & { markup: Markup }, missing: MissingPage | undefined): boolean {
  if (isDownload(page)) return false;
  const { url } = page;
  const saysSo = announces(page, NOT_FOUND, MOST_WORDS) && !/\b404\b/.test(addressWords(url));
  if (saysSo) return url === null || url.includes('?') || !isHome(url);
  if (url === null || missing === undefined || !isSameAnswer(page, url, missing)) return false;
  // A long answer that fills in the address is a doorway page for any name, and one that names it is its own page.
  if (isNamedInAddress(page) && (page.words > MOST_PLACEHOLDER_WORDS || page.headline === missing.headline))
    return false;
  // A catch-all gives a page that exists. A login wall or a shell answers for pages that exist, too.
  const real = [new URL('.', missing.url).href, missing.canonical ?? missing.url];
  return !isHome(url) && !real.some((other) => folderOf(other) === folderOf(url)) && placeholderOf(page) === undefined;
}

const folderOf = (url: string): string => pathOf(url).replace(/\/(?:(?:index|default)\.\w+)?$/i, '');

/** Also that of a language's folder. */
const isHome = (url: string): boolean => /^[^/]+\/$/.test(editionless(`${originOf(url)}${folderOf(url)}/`));

/** Each may echo its own address. */
function isSameAnswer(page: Answered, url: string, missing: MissingPage): boolean {
  if (page.words === 0 && page.headline === null) return false;
  const distance = differingBits(readSketch(page.vocabulary), readSketch(missing.vocabulary));
  if (distance > MOST_ECHOED_WORDS) return false;
  const echoed = [url, missing.url].flatMap((address) => plainWords(readableUrl(pathAndQueryOf(address))).split(' '));
  const rest = (label: string | null): string =>
    plainWords(label ?? '')
      .split(' ')
      .filter((word) => !echoed.includes(word))
      .join(' ');
  return (
    distance <= echoed.length &&
    Math.abs(page.words - missing.words) <= MOST_ECHOES * echoed.length &&
    rest(page.title) === rest(missing.title) &&
    rest(page.headline) === rest(missing.headline)
  );
}
