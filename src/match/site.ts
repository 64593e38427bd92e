import { hashString } from '../text/hash.js';
import { parseWebUrl } from '../text/url.js';

/** The host whose template a page has. The pages without a URL are one site. */
export const siteOf = (url: string | null): string | null =>
  url === null ? null : new URL(url).hostname.replace(/^www\./, '');

/** The site of a host or an address as a user types it. */
export function siteNamed(name: string): string | undefined {
  return siteOf(parseWebUrl(name.includes('://') ? name : `https://${name}`)?.href ?? null) ?? undefined;
}

/** Stored with each sentence, where the name would cost too much. */
export const siteKey = (site: string | null): number => (site === null ? 0 : hashString(site));

const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

const LANGUAGE_TAG = /^([a-z]{2})(?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3}))?$/i;
const VERSION = /^(?:v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+|latest|stable|current|dev|devel)$/i;

function isEdition(folder: string): boolean {
  const language = LANGUAGE_TAG.exec(folder)?.[1];
  return language === undefined ? VERSION.test(folder) : languageNames.of(language) !== undefined;
}

const LIST_FOLDER =
  /\/(?:tags?|[ck]ategor(?:y|ies|ie|ia|i)|product-(?:category|tag)|collections|topics?|authors?|archives?|label)(?:\/(?!\d+$)[^/]+)?$/i;
const DATE_FOLDER = /(?:^|\/(?:blog|news|posts))\/(?:19|20)\d\d(?:\/[01]\d(?:\/[0-3]\d)?)?$/;
const LATER_PAGE = /\/page\/\d+$/;

/** Where publishing systems list their posts or products: the home page, a tag, an author or a month. */
function isList(path: string): boolean {
  const folder = path.replace(/\/(?:index\.html?)?$/, '').replace(LATER_PAGE, '');
  return folder === '' || LIST_FOLDER.test(folder) || DATE_FOLDER.test(folder);
}

/**
 * Equal for addresses whose pages count as one when a template is learned, however much they differ. Half-translated
 * copies of a page, or its copies in five releases of a manual, share their content and no template. So do the lists
 * of a blog, which may each show a post in full.
 */
export function pageFamily(url: string): string {
  const { host, pathname, search } = new URL(url);
  const parts = pathname.split('/');
  const path = parts.filter((part, i) => i === parts.length - 1 || !isEdition(part)).join('/');
  return search === '' && isList(path) ? host : host + path + search;
}
