import { nameOf } from '../../catalog/choices.js';
import { pace } from '../../store/pace.js';
import { weightedLinks } from '../../extract/references.js';
import type { Stretch } from '../../fingerprint/stretches.js';
import { OWN_WORDS } from '../../match/template-rule.js';
import { SHORTEST_BLOCK, maskedStretches } from '../../match/template.js';
import type { PageRow } from '../../store/store.js';
import { counted } from '../../text/figures.js';
import { awaitsCure, competes, isList, type Audit } from '../audit.js';
import type { FindingDraft } from '../draft.js';
import { isServicePage } from '../service-pages.js';

const LEAST_CHAPTERS = 10;
const MOST_INLINKS_OF_CHAPTER = 8;

/** An article is no thinner because other pages show it too. */
function ownWordsOf({ words, mask }: PageRow): number {
  const outside = (stretches: Stretch[]): number =>
    stretches.reduce((left, { start, end }) => left - (end - start), words);
  const own = outside(maskedStretches(mask));
  const isOriginal = mask.subject !== undefined && (mask.subject.sentence !== undefined || own < SHORTEST_BLOCK);
  return isOriginal ? outside(mask.ruled) : own;
}

export async function thinPages(audit: Audit): Promise<FindingDraft[]> {
  const drafts: FindingDraft[] = [];
  for (const page of audit.pages) {
    const words = ownWordsOf(page);
    const isJudged = words < OWN_WORDS && competes(page) && !isServicePage(page.url);
    if (isJudged && !awaitsCure(audit, page) && !(await isList(audit, page)) && !(await isContents(audit, page)))
      drafts.push({ key: nameOf(page), pages: [page], advice: thinAdvice(page, words), words });
    await pace();
  }
  return drafts;
}

/** A table of contents may be taken for a menu and left out of the text. A menu's pages are linked from everywhere. */
async function isContents(audit: Audit, { key }: PageRow): Promise<boolean> {
  const references = await audit.reader.sites.references(key);
  const links = references === undefined ? [] : weightedLinks(references);
  const targets = new Set(links.flatMap(({ url }) => audit.pageAt(audit.destinationOf(url)) ?? []));
  const chapters = [...targets].filter((target) => audit.standingOf(target).inlinks <= MOST_INLINKS_OF_CHAPTER);
  return chapters.length >= LEAST_CHAPTERS;
}

function thinAdvice(page: PageRow, words: number): string {
  if (page.words === 0)
    return 'Its HTML has no main text. If a script writes the text, render it on the server; else add some, or mark the page noindex.';
  const fault = words === 0 ? "All its text is the site's template" : `It has ${counted(words, 'word')} of its own`;
  return `${fault}. Add to it, merge it into a fuller page, or mark it noindex.`;
}
