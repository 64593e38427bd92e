// The pages of one numbered list, such as /news/ and /news/page/2/.
import { pathOf } from '../../text/url.js';
import { bareHostOf, plainPath } from './spelling.js';
import { choosingParameters } from './views.js';

/** What the name of a parameter or a folder says of the number that follows. */
const PAGE_WORD = /pag(?!e[_-]?id)|^(?:pg|pn|seite|sida|side|strona|sayfa|halaman)$/i;
const OFFSET_WORD = /^(?:limit)?start$|offset$|^skip$/i;

/** A longer number is an id or a year. */
const IN_PATH = /\/([a-z]*)[/_-]?(\d{1,3})$/i;
const IN_QUERY = /^(.+)=(\d{1,6})$/;

/** One way to read an address as a page of a list. */
interface Numbering {
  /** Equal for all the pages of the list. */
  list: string;
  /** 1 for the first page. */
  place: number;
  /** What the number stands under, if there is one. */
  name?: string;
  /** Whether that name says that it counts pages. */
  isNamed: boolean;
}

function numberingsOf(url: string): Numbering[] {
  const [path, parameters] = [plainPath(pathOf(url)), choosingParameters(url)];
  const listOf = (start: string, rest: string[]): string => `${bareHostOf(url)}${start}?${rest.join('&')}`;
  const numberings: Numbering[] = [{ list: listOf(path, parameters), place: 1, isNamed: false }];
  parameters.forEach((parameter, i) => {
    const [, name, value] = IN_QUERY.exec(parameter) ?? [];
    if (name === undefined) return;
    const isOffset = OFFSET_WORD.test(name);
    // At the root, `?p=` is the id of a WordPress post.
    const isNamed = isOffset || PAGE_WORD.test(name) || (name === 'p' && path !== '' && value.length < 3);
    const place = Number(value) + Number(isOffset);
    numberings.push({ list: listOf(path, parameters.toSpliced(i, 1)), place, name, isNamed });
  });
  const [end, word, number] = IN_PATH.exec(path) ?? [];
  if (end !== undefined) {
    const isNamed = PAGE_WORD.test(word);
    const start = path.slice(0, -end.length) + (isNamed || word === '' ? '' : `/${word}`);
    numberings.push({ list: listOf(start, parameters), place: Number(number), name: '/', isNamed });
  }
  return numberings;
}

/** Equal for the pages of a list whose addresses say that they are. */
export function listKey(url: string): string {
  const numberings = numberingsOf(url);
  return (numberings.find(({ isNamed }) => isNamed) ?? numberings[0]).list;
}

export interface Paged {
  url: string | null;
  /** `pager` is where its links to other pages of its list lead. */
  markup: { pager?: string[] };
}

/** Whether two addresses differ only in one number, and their names or their links say that it counts pages. */
export function arePagesOfList(a: Paged, b: Paged): boolean {
  if (a.url === null || b.url === null) return false;
  const linked = [a, b].flatMap(({ markup }) => markup.pager ?? []).flatMap(numberingsOf);
  const countsPages = ({ list, name, isNamed }: Numbering): boolean =>
    isNamed || name === undefined || linked.some((link) => link.list === list && link.name === name);
  const [left, right] = [a.url, b.url].map((url) => numberingsOf(url).filter(countsPages));
  return left.some((one) => right.some(({ list, place }) => list === one.list && place !== one.place));
}

/** `target` is the page that its canonical names, if that is known. */
export const namesOtherPageOfList = (page: Paged & { canonical: string | null }, target: Paged | undefined): boolean =>
  arePagesOfList(page, target ?? { url: page.canonical, markup: {} });
