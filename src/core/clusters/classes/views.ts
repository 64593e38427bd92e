// The addresses at which a page is shown in another way: for print, as AMP, or sorted.
import { withoutTracking } from '../../../util/tracking.js';
import { originOf, pathOf } from '../../../util/url.js';
import { parametersOf, spellingKey } from './spelling.js';

const PRINT =
  'amp|print|printable|print-?view|printer(?:-?friendly)?|drucken|druckansicht|imprimer|imprimir|stampa|yazdir';
const PRINT_PATH = new RegExp(String.raw`/(?:${PRINT})(?=/|\.\w+$|$)|[._-](?:print|amp)(?=\.\w+$)`, 'i');
const PRINT_QUERY =
  /[?&](?:(?:amp|print(?:able|view|er)?)(?:=(?!0|false|no)[^&]*)?|(?:view|format|output|mode|layout|action)=print\w*)(?:&|$)/i;

/** These arrange what a page shows, and never choose it. */
const ARRANGING =
  /(?:^|[_-])(?:sort(?:ing|ierung)?|order|dir|direction|display|layout|limit|per[_-]?page|page[_-]?size)(?:[_-]?(?:by|order))?$/i;

/** The later pages of a post's comments repeat the post, and so does its frame for other sites. */
const PART_PATH = /\/(?:comment-page-\d+|embed)\/?$/;
const PART_PARAMETER = /^(?:cpage|replytocom|(?:comment|review)s?[_-]?page)=/i;

export const isPartView = (url: string): boolean =>
  PART_PATH.test(pathOf(url)) || url.split(/[?&]/).some((one) => PART_PARAMETER.test(one));

/** Equal for a page and its views. */
export const viewKey = (url: string): string =>
  spellingKey(originOf(url) + (pathOf(url).replace(PRINT_PATH, '').replace(PART_PATH, '') || '/'));

/** A shop's `/amp/` or `/print/` may be a department, so the page itself must be there too. */
export const isPrintView = (url: string, page: string): boolean =>
  viewKey(url) === viewKey(page) && isForPrint(url) && !isForPrint(page);

export const isForPrint = (url: string): boolean => PRINT_PATH.test(pathOf(url)) || PRINT_QUERY.test(url);

export const hasTracking = (url: string): boolean => withoutTracking(url) !== url;

/** The parameters that may choose what a page shows, as `name=value` and in one order. */
export const choosingParameters = (url: string): string[] =>
  parametersOf(withoutTracking(url))
    .split(/[?&]/)
    .filter((one) => one !== '' && !ARRANGING.test(one.split('=', 1)[0]) && !PRINT_QUERY.test(`?${one}`))
    .sort();
