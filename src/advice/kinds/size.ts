// Pages with too little to index, and with too much.
import { pace } from '../../catalog/pace.js';
import { OWN_WORDS, maskedStretches } from '../../match/template.js';
import type { PageRow } from '../../store/store.js';
import { awaitsCure, competes, isList, nameOf, type Audit } from '../audit.js';
import type { Draft } from '../draft.js';
import { isServicePage } from '../service-pages.js';
import { counted } from '../wording.js';

const ownWordsOf = ({ words, mask }: PageRow): number =>
  maskedStretches(mask).reduce((left, { start, end }) => left - (end - start), words);

export async function thinPages(audit: Audit): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const page of audit.pages) {
    const words = ownWordsOf(page);
    const isJudged = words < OWN_WORDS && competes(page) && !isServicePage(page.url);
    if (isJudged && !awaitsCure(audit, page) && !(await isList(audit, page)))
      drafts.push({ key: nameOf(page), pages: [page], advice: thinAdvice(page, words), words });
    await pace();
  }
  return drafts;
}

function thinAdvice(page: PageRow, words: number): string {
  if (page.words === 0)
    return 'Its HTML has no main text. If a script writes the text, render it on the server; else add some, or mark the page noindex.';
  const fault = words === 0 ? "All its text is the site's template" : `It has ${counted(words, 'word')} of its own`;
  return `${fault}. Add to it, merge it into a fuller page, or mark it noindex.`;
}

export async function oversizedPages(audit: Audit): Promise<Draft[]> {
  const pages = audit.rowsOf(await audit.reader.sites.truncatedPages(audit.collection));
  const advice =
    'Its HTML is over 15 MB, and search engines ignore what comes after that. Move inline images, scripts and data into files of their own, or split the page.';
  return pages.map((page) => ({ key: nameOf(page), pages: [page], advice }));
}
