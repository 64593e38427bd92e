// Faults in the `hreflang` that pages and sitemaps declare.
import { MOST_LISTED, type FindingPair } from '../../contract/findings.js';
import { pointsAway } from '../../core/clusters/resolution.js';
import { isValidCode, suggestedCode } from '../../core/extract/indexing/hreflang-code.js';
import { MOST_ALTERNATES, isHeeded, type Alternate } from '../../core/extract/indexing/indexing.js';
import type { PageRow } from '../../store/pages.js';
import { appendTo } from '../../util/lists.js';
import { originOf, pathOf, respellings } from '../../util/url.js';
import { competes, hasHead, type Audit } from '../audit.js';
import { bySite } from '../by-site.js';
import type { FindingDraft } from '../draft.js';
import { named } from '../wording.js';

const MOST_CODES_NAMED = 5;

type Cause = 'return-link' | 'code' | 'canonical' | 'body';
type Page = PageRow & { url: string };

interface Fault extends Pick<FindingPair, 'of' | 'canonical'> {
  cause: Cause;
  /** The page to fix. */
  page: Page;
  code?: string;
}

export async function hreflangFaults(audit: Audit): Promise<FindingDraft[]> {
  const editions = await Editions.of(audit);
  const byCause = new Map<Cause, Map<PageRow, Fault[]>>();
  for (const page of editions.originals()) {
    for (const fault of await editions.faultsOf(page)) {
      const byPage = byCause.get(fault.cause) ?? new Map<PageRow, Fault[]>();
      byCause.set(fault.cause, byPage);
      // Every other edition names an alternate whose canonical is wrong.
      if (fault.canonical === undefined || !byPage.has(fault.page)) appendTo(byPage, fault.page, fault);
    }
  }
  return [...byCause].flatMap(([cause, byPage]) =>
    bySite(audit, [...byPage.keys()]).map(([site, pages]) => {
      const faults = pages.flatMap((page) => byPage.get(page) ?? []);
      const codes = [...new Set(faults.flatMap(({ code }) => code ?? []))].slice(0, MOST_LISTED);
      return {
        ...{ key: `${site} ${cause}`, pages, cause, advice: ADVICE[cause](named(pages), faults, codes) },
        pairs: faults.map(({ page, of, canonical }) => ({ url: page.url, of, canonical })),
        ...(cause === 'code' && { codes }),
      };
    }),
  );
}

const ADVICE: Record<Cause, (pages: string, faults: Fault[], codes: string[]) => string> = {
  'return-link': (pages, [{ page, of }]) =>
    `The hreflang of ${pages} lacks a return link: ${of} names ${page.url} as an alternate, but is not named back. Google ignores hreflang between two pages unless each names the other. Give every edition the same list, which names itself and all the others.`,
  code: (pages, _, codes) =>
    `The hreflang of ${pages} has ${codes.length === 1 ? 'a code' : 'codes'} that Google does not take. ${codes.slice(0, MOST_CODES_NAMED).map(correctionOf).join(' ')} A code is a two-letter language, optionally followed by a hyphen and a two-letter country.`,
  canonical(pages, faults) {
    const [own, others] = [true, false].map((isOwn) =>
      faults.find(({ canonical }) => (canonical !== undefined) === isOwn),
    );
    return [
      `The hreflang and the canonicals of ${pages} disagree, so Google may not show the right edition.`,
      own &&
        `${own.page.url} is named as an alternate, but its canonical is ${own.canonical}. Let each edition's canonical name the edition itself.`,
      others &&
        `${others.page.url} names ${others.of}, whose canonical is another address of that page. Name each alternate by its canonical address.`,
    ]
      .filter(Boolean)
      .join(' ');
  },
  body: (pages) =>
    `The hreflang links of ${pages} stand outside the head, where Google ignores them. Move them into the head, above any element that does not belong there, such as a div or an img: the head ends at the first of those.`,
};

function correctionOf(code: string): string {
  const suggestion = suggestedCode(code);
  return suggestion === undefined ? `Replace "${code}".` : `Write "${suggestion}" for "${code}".`;
}

const hasUrl = (page: PageRow | undefined): page is Page => typeof page?.url === 'string';

/** Whatever their queries are. */
const isSameAddress = (a: string, b: string): boolean =>
  respellings(originOf(a) + pathOf(a)).includes(originOf(b) + pathOf(b));

/** The alternates of a collection's pages, each under the URL at which its redirects end. */
class Editions {
  readonly #audit: Audit;
  readonly #declared = new Map<number, Alternate[]>();

  private constructor(audit: Audit) {
    this.#audit = audit;
  }

  static async of(audit: Audit): Promise<Editions> {
    const editions = new Editions(audit);
    await editions.#load(audit.pages);
    const targets = [...editions.#namedUrls()].flatMap((url) => audit.pageAt(url) ?? []);
    await editions.#load(targets.filter(({ key }) => !editions.#declared.has(key)));
    return editions;
  }

  /** The pages that speak for themselves. A copy repeats the tags of a page that is named in them, and is not named. */
  originals(): Page[] {
    const namedUrls = this.#namedUrls();
    const tagsOf = (page: PageRow): string =>
      this.#of(page)
        .map(({ lang, url }) => `${lang} ${url}`)
        .join();
    const editions = [...namedUrls].flatMap((url) => this.#audit.pageAt(url) ?? []).filter(competes);
    const taken = new Set(editions.map(tagsOf));
    return this.#audit.pages
      .filter(hasUrl)
      .filter((page) => this.#declared.has(page.key) && competes(page) && !this.#audit.lacksContent(page))
      .filter((page) => namedUrls.has(page.url) || !taken.has(tagsOf(page)));
  }

  async faultsOf(page: Page): Promise<Fault[]> {
    const [faults, judged] = [[] as Fault[], new Set([page.url])];
    for (const alternate of this.#of(page)) {
      const { lang, url, inBody } = alternate;
      if (inBody) faults.push({ cause: 'body', page, of: url });
      if (!isValidCode(lang)) faults.push({ cause: 'code', page, of: url, code: lang });
      // Many sites make their home page the x-default of every page, and it cannot name them all.
      if (!isHeeded(alternate) || lang === 'x-default' || judged.has(url)) continue;
      judged.add(url);
      const other = this.#audit.pageAt(url);
      if (!hasUrl(other) || other.noindex || this.#audit.lacksContent(other)) continue;
      if (pointsAway(other)) faults.push(this.#canonicalFault(page, other));
      else if (!this.#namesBack(other, page) && (this.#declared.has(other.key) || (await hasHead(this.#audit, other))))
        faults.push({ cause: 'return-link', page: other, of: page.url });
    }
    return faults;
  }

  /** A canonical to another address of the same edition is right, and the link to it is what must change. */
  #canonicalFault(page: Page, other: Page): Fault {
    const canonical = other.canonical ?? other.url;
    const isEdition = this.#of(page).some(({ url }) => url === canonical);
    return !isEdition && isSameAddress(canonical, other.url)
      ? { cause: 'canonical', page, of: other.url }
      : { cause: 'canonical', page: other, of: page.url, canonical };
  }

  /** Also by a link that Google ignores, which is a fault of its own, or by naming the page that this one is a copy of. */
  #namesBack(other: Page, page: Page): boolean {
    const [theirs, cluster] = [this.#of(other), this.#audit.clusterOf(page.key)];
    const ownCodes = this.#of(page).flatMap(({ lang, url }) => (url === page.url ? lang : []));
    const isOriginal = ({ lang, url }: Alternate): boolean => {
      if (url === other.url || lang === 'x-default' || (ownCodes.length > 0 && !ownCodes.includes(lang))) return false;
      const key = this.#audit.pageAt(url)?.key;
      return isSameAddress(url, page.url) || (key !== undefined && cluster?.pages.includes(key) === true);
    };
    return theirs.length >= MOST_ALTERNATES || theirs.some(({ url }) => url === page.url) || theirs.some(isOriginal);
  }

  #of({ key }: PageRow): Alternate[] {
    return this.#declared.get(key) ?? [];
  }

  #namedUrls(): Set<string> {
    const urls = new Set<string>();
    for (const alternates of this.#declared.values()) for (const { url } of alternates) urls.add(url);
    return urls;
  }

  async #load(pages: PageRow[]): Promise<void> {
    const audit = this.#audit;
    for (const [key, alternates] of await audit.known.some(readAlternates, pages, audit))
      this.#declared.set(
        key,
        alternates.map((alternate) => ({ ...alternate, url: audit.destinationOf(alternate.url) })),
      );
  }
}

const readAlternates = (pages: PageRow[], { reader, collection }: Audit): Promise<Map<number, Alternate[]>> =>
  reader.sites.alternates(
    collection,
    pages.map(({ key }) => key),
  );
