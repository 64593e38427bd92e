import { addressWords } from '../../core/pages/headings.js';
import { placeholderOf, type Placeholder } from '../../core/pages/placeholder.js';
import { isSoft404 } from '../../core/pages/soft-404.js';
import { ACCOUNT } from '../../core/text/notices.js';
import { INSTALL_A_BROWSER } from '../../crawl/render/installed.js';
import type { PageRow } from '../../store/pages.js';
import { appendTo } from '../../util/lists.js';
import type { Audit } from '../audit.js';
import { bySite } from '../by-site.js';
import type { FindingDraft } from '../draft.js';
import { isServicePage } from '../service-pages.js';
import { named } from '../wording.js';

const NOT_RENDERED = `To check the content before then, ${INSTALL_A_BROWSER}, and scan again with rendering on.`;
const STAYED_EMPTY =
  "It stayed empty in a browser too, as it may for Google. The scan's URLs name what it did not get.";

const ADVICE: Record<Placeholder, (pages: string, wereRendered: boolean) => string> = {
  login: (pages) =>
    `A visitor who has not signed in gets a login in place of ${pages}, and so does Google. If the content is private, keep such pages out of the sitemap and mark them noindex. If it should be found, show it, or a part of it, without the login. To check the pages behind it, scan again with the cookies of a browser that has signed in.`,
  challenge: (pages) =>
    `A bot challenge was served in place of ${pages}, so the content was not checked. Test an address with URL Inspection in Search Console. If Google gets the challenge too, let verified search engines through in the firewall or CDN. To check the content, let the scanner's address or user agent through, and scan again.`,
  maintenance: (pages) =>
    `A maintenance notice was served in place of ${pages}, as if it were the content. While the site is down, have the server answer with status 503 and a Retry-After header, so that Google keeps the real pages and comes back. Scan again once the site is up.`,
  shell: (pages, wereRendered) =>
    `The HTML of ${pages} is a shell that a script fills in, so the content was not checked. Google runs scripts, though later, and many other crawlers do not. Render such pages on the server or when the site is built, each with its own title and canonical. ${wereRendered ? STAYED_EMPTY : NOT_RENDERED}`,
};

/** The site's own login page, account area or cart is what it is meant to be, and so is one that is noindex. */
const isMeant = ({ url, noindex }: PageRow, cause: Placeholder): boolean =>
  isServicePage(url) || ((cause === 'login' || cause === 'shell') && (noindex || ACCOUNT.test(addressWords(url))));

export function placeholders(audit: Audit): FindingDraft[] {
  const byCause = new Map<Placeholder, PageRow[]>();
  for (const page of audit.pages.filter(audit.lacksContent)) {
    const cause = placeholderOf(page);
    if (cause !== undefined && !isMeant(page, cause) && !isSoft404(page, undefined)) appendTo(byCause, cause, page);
  }
  return [...byCause].flatMap(([cause, found]) =>
    bySite(audit, found)
      // A home page may well offer a login.
      .filter(([, pages]) => cause !== 'login' || pages.some(({ url }) => url === null || addressWords(url) !== ''))
      .map(([site, pages]) => ({
        key: `${site} ${cause}`,
        pages,
        cause,
        advice: ADVICE[cause](
          named(pages),
          pages.every(({ markup }) => markup.rendered),
        ),
      })),
  );
}
