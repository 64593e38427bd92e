import { editionOf } from '../../core/clusters/classes/edition.js';
import { spellingKey } from '../../core/clusters/classes/spelling.js';
import { weightedLinks } from '../../core/extract/links/references.js';
import { isDownload } from '../../core/extract/markup.js';
import type { Stretch } from '../../core/fingerprint/stretches.js';
import { SHORTEST_BLOCK, templateStretches } from '../../core/template/ranges.js';
import { OWN_WORDS } from '../../core/template/rule.js';
import { siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import { counted } from '../../util/figures.js';
import { isJudged, isList, type Audit } from '../audit.js';
import { byCause } from '../causes.js';
import type { FindingDraft } from '../draft.js';
import { isServicePage } from '../service-pages.js';

const LEAST_CHAPTERS = 10;
const MOST_INLINKS_OF_CHAPTER = 8;
const LEAST_SECTIONS = 2;

/** An article is no thinner because other pages show it too. */
function ownWordsOf({ words, templateRanges }: PageRow): number {
  const outside = (stretches: Stretch[]): number =>
    stretches.reduce((left, { start, end }) => left - (end - start), words);
  const own = outside(templateStretches(templateRanges));
  const isOriginal =
    templateRanges.subject !== undefined && (templateRanges.subject.sentence !== undefined || own < SHORTEST_BLOCK);
  return isOriginal ? outside(templateRanges.ruled) : own;
}

export async function thinPages(audit: Audit): Promise<FindingDraft[]> {
  const thin: { page: PageRow; words: number }[] = [];
  const wordsOf = audit.known.each(ownWordsOf, undefined);
  for (const page of audit.pages) {
    const words = wordsOf(page);
    const isShort = words < OWN_WORDS && isJudged(audit, page) && !isServicePage(page.url) && !isDownload(page);
    if (isShort && !(await isList(audit, page)) && !(await isContents(audit, page))) thin.push({ page, words });
  }
  return byCause(audit, thin, {
    causeOf: ({ page, words }) => (words === 0 ? `${page.words === 0} ${siteOf(page.url)}` : undefined),
    targetOf: ({ page }) => (page.url === null ? page.id : editionOf(page.url).key),
  }).map(([key, groups]) => {
    const [pages, [{ page, words }]] = [groups.flat().map((one) => one.page), groups[0]];
    const others = pages.length === 1 ? '' : ` The same holds for ${counted(pages.length - 1, 'more page')}.`;
    return { key, pages, advice: thinAdvice(page, words) + others, words };
  });
}

/** A table of contents may be taken for a menu and left out of the text. A menu's pages are linked from everywhere. */
async function isContents(audit: Audit, page: PageRow): Promise<boolean> {
  const references = await audit.reader.sites.references(page.key);
  const links = references === undefined ? [] : weightedLinks(references);
  const targets = [...new Set(links.flatMap(({ url }) => audit.pageAt(audit.destinationOf(url)) ?? []))];
  const isInMenu = (target: PageRow): boolean => audit.statsOf(target).inlinks > audit.pages.length / 2;
  const chapters = targets.filter((target) => audit.statsOf(target).inlinks <= MOST_INLINKS_OF_CHAPTER);
  return (
    chapters.length >= LEAST_CHAPTERS ||
    targets.filter((target) => isSectionOf(target, page) && !isInMenu(target)).length >= LEAST_SECTIONS
  );
}

/** "68" of "Chapter 68. Indexes", and "N.1" of "N.1. When Color is Used". */
const numberOf = ({ headline, title }: PageRow): string | undefined =>
  /^(?:\p{L}+\s)?((?:\d+|[A-Z])(?:\.\d+)*)[.:]?\s/u.exec(headline ?? title ?? '')?.[1];

/** By its address or by its number. */
function isSectionOf(section: PageRow, chapter: PageRow): boolean {
  const [path, folder] = [section, chapter].map(({ url }) => spellingKey(url ?? ''));
  return path.startsWith(`${folder}/`) || numberOf(section)?.startsWith(`${numberOf(chapter)}.`) === true;
}

function thinAdvice(page: PageRow, words: number): string {
  if (page.words === 0)
    return 'Its HTML has no main text. If a script writes the text, render it on the server; else add some, or mark the page noindex.';
  const fault = words === 0 ? "All its text is the site's template" : `It has ${counted(words, 'word')} of its own`;
  return `${fault}. Add to it, merge it into a fuller page, or mark it noindex.`;
}
