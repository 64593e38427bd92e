import { oncePerString } from '../../util/once.js';
import { parseWebUrl } from '../../util/url.js';
import { hashString } from '../text/hash.js';

const siteOfRoot = oncePerString((root) => new URL(root).hostname.replace(/^www\./, ''));

/** The host whose template a page has. The pages without a URL are one site. */
export const siteOf = (url: string | null): string | null =>
  url === null ? null : siteOfRoot(url.slice(0, url.indexOf('/', 'https://'.length) + 1) || url);

/** The site of a host or an address as a user types it. */
export function siteNamed(name: string): string | undefined {
  return siteOf(parseWebUrl(name.includes('://') ? name : `https://${name}`)?.href ?? null) ?? undefined;
}

/** Stored with each sentence, where the name would cost too much. */
export const siteKey = (site: string | null): number => (site === null ? 0 : hashString(site));

const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

export const isLanguage = oncePerString((code) => languageNames.of(code) !== undefined);

const LANGUAGE_TAG = /^([a-z]{2})(?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3}))?$/i;
export const VERSION_SEGMENT = /^(?:v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+|latest|stable|current|dev|devel)$/i;

function isEdition(folder: string): boolean {
  const language = LANGUAGE_TAG.exec(folder)?.[1];
  return language === undefined ? VERSION_SEGMENT.test(folder) : isLanguage(language);
}

/**
 * An address without the folders that name a language or a version. Half-translated copies of a page, or its copies
 * in five releases of a manual, differ in many words and still are one page: what they share is no template.
 */
export function editionless(url: string): string {
  const { host, pathname, search } = new URL(url);
  return host + withoutEditions(pathname) + search;
}

function withoutEditions(path: string): string {
  const parts = path.split('/');
  return parts.filter((part, i) => i === parts.length - 1 || !isEdition(part)).join('/');
}

const LIST_PATHS = [
  /^(?:\/(?:blog|news|posts))?(?:\/(?:19|20)\d\d(?:\/[01]\d(?:\/[0-3]\d)?)?)?\/?$/,
  /\/(?:tags?|[ck]ategor(?:y|ies|ie|ia|i)|product-(?:category|tag)|collections|authors?|archives?|label)(?:\/(?!\d+\/?$)[^/.]+)?\/?$/i,
  /\/category\/.*\/$/,
];
const LIST_QUERY = /^(?:[?&](?:cat|tag|author|m|paged|page)=[^&]*)*$/;

/** Whether an address is one at which publishing systems list their posts: the home page, a tag, an author or a month. */
export function looksLikeList(url: string): boolean {
  const { pathname, search } = new URL(url);
  const path = withoutEditions(pathname).replace(/\/(?:page\/\d+\/?|index\.(?:html?|php))$/, '/');
  return LIST_QUERY.test(search) && LIST_PATHS.some((pattern) => pattern.test(path));
}

const SHOP_FOLDER = /\/(?:p|dp|products?|produkte?|produits?|productos?|prodott[oi]|produtos?|items?|shop)\/[^/]/i;

/** Whether an address is in the section where shops keep their products. */
export const looksLikeProduct = (url: string): boolean => SHOP_FOLDER.test(new URL(url).pathname);

const PERSONAL_PAGE =
  /\/(?:cart|basket|checkout|wishlist|(?:my-?)?account|(?:wp-)?log-?(?:in|out)|sign-?(?:in|up|out)|register)(?:\/|\.\w+$|$)/i;

/** To a crawler these all show one login form or one empty cart, and to a customer each shows something else. */
export const isPersonalPage = (url: string): boolean => PERSONAL_PAGE.test(new URL(url).pathname);
