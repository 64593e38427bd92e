// Where a page reports its visitors. A scan must not show up in those figures.
import { getEntity } from 'third-party-web/nostats-subset.js';

const CATEGORIES = ['analytics', 'ad', 'tag-manager', 'social', 'consent-provider'];

/** Those that the list lacks, or files as utilities beside the services that pages need. */
const HOSTS =
  /(?:^|\.)(?:analytics\.google\.com|posthog\.com|umami\.is|cloudflareinsights\.com|clarity\.ms|sentry\.io|nr-data\.net|hs-analytics\.net|track\.hubspot\.com|browser-intake-[\w-]+\.\w+|goatcounter\.com|simpleanalytics(?:cdn)?\.com|monorail-edge\.shopifysvc\.com)$/;

/** Those that sites host themselves, or pass on through their own host. */
const PATHS =
  /\/(?:(?:matomo|piwik)\.(?:js|php)|gtm\.js|gtag\/js|(?:g|j|mp|ccm)\/collect|api\/(?:event|send|collect)|(?:plausible|umami)[\w.]*\.js)$|\/(?:_vercel\/(?:speed-)?insights|cdn-cgi\/(?:rum|zaraz)|pagead|b\/ss|i\/v0\/e|\.well-known\/shopify\/monorail|com\.snowplowanalytics\.snowplow)(?:\/|$)/;

/** A company on the list may scan its own site. */
export function isAnalytics({ href, hostname, pathname, search }: URL, page: string): boolean {
  // With a query, `/api/event` may well ask for an event.
  if (HOSTS.test(hostname) || (PATHS.test(pathname) && !(pathname.includes('/api/') && search !== ''))) return true;
  const entity = getEntity(href);
  return entity !== undefined && CATEGORIES.includes(entity.category) && entity !== getEntity(page);
}
