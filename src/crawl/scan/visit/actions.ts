// Addresses that do something when a signed-in visitor opens them.
import { SIGN_OUT, plainWords } from '../../../core/text/notices.js';
import type { Via } from '../../../store/scans.js';
import { pathAndQueryOf, readableUrl } from '../../../util/url.js';

export const IS_ACTION = 'would sign out or change something';

const CHANGE = /^(?:delete|destroy|remove|trash|unsubscribe|add to cart)$/;
const TOKEN = /[?&;](?:_?(?:wp)?nonce|_?csrf(?:_?token)?|sesskey)=/i;
const SCRIPT_ENDING = /\.(?:php|aspx?|ashx|jsp|do|action|cgi|cfm|html?)$/i;

/** A change names what it is for, by a number or a query, and no sitemap lists it. So `/sql/delete` is a page. */
export function isAction(url: string, via: Via | undefined): boolean {
  const address = readableUrl(pathAndQueryOf(url));
  const parts = address
    .split(/[/?&=;]/)
    .map((part) => plainWords(part.replace(SCRIPT_ENDING, '').replace(/([a-z])([A-Z])/g, '$1 $2')));
  const changes =
    TOKEN.test(address) ||
    (/\?|\/[\da-f-]*\d[\da-f-]*(?:\/|$)/.test(address) && parts.some((part) => CHANGE.test(part)));
  return parts.some((part) => SIGN_OUT.test(part)) || (via !== 'list' && changes);
}
