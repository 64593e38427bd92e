// The words by which a page's headline and title name its subject.
import { pathOf, readableUrl } from '../../../util/url.js';
import { headingsOf, type Labelled } from '../../template/labels.js';
import { isParticular } from '../../text/common-words.js';
import { spellingsOf, splitWords, type Words } from '../../text/words.js';
import { tailOf } from './roots.js';
import { plainPath } from './spelling.js';

const SIZE = /(?:size|größe|taille|talla|taglia|maat)[\s:=-]*(\d+)(?:[.,]5)?/giu;

/** What a CMS or an editor adds to the title of a copy. */
const COPY_NOTE =
  /^(?:copy of|kopie von|copie de)\s|[\s([-]+(?:copy|kopie|copie|copia)(?:\s\d+)?[)\]]?$|\s[([](?:updated|new|old|draft)[)\]]$/iu;

/** "Size 42" is one word, and a sign makes another name, as in C++ and C#. */
const split = (text: string): Words =>
  splitWords(text.replace(SIZE, 'size$1').replace(/[+#](?<=\p{L}.)[+#]*/gu, ({ length }) => `x${length}`));

export const wordsOf = (text: string): string[] => spellingsOf(split(text)).map(({ folded }) => folded);

/** The same words as numbers, which a whole text is much quicker split into. */
export const wordHashesOf = (text: string): Int32Array => split(text).unsigned.hashes;

export const without = (words: string[], others: string[]): string[] => words.filter((word) => !others.includes(word));

/** Foods and materials have these of their own. */
const NATURAL_COLOURS = new Set(
  wordsOf(`black white red green yellow brown light dark schwarz weiß rot grün gelb braun noir blanc rouge vert jaune
  negro blanco rojo verde amarillo nero bianco rosso giallo zwart wit rood groen geel`),
);

const VARIANT_WORDS = new Set([
  ...NATURAL_COLOURS,
  ...wordsOf(`xxs xs s m l xl xxl xxxl 2xl 3xl 4xl small medium large extra grey gray blue orange pink purple beige navy
  cream olive teal khaki charcoal burgundy grau blau gris bleu azul grigio blu grijs blauw`),
]);

export const isVariantWord = (word: string): boolean => VARIANT_WORDS.has(word) || /^size\d/.test(word);

export const VARIANT_PARAMETER = /^(?:variant|variation|size|colou?r|attribute_)/i;

/** The words of a page's headline and title, without the site's name. */
export function headingOf(page: Labelled): string[] {
  const [headline, title] = headingsOf(page).map((text) => wordsOf(text.replace(COPY_NOTE, '')));
  return [...headline, ...without(title, headline)];
}

/** With the site's name, and whatever else follows. */
export const titleWordsOf = ({ title }: Labelled): string[] => wordsOf((title ?? '').replace(COPY_NOTE, ''));

/** Equal for the pages that are likeliest to be on one subject. */
export const headingKey = (heading: string[]): string => heading.filter((word) => !isVariantWord(word)).join(' ');

/** The words that are a whole part of the address, or have a capital: unless they open the heading, or all have one. */
export function namesIn(page: Labelled, slot: string[]): string[] {
  const withCapital = wordsOf(
    headingsOf(page)
      .flatMap((text) => text.match(/(?<=\S\s+)\p{Lu}\S*/gu) ?? [])
      .join(' '),
  );
  const isTitleCase = without(withCapital, slot).some(({ length }) => length > 3);
  const parts = readableUrl(plainPath(pathOf(page.url ?? ''))).split('/');
  return [...(isTitleCase ? [] : withCapital), ...wordsOf(parts.filter((part) => /^\p{L}+$/u.test(part)).join(' '))];
}

export const saysNothing = (word: string): boolean => !/\d/.test(word) && !splitWords(word).hashes.some(isParticular);

/** The "Merino tee" of "Merino tee – Teal". */
export const baseNameOf = ({ headline, title }: Labelled): string =>
  (headline ?? title?.split('|', 1)[0] ?? '').replace(/(?:,|\s[-–—/]|\s\()[^,–—(]{1,30}$/, '').trim();

/** A natural colour and one word, as "Green tea" and "Vin rouge" are, may name a thing of its own. */
export function isNamedByColour(page: Labelled): boolean {
  const words = wordsOf(baseNameOf(page));
  return words.length <= 2 && words.some((word) => NATURAL_COLOURS.has(word));
}

/** The "News" of "News: Prices fall", unless the address gives it as the page's name. */
export function sectionOf({ url, title, headline }: Labelled): string[] {
  const label = /^\s*(\p{L}+(?: \p{L}+)?): /u.exec(headline ?? title ?? '')?.[1] ?? '';
  return without(wordsOf(label), wordsOf(readableUrl(tailOf(url ?? ''))));
}
