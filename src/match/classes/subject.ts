// Whether two pages with alike text are about the same thing. Their text cannot tell, so their names must.
import { pathOf, readableUrl } from '../../text/url.js';
import { splitWords } from '../../text/words.js';
import { headingsOf, type Labelled } from '../labels.js';
import { looksLikeProduct } from '../site.js';
import { tailOf } from './roots.js';
import { plainPath } from './spelling.js';
import { choosingParameters } from './views.js';

/** `retitled` is the same article under another headline, and `variant` a product in another size or colour. */
export type Subject = 'same' | 'retitled' | 'variant' | 'other' | 'unknown';

const wordsOf = (text: string): string[] => splitWords(text).spellings.map(({ folded }) => folded);

const VARIANT_WORDS = new Set(
  wordsOf(`xxs xs s m l xl xxl xxxl 2xl 3xl 4xl small medium large extra light dark
  black white grey gray red green blue yellow orange pink purple brown beige navy cream olive silver gold
  schwarz weiß grau rot grün blau gelb braun noir blanc gris rouge vert bleu jaune negro blanco rojo verde azul amarillo
  nero bianco grigio rosso blu giallo zwart wit grijs rood groen blauw geel`),
);
const SIZE = /(?:size|größe|taille|talla|taglia|maat)[\s:=-]*(\d+)(?:[.,]5)?/giu;
const isVariantWord = (word: string): boolean => VARIANT_WORDS.has(word) || /^size\d/.test(word);
const VARIANT_PARAMETER = /^(?:variant|variation|size|colou?r|attribute_)/i;

/** What a CMS adds to the title of a copy. */
const COPY_NOTE = /^(?:copy of|kopie von|copie de)\s|[\s([-]+(?:copy|kopie|copie|copia)(?:\s\d+)?[)\]]?$/iu;

/** A dose, a capacity or a rating. */
const QUANTITY =
  /\d(?:[\d.,]{0,10}) ?(?:[mµk]?g|mcg|[mc]?l|[gt]b|m?ah|k?w|v|oz|lbs?|iu|lit(?:re|er)s?)(?![\p{L}\d])/giu;

/** A name that fills a slot in a heading has at most this many words. A longer heading is a headline, and no name. */
const WORDS_OF_NAME = 4;

/** A word that one text has this often and the other never is what it is about, if they differ in little else. */
const USES_OF_SUBJECT = 3;
const LITTLE_ELSE = 0.1;

/** The words of a page's headline and title, without the site's name. */
export function headingOf(page: Labelled): string[] {
  const [headline, title] = headingsOf(page).map((text) =>
    // A sign makes another name, as in C++ and C#.
    wordsOf(
      text
        .replace(COPY_NOTE, '')
        .replace(SIZE, 'size$1')
        .replace(/(?<=\p{L})[+#]+/gu, (signs) => `x${signs.length}`),
    ),
  );
  return [...headline, ...without(title, headline)];
}

/** Equal for the pages that are likeliest to be on one subject. */
export const headingKey = (heading: string[]): string => heading.filter((word) => !isVariantWord(word)).join(' ');

const without = (words: string[], others: string[]): string[] => words.filter((word) => !others.includes(word));

function addressWordsOf({ url }: Labelled): string[] {
  if (url === null) return [];
  const values = choosingParameters(url).map((parameter) => parameter.replace(/^[^=]*=/, ''));
  return wordsOf(
    readableUrl([plainPath(pathOf(url)), ...values].join(' '))
      .replace(SIZE, 'size$1')
      .replace(/%20|[_+.]/g, ' '),
  );
}

export interface Named extends Labelled {
  heading: string[];
  digest: string;
  text: () => Promise<string>;
}

export async function subjectOf(a: Named, b: Named): Promise<Subject> {
  // A missing heading speaks for neither.
  const hasHeadings = a.heading.length > 0 && b.heading.length > 0;
  const slots = hasHeadings ? [without(a.heading, b.heading), without(b.heading, a.heading)] : [[], []];
  const isProduct = [a, b].some(({ url }) => url !== null && looksLikeProduct(url));
  if (slots.flat().length === 0) return underOneHeading(a, b, isProduct);
  if (slots.flat().every((word) => isVariantWord(word))) return 'variant';
  if (isProduct) return 'other';
  const isAbout = async (uses: number): Promise<boolean> => areAbout(slots, await textsOf(a, b), uses);
  if ([a, b].every((page, i) => without(slots[i], sectionOf(page)).length === 0))
    return (await isAbout(2)) ? 'other' : 'same';
  // One heading has all the words of the other, as "DROP FOREIGN TABLE" has.
  if (slots.some(({ length }) => length === 0)) return (await isAbout(2)) ? 'other' : 'unknown';
  const lengths = [a.heading.length, b.heading.length];
  const signs = [
    2 * (lengths[0] - slots[0].length) >= Math.min(...lengths),
    slots.every(({ length }) => length <= WORDS_OF_NAME),
    slots.every((words) => /\d/.test(words.join())),
  ];
  // One heading with a slot that is filled in: much in common, a short difference, or numbers that differ.
  if (signs.filter(Boolean).length >= 2) return 'other';
  if (Math.max(...lengths) > WORDS_OF_NAME) return (await isAbout(USES_OF_SUBJECT)) ? 'other' : 'retitled';
  return (await isAbout(1)) ? 'other' : 'unknown';
}

/** The "News" of "News: Prices fall", unless the address gives it as the page's name. */
function sectionOf({ url, title, headline }: Labelled): string[] {
  const label = /^\s*(\p{L}+(?: \p{L}+)?): /u.exec(headline ?? title ?? '')?.[1] ?? '';
  return without(wordsOf(label), wordsOf(readableUrl(tailOf(url ?? ''))));
}

async function underOneHeading(a: Named, b: Named, isProduct: boolean): Promise<Subject> {
  const [left, right] = [addressWordsOf(a), addressWordsOf(b)];
  const slots = [without(left, right), without(right, left)];
  const picksVariant = [a, b].some(
    ({ url }) => url !== null && choosingParameters(url).some((one) => VARIANT_PARAMETER.test(one)),
  );
  const isVariant = picksVariant || (slots.flat().length > 0 && slots.flat().every((word) => isVariantWord(word)));
  const texts = await textsOf(a, b);
  const eachHas = (test: (own: Text, other: Text) => boolean): boolean =>
    texts.every((text, i) => test(text, texts[1 - i]));
  if (eachHas((own, other) => without(own.quantities, other.quantities).length > 0)) return 'other';
  if (isVariant) return 'variant';
  if ((slots.every(({ length }) => length > 0) && areAbout(slots, texts, 1)) || eachHas(repeatsOwnWord)) return 'other';
  // Two products under one name differ in something that the main text does not show, such as a size.
  return isProduct && left.at(-1) !== right.at(-1) && slots.every(({ length }) => length > 0) ? 'variant' : 'same';
}

interface Text {
  /** How often it has each word, outside its headline. */
  counts: Map<string, number>;
  length: number;
  quantities: string[];
}

async function textsOf(a: Named, b: Named): Promise<Text[]> {
  const texts: Text[] = [];
  for (const page of [a, b]) {
    // Equal texts tell nothing, and need not be read.
    const text = a.digest === b.digest ? '' : await page.text();
    const [words, counts] = [wordsOf(text.replace(page.headline ?? '', '')), new Map<string, number>()];
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    const quantities = [...new Set(text.match(QUANTITY)?.map((found) => found.replace(' ', '').toLowerCase()))];
    texts.push({ counts, length: words.length, quantities });
  }
  return texts;
}

/** Whether each text has some `uses` of a word that only its own name has. Sisters mention each other, but less often. */
function areAbout(slots: string[][], texts: Text[], uses: number): boolean {
  const leads = slots.flatMap((words, i) => {
    const [own, other] = [texts[i].counts, texts[1 - i].counts];
    const used = words.filter((word) => (own.get(word) ?? 0) >= uses);
    return words.length === 0 ? [] : Math.max(0, ...used.map((word) => (own.get(word) ?? 0) / (other.get(word) ?? 0)));
  });
  return leads.every((lead) => lead > 1) && leads.some((lead) => lead >= 2);
}

function repeatsOwnWord(own: Text, other: Text): boolean {
  const uses = [...own.counts].flatMap(([word, count]) => (other.counts.has(word) ? [] : count));
  return (
    uses.some((count) => count >= USES_OF_SUBJECT) &&
    uses.reduce((sum, count) => sum + count, 0) <= LITTLE_ELSE * own.length
  );
}
