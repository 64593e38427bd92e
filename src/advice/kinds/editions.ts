import { siteOf } from '../../match/site.js';
import { nameOf } from '../../catalog/choices.js';
import { counted } from '../../text/figures.js';
import { groupedBy } from '../../text/lists.js';
import type { Audit } from '../audit.js';
import { inOrder } from '../causes.js';
import type { FindingDraft } from '../draft.js';
import { pairOf, toFixIn } from '../duplicates.js';

/** Editions that are duplicates, and that no `hreflang` links. One finding for each site. */
export function unlinkedEditions(audit: Audit): FindingDraft[] {
  const found = inOrder(audit, toFixIn(audit, 'edition')).filter(({ cause }) => cause === 'missing');
  return [...groupedBy(found, ({ of }) => siteOf(of.url))].map(([site, group]) => {
    const more = group.length === 1 ? '' : ` The same holds for ${counted(group.length - 1, 'more page')}.`;
    return {
      key: `missing ${site}`,
      pages: group.map(({ page }) => page),
      advice: `${nameOf(group[0].page)} and ${nameOf(group[0].of)} are editions for different languages or regions, with much the same text and no hreflang between them.${more} Make each edition name itself and the others with hreflang, so that searchers get their own. Do not redirect one to another, or give them one canonical.`,
      cause: 'missing',
      pairs: group.map(pairOf),
    };
  });
}
