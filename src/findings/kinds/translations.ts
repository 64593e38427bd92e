// Translations that no `hreflang` joins.
import { areInOtherLanguages } from '../../catalog/meaning/find-rewrites.js';
import { MOST_LISTED } from '../../contract/findings.js';
import { editionOf, languageFit } from '../../core/clusters/classes/edition.js';
import { isValidCode } from '../../core/extract/indexing/hreflang-code.js';
import { siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import { counted } from '../../util/figures.js';
import { groupedBy } from '../../util/lists.js';
import { byCodePoint } from '../../util/strings.js';
import { alternatesOf, hasHead, mostImportantFirst, type Audit } from '../audit.js';
import type { FindingDraft } from '../draft.js';
import { alikePairs, type AlikePair } from '../resemblances.js';

/** Of each page, in the other's order. Addresses that differ only in a language are evidence too. */
const TRANSLATED = 0.6;
const TRANSLATED_AT_ONE_ADDRESS = 0.4;

type Page = PageRow & { url: string };

const keyOf = ({ url }: PageRow): string => editionOf(url ?? '').key;
const scoreOf = ({ inOrder, pages: [a, b] }: AlikePair): number =>
  Math.min(...inOrder) + (keyOf(a) === keyOf(b) ? TRANSLATED - TRANSLATED_AT_ONE_ADDRESS : 0);

/** The code in its address, which may name a region, if that is of its language. */
function codeOf({ url, lang }: Page): string {
  const stated = editionOf(url).codes.at(-1)?.replace('_', '-') ?? '';
  return stated.startsWith(`${lang}-`) && isValidCode(stated)
    ? stated.replace(/-\w\w$/, (region) => region.toUpperCase())
    : lang;
}

/** An edition that is mostly untranslated has no code that would be right. */
const isInItsLanguage = ({ url, lang }: PageRow): boolean =>
  url !== null && languageFit(editionOf(url), lang) !== 'foreign';

const tagOf = (page: Page): string =>
  `<link rel="alternate" hreflang="${codeOf(page)}" href="${page.url.replaceAll('&', '&amp;').replaceAll('"', '%22')}">`;

/** The surest pairs are joined first, and no set has a language twice: sister pages are alike in translation too. */
async function setsOfTranslations(audit: Audit): Promise<Page[][]> {
  const pairs = (await alikePairs(audit)).filter(
    ({ pages }) => pages.every(isInItsLanguage) && areInOtherLanguages(pages[0], pages[1]),
  );
  const setOf = new Map<PageRow, Page[]>();
  for (const { pages } of pairs.filter((pair) => scoreOf(pair) >= TRANSLATED).sort((x, y) => scoreOf(y) - scoreOf(x))) {
    const set = (pages as Page[]).flatMap((page) => setOf.get(page) ?? page);
    if (new Set(set.map(codeOf)).size === set.length) for (const page of set) setOf.set(page, set);
  }
  return [...new Set(setOf.values())];
}

/** One finding for each site. Where a page names only some of the others, the faults of its `hreflang` say so. */
export async function unlinkedTranslations(audit: Audit): Promise<FindingDraft[]> {
  const unlinked = new Map<PageRow, Page[]>();
  for (const set of await setsOfTranslations(audit)) {
    const named = new Set<string | null>();
    let areWhole = true;
    for (const page of set) {
      const own = await alternatesOf(audit, page);
      for (const url of own) named.add(url && audit.destinationOf(url));
      if (own.size > 0) named.add(page.url);
      areWhole &&= await hasHead(audit, page);
    }
    const pages = mostImportantFirst(
      audit,
      set.toSorted((a, b) => byCodePoint(a.url, b.url)),
    );
    if (areWhole && set.some(({ url }) => !named.has(url))) unlinked.set(pages[0], pages);
  }
  const sets = mostImportantFirst(audit, [...unlinked.keys()]).map((first) => unlinked.get(first) ?? []);
  return [...groupedBy(sets, ([{ url }]) => siteOf(url))].map(([site, some]) => {
    const [[first, second]] = some;
    const more = some.length === 1 ? '' : ` The same holds for ${counted(some.length - 1, 'more page')}.`;
    return {
      key: `translation ${site}`,
      pages: some.flat(),
      cause: 'translation',
      advice: `${second.url} reads as a translation of ${first.url}, but no hreflang joins them.${more} Put the same tags in the head of each language's page, so that searchers get their own.`,
      pairs: some.flatMap(([{ url: of }, ...others]) => others.map(({ url }) => ({ url, of }))),
      tags: some
        .slice(0, MOST_LISTED)
        .map((set) => ({ urls: set.map(({ url }) => url), html: set.map(tagOf).join('\n') })),
    };
  });
}
