// Pages that Googlebot reads only in part.
import type { Cut } from '../../core/extract/size.js';
import type { PageRow } from '../../store/pages.js';
import { appendTo } from '../../util/lists.js';
import type { Audit } from '../audit.js';
import { bySite } from '../by-site.js';
import type { FindingDraft } from '../draft.js';
import { named } from '../wording.js';

const PARTS: Record<Cut, string> = { text: 'some of the main text', canonical: 'the canonical', links: 'some links' };

const FIX = 'Move inline images, scripts, styles and data into files of their own';

export async function pagesOver2Mb(audit: Audit): Promise<FindingDraft[]> {
  const large = audit.pages.filter(({ markup }) => markup.bytes !== undefined);
  const truncated = new Set(await truncatedAmong(audit, large));
  const whole = large.filter((page) => !truncated.has(page));
  return draftsOf(audit, whole, '2 MB');
}

/** A page of an earlier release has no size, so all are looked up. */
export async function pagesOver15Mb(audit: Audit): Promise<FindingDraft[]> {
  return draftsOf(audit, await truncatedAmong(audit, audit.pages), '15 MB');
}

const truncatedAmong = async (audit: Audit, pages: PageRow[]): Promise<PageRow[]> =>
  audit.rowsOf([...(await audit.known.some(readTruncated, pages, audit)).keys()]);

const readTruncated = async (pages: PageRow[], { reader }: Audit): Promise<Map<number, true>> =>
  new Map((await reader.sites.truncatedAmong(pages.map(({ key }) => key))).map((key) => [key, true]));

function draftsOf(audit: Audit, large: PageRow[], limit: '2 MB' | '15 MB'): FindingDraft[] {
  const byCut = new Map<string, PageRow[]>();
  for (const page of large) if (!page.noindex) appendTo(byCut, page.markup.cut?.join() ?? '', page);
  return [...byCut].flatMap(([parts, alike]) =>
    bySite(audit, alike).map(([site, pages]) => {
      const { cut = [] } = pages[0].markup;
      const bytes = pages.reduce((most, { markup }) => Math.max(most, markup.bytes ?? 0), 0);
      const isHarmless = cut.length === 0 && limit === '2 MB';
      const size = `${named(pages)} ${pages.length === 1 ? 'is' : 'are'} over ${limit} uncompressed, and Googlebot reads only a page's first 2 MB.`;
      const advice = isHarmless
        ? `${size} The main text, the canonical and the links all come before that, so none of them is lost. ${FIX} if the HTML grows further.`
        : `${size} ${lossOf(cut)} ${FIX}, or split the page.`;
      return {
        key: `${site} ${parts}`,
        pages,
        advice,
        ...(bytes > 0 && { bytes, cut }),
        ...(isHarmless && { importance: 0 }),
      };
    }),
  );
}

const lossOf = (cut: Cut[]): string =>
  cut.length === 0
    ? 'It misses whatever comes after that.'
    : `It misses ${new Intl.ListFormat('en-GB').format(cut.map((part) => PARTS[part]))}.`;
