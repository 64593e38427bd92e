// Addresses that do something when a signed-in visitor opens them.
import type { Via } from '../../store/scans.js';
import { SIGN_OUT, plainWords } from '../../text/notices.js';
import { pathAndQueryOf, readableUrl } from '../../text/url.js';

const CHANGE = /^(?:delete|destroy|remove|trash|unsubscribe|add to cart|wpnonce|nonce|csrf(?: ?token)?|sesskey)$/;

/** A sitemap lists no button, so a listed `/sql/delete` is a page. */
export function isAction(url: string, via: Via | undefined): boolean {
  const parts = readableUrl(pathAndQueryOf(url))
    .split(/[/?&=;]/)
    .map((part) =>
      plainWords(
        part.replace(/\.(?:php|aspx?|ashx|jsp|do|action|cgi|cfm|html?)$/i, '').replace(/([a-z])([A-Z])/g, '$1 $2'),
      ),
    );
  return parts.some((part) => SIGN_OUT.test(part) || (via !== 'list' && CHANGE.test(part)));
}
