import { nameOf } from '../../catalog/clusters/choices.js';
import { isHeeded } from '../../core/extract/indexing/indexing.js';
import { isDownload } from '../../core/extract/markup.js';
import { siteOf } from '../../core/template/site.js';
import { counted } from '../../util/figures.js';
import { groupedBy } from '../../util/lists.js';
import type { Audit } from '../audit.js';
import { inOrder } from '../causes.js';
import type { FindingDraft } from '../draft.js';
import { pairOf, toFixIn, type OfClass } from '../duplicates.js';

const ADVICE = {
  missing: [
    'with much the same text and no hreflang between them',
    'Make each edition name itself and the others with hreflang, so that searchers get their own.',
  ],
  code: [
    'but their hreflang gives both the same code',
    'Give each edition a code of its own, such as en-GB and en-US, and use it on every page.',
  ],
};

/** Editions that are duplicates, and that their `hreflang` does not tell apart. One finding for each site and cause. */
export function unlinkedEditions(audit: Audit): FindingDraft[] {
  const found = inOrder(audit, toFixIn(audit, 'edition')).filter(
    (one) => one.cause === 'missing' || nameEachOther(one),
  );
  return [...groupedBy(found, ({ cause, of }) => `${cause} ${siteOf(of.url)}`)].map(([key, group]) => {
    const [{ page, of }] = group;
    const cause = group[0].cause === 'missing' ? 'missing' : 'code';
    const [fault, instruction] = ADVICE[cause];
    const more = group.length === 1 ? '' : ` The same holds for ${counted(group.length - 1, 'more page')}.`;
    const hasFile = group.some((one) => isDownload(one.page) || isDownload(one.of));
    const where = hasFile ? ' For a file, that goes in a Link header or the sitemap.' : '';
    return {
      key,
      pages: group.map((one) => one.page),
      advice: `${nameOf(page)} and ${nameOf(of)} are editions for different languages or regions, ${fault}.${more} ${instruction}${where} Do not redirect one to another, or give them one canonical.`,
      cause,
      pairs: group.map(pairOf),
    };
  });
}

/** If they do not, that is the fault to report. */
const nameEachOther = ({ page, of }: OfClass<'edition'>): boolean =>
  [
    [page, of],
    [of, page],
  ].every(([a, b]) => a.alternates.some((one) => isHeeded(one) && one.url === b.url));
