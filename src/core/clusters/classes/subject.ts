// Whether two pages with alike text are about the same thing. Their text cannot tell, so their names must.
import { pathOf, readableUrl } from '../../../util/url.js';
import type { Labelled } from '../../template/labels.js';
import { looksLikeProduct } from '../../template/site.js';
import {
  VARIANT_PARAMETER,
  baseNameOf,
  isNamedByColour,
  isVariantWord,
  namesIn,
  saysNothing,
  sectionOf,
  titleWordsOf,
  without,
  wordHashesOf,
  wordsOf,
} from './heading.js';
import { ownerOf, releaseOf, tailOf } from './roots.js';
import { plainPath } from './spelling.js';
import { choosingParameters } from './views.js';

/** `retitled` is the same article under another headline, and `variant` a product in another size or colour. */
export type SubjectRelation = 'same' | 'retitled' | 'variant' | 'other' | 'unknown';

/** A dose, a capacity or a rating. */
const UNITS = String.raw`%|[mµk]?g|mcg|(?:micro|milli)?gram(?:me)?s?|[mc]?l|lit(?:re|er)s?|[gt]b|m?ah|k?w|v|oz|lbs?|iu|м?к?г|мл|[гт]б`;
const QUANTITY = new RegExp(String.raw`\d[\d.,]{0,10} ?(?:${UNITS})(?![\p{L}\d])`, 'giu');

/** Such as "Location: Leeds". One with a digit is mostly a date or a count, and some only file a page. */
const FIELD = /^(?![CK]ategor|Tags?:|Posted|Filed|Author)(\p{L}[\p{L} ]{1,20}): (\D{1,30}?)(?:\.(?= )|\.?$)/gmu;

/** A name that fills a slot in a heading has at most this many words. A longer heading is a headline, and no name. */
const WORDS_OF_NAME = 4;

/** A word that one text has this often and the other never is what it is about, if they differ in little else. */
const USES_OF_SUBJECT = 3;
const LITTLE_ELSE = 0.1;

export interface Named extends Labelled {
  heading: string[];
  digest: string;
  text: () => Promise<string>;
}

export async function subjectOf(a: Named, b: Named): Promise<SubjectRelation> {
  const isProduct = [a, b].some(({ url }) => url !== null && looksLikeProduct(url));
  const slots = slotsOf(a, b, isProduct);
  if (slots.flat().length === 0) return areSwapped(a.heading, b.heading) ? 'other' : underOneHeading(a, b, isProduct);
  const isFilledIn = slots.every(({ length }) => length > 0);
  const isVariant =
    slots.flat().every(isVariantWord) ||
    (isProduct && slots.flat().some(isVariantWord) && baseNameOf(a) === baseNameOf(b));
  const areSections = !isProduct && [a, b].every((page, i) => without(slots[i], sectionOf(page)).length === 0);
  if (isFilledIn && !isVariant && !areSections && (isProduct || differInName(a, b, slots))) return 'other';
  const texts = await textsOf(a, b);
  const isAbout = (uses: number): boolean => areAbout(slots, texts, uses);
  if (isVariant) {
    // A shop puts a colour after the product's name. Before it, as in "Green tea", it may be part of the name.
    const isAppended = isProduct && a.heading[0] === b.heading[0];
    if (differInQuantity(texts) || (!isAppended && isAbout(1))) return 'other';
    return baseNameOf(a) !== baseNameOf(b) && [a, b].every(isNamedByColour) ? 'unknown' : 'variant';
  }
  if (areSections) return isAbout(isFilledIn ? 1 : 2) ? 'other' : 'same';
  // One heading has all the words of the other, as "DROP FOREIGN TABLE" has, or only "About us".
  if (!isFilledIn) {
    if (isAbout(2) || (isProduct && (haveOwnWords(texts) || /\d/.test(slots.join())))) return 'other';
    return !isProduct && slots.flat().every(saysNothing) ? 'same' : 'unknown';
  }
  // Under "How to choose" and "How to pick", one text is a copy. Texts that each have words of their own are not.
  const isOneFrame = hasFrame(a, b, slots) && areShort(slots);
  const areHeadlines = !isOneFrame && Math.max(a.heading.length, b.heading.length) > WORDS_OF_NAME;
  if ((isOneFrame && haveOwnWords(texts)) || isAbout(areHeadlines ? USES_OF_SUBJECT : 1)) return 'other';
  return areHeadlines ? 'retitled' : 'unknown';
}

const hasFrame = (a: Named, b: Named, [own]: string[][]): boolean =>
  2 * (a.heading.length - own.length) >= Math.min(a.heading.length, b.heading.length);

const areShort = (slots: string[][]): boolean => slots.every(({ length }) => length <= WORDS_OF_NAME);

/** Whether two headings are one, with another number or name filled in. A year mostly dates a reissue. */
function differInName(a: Named, b: Named, slots: string[][]): boolean {
  const isNumber = (word: string): boolean => /\d/.test(word) && !/^20\d\d$/.test(word);
  if (slots.every((words) => words.some(isNumber))) return hasFrame(a, b, slots) || areShort(slots);
  const areNames = [a, b].every((page, i) => slots[i].some((word) => namesIn(page, slots[i]).includes(word)));
  return areNames && hasFrame(a, b, slots) && areShort(slots);
}

/** The words that only one of two headings has. A missing heading speaks for neither, nor does a release's number. */
function slotsOf(a: Named, b: Named, isProduct: boolean): string[][] {
  if (a.heading.length === 0 || b.heading.length === 0) return [[], []];
  const slots = [without(a.heading, b.heading), without(b.heading, a.heading)];
  const areReleases = !isProduct && a.url !== null && b.url !== null && releaseOf(a.url) !== releaseOf(b.url);
  return areReleases ? slots.map((words) => words.filter((word) => !/^v?\d/.test(word))) : slots;
}

/** As "London to Paris" and "Paris to London" are. */
function areSwapped(a: string[], b: string[]): boolean {
  const places = a.flatMap((word, i) => (word === b[i] ? [] : i));
  return a.length === b.length && places.length === 2 && places[1] - places[0] > 1 && a[places[0]] === b[places[1]];
}

function addressWordsOf({ url }: Labelled): string[] {
  if (url === null) return [];
  const values = choosingParameters(url).map((parameter) => parameter.replace(/^[^=]*=/, ''));
  return wordsOf(readableUrl([ownerOf(url), plainPath(pathOf(url)), ...values].join(' ')).replace(/%20|[_+.]/g, ' '));
}

async function underOneHeading(a: Named, b: Named, isProduct: boolean): Promise<SubjectRelation> {
  // The end of a title mostly names the site, but may name a town or a colour.
  const [left, right] = [a, b].map((page) => [...addressWordsOf(page), ...titleWordsOf(page)]);
  const slots = [without(left, right), without(right, left)];
  const isFilledIn = slots.every(({ length }) => length > 0);
  const picksVariant = [a, b].some(
    ({ url }) => url !== null && choosingParameters(url).some((one) => VARIANT_PARAMETER.test(one)),
  );
  if (slots.flat().length === 0 && a.url !== null) return 'same';
  const texts = await textsOf(a, b);
  const haveOneName = tailOf(a.url ?? '') === tailOf(b.url ?? '');
  const areOfDays = [a, b].every(({ url }) => /\d{4}-\d\d-\d\d\/?$/.test(url ?? ''));
  if (!haveOneName && (differInQuantity(texts) || areOfDays)) return 'other';
  if (picksVariant || (slots.flat().length > 0 && slots.flat().every(isVariantWord))) return 'variant';
  const repeatOwnWords = texts.every((text, i) => repeatsOwnWord(text, texts[1 - i]));
  if ((isFilledIn && areAbout(slots, texts, 1)) || repeatOwnWords) return 'other';
  // Two products under one name differ in something that the main text does not show, such as a size.
  if (isProduct && isFilledIn && !haveOneName) return 'variant';
  const differInField = [...texts[0].fields].some(([name, value]) => (texts[1].fields.get(name) ?? value) !== value);
  return differInField || haveOwnNames(a, b) ? 'unknown' : 'same';
}

/** `/offices/ayr` and `/offices/bude` are named for something that their one heading does not say. */
function haveOwnNames(a: Named, b: Named): boolean {
  const paths = [a, b].map(({ url }) => plainPath(pathOf(url ?? '')).split('/'));
  const names = paths.map((parts) => wordsOf(readableUrl(parts.pop() ?? '')));
  const isOwn = (words: string[], i: number): boolean =>
    without(words, names[1 - i]).some((word) => /^\p{L}{3}/u.test(word)) &&
    without(words, a.heading).length === words.length;
  return a.heading.length > 0 && paths[0].join() === paths[1].join() && names.every(isOwn);
}

interface Text {
  /** How often it has each word, outside its headline. */
  counts: Map<number, number>;
  length: number;
  quantities: string[];
  fields: Map<string, string>;
}

async function textsOf(a: Named, b: Named): Promise<Text[]> {
  const texts: Text[] = [];
  for (const page of [a, b]) {
    // Equal texts tell nothing, and need not be read.
    const text = a.digest === b.digest ? '' : await page.text();
    const [words, counts] = [wordHashesOf(text.replace(page.headline ?? '', '')), new Map<number, number>()];
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    const quantities = [...new Set(text.match(QUANTITY)?.map((found) => found.replace(' ', '').toLowerCase()))];
    const fields = new Map([...text.matchAll(FIELD)].map(([, name, value]) => [name, value]));
    texts.push({ counts, length: words.length, quantities, fields });
  }
  return texts;
}

/** Whether each text has some `uses` of a word that only its own name has. Sisters mention each other, but less often. */
function areAbout(slots: string[][], texts: Text[], uses: number): boolean {
  const leads = slots.flatMap((words, i) => {
    const [own, other] = [texts[i].counts, texts[1 - i].counts];
    const used = words.map((word) => wordHashesOf(word)[0]).filter((word) => (own.get(word) ?? 0) >= uses);
    return words.length === 0 ? [] : Math.max(0, ...used.map((word) => (own.get(word) ?? 0) / (other.get(word) ?? 0)));
  });
  return leads.every((lead) => lead > 1) && leads.some((lead) => lead >= 2);
}

const differInQuantity = (texts: Text[]): boolean =>
  texts.every(({ quantities }, i) => without(quantities, texts[1 - i].quantities).length > 0);

const haveOwnWords = (texts: Text[]): boolean =>
  texts.every(({ counts }, i) => [...counts.keys()].some((word) => !texts[1 - i].counts.has(word)));

function repeatsOwnWord(own: Text, other: Text): boolean {
  const uses = [...own.counts].flatMap(([word, count]) => (other.counts.has(word) ? [] : count));
  return (
    uses.some((count) => count >= USES_OF_SUBJECT) &&
    uses.reduce((sum, count) => sum + count, 0) <= LITTLE_ELSE * own.length
  );
}
