// The pages of one numbered list, such as /news/ and /news/page/2/.
import { pathOf } from '../../../util/url.js';
import { looksLikeProduct } from '../../template/site.js';
import { bareHostOf, plainPath } from './spelling.js';
import { choosingParameters, isPartView } from './views.js';

const PAGE_WORD = String.raw`(?:.*[^a-z])?pag(?!e[_-]?id)[^=/]*|[^=/]*page|pg|pn|seite|sida|side|strona|sayfa|halaman`;
const PAGE_PARAMETER = new RegExp(String.raw`^(?:${PAGE_WORD})=(\d{1,6})$`, 'i');
const OFFSET_PARAMETER = /^(?:(?:limit)?start|[^=]*offset|skip)=(\d{1,6})$/i;
const PAGE_IN_PATH = /\/(?:page|pagina|seite|sida|side|strona|sayfa|halaman)[/_-]?(\d{1,4})$/i;

/** At the root, or with a longer number, it is the id of a WordPress post. */
const P_PARAMETER = /^p=(\d{1,2})$/;

/** A longer number is an id or a year. */
const NUMBERED_END = /\/[^/\d]*\d{1,2}$/;

/** What an address says of its place in a list. Without a number, it is the first page of its own. */
function numberingOf(url: string): { list: string; number?: number } {
  const [host, path, parameters] = [bareHostOf(url), plainPath(pathOf(url)), choosingParameters(url)];
  for (const [i, parameter] of parameters.entries()) {
    const offset = OFFSET_PARAMETER.exec(parameter);
    const found = offset ?? PAGE_PARAMETER.exec(parameter) ?? (path === '' ? null : P_PARAMETER.exec(parameter));
    if (found !== null)
      return {
        list: `${host}${path}?${parameters.toSpliced(i, 1).join('&')}`,
        number: Number(found[1]) + Number(offset !== null),
      };
  }
  const number = PAGE_IN_PATH.exec(path)?.[1];
  return {
    list: `${host}${path.replace(PAGE_IN_PATH, '')}?${parameters.join('&')}`,
    number: number === undefined ? undefined : Number(number),
  };
}

/** Equal for the pages of a list whose addresses say that they are. */
export const listKey = (url: string): string => numberingOf(url).list;

export const isLaterPage = (url: string): boolean => (numberingOf(url).number ?? 1) > 1;

export interface Paged {
  url: string | null;
  /** `pager` is where its links to other pages of its list lead. */
  markup: { pager?: string[] };
}

/** Whether two pages are different pages of one list, by their addresses or else by their links. */
export function arePagesOfList(a: Paged, b: Paged): boolean {
  if (a.url === null || b.url === null || isPartView(a.url) || isPartView(b.url)) return false;
  const pager = [a, b].flatMap(({ markup }) => markup.pager ?? []);
  if (listKey(a.url) === listKey(b.url)) return placeOf(a, b) !== placeOf(b, a);
  return continues(a.url, b.url, pager) || continues(b.url, a.url, pager);
}

/** Some systems count from 0. Their page 1 then links back to the list's start, or is the only one that this links on to. */
function placeOf(page: Paged, other: Paged): number {
  const { list, number = 0 } = numberingOf(page.url ?? '');
  const linkedBy = ({ markup: { pager = [] } }: Paged): number[] =>
    pager.map(numberingOf).flatMap((linked) => (linked.list === list ? (linked.number ?? 0) : []));
  const isSecond =
    number === 1 && (linkedBy(page).includes(0) || (!isLaterPage(other.url ?? '') && linkedBy(other).join() === '1'));
  return isSecond ? 1.5 : Math.max(1, number);
}

/** An address without its numbers and the values of its parameters. */
const shapeOf = (url: string): string =>
  [plainPath(pathOf(url)).replace(/\d+/g, '#'), ...choosingParameters(url).map((one) => one.split('=', 1)[0])].join(
    ' ',
  );

/** Whether an address is like those that a pager links to, and adds a number or a parameter to the other's list. */
function continues(url: string, other: string, pager: string[]): boolean {
  if (bareHostOf(url) !== bareHostOf(other) || !pager.some((link) => shapeOf(link) === shapeOf(url))) return false;
  const [path, otherPath] = [url, other].map((one) => plainPath(pathOf(one)));
  if (path !== otherPath)
    return NUMBERED_END.test(path) && path.replace(NUMBERED_END, '') === otherPath.replace(NUMBERED_END, '');
  const own = choosingParameters(url).filter((parameter) => !choosingParameters(other).includes(parameter));
  return own.length === 1;
}

/** `target` is the page that its canonical names, if that is known. The later pages of a product have only its reviews. */
export function namesOtherPageOfList(
  page: Paged & { canonical: string | null; digest: string },
  target: (Paged & { digest: string }) | undefined,
): boolean {
  if (target?.url && target.digest === page.digest && looksLikeProduct(target.url)) return false;
  return arePagesOfList(page, target ?? { url: page.canonical, markup: {} });
}
