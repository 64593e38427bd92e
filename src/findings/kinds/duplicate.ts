import { nameOf } from '../../catalog/clusters/choices.js';
import { MOST_LISTED } from '../../contract/findings.js';
import { isOnlyAlike } from '../../core/clusters/classes/classify.js';
import { tailOf } from '../../core/clusters/classes/roots.js';
import { pointsAway } from '../../core/clusters/resolution.js';
import { isDownload } from '../../core/extract/markup.js';
import { siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import { counted } from '../../util/figures.js';
import type { Audit } from '../audit.js';
import { byCause } from '../causes.js';
import type { FindingDraft } from '../draft.js';
import { fixOf, disagrees, pairOf, toFixIn, type OfClass } from '../duplicates.js';
import { canonicalHeader, named } from '../wording.js';
import { stitchedByPage } from './stitched.js';

type Duplicate = OfClass<'spelling' | 'copy' | 'syndicated' | 'overlap'>;

const DIAGNOSES: Record<Duplicate['cause'], string> = {
  slash: 'The same page is served at addresses that differ in how they end, such as in a slash or an index file.',
  case: 'The same page is served at addresses that differ in upper and lower case.',
  scheme: 'The same page is served over both http and https.',
  host: 'The same page is served with and without "www".',
  parameters: 'The same page is served with other parameters.',
  print: 'A print or AMP view competes with its page.',
  download: 'A file to download competes with the web page that has its text.',
  variant: 'One product has a page for each size or colour.',
  copy: 'Much the same text is at more than one address.',
  syndication: 'Much the same text is on another site.',
  list: 'A list shows the whole of a page.',
  pagination: 'Different pages of a list show the same items.',
};

function instructionFor(one: Duplicate, pages: string, kept: string): string {
  if (one.cause === 'list') return `Show only a short excerpt of ${kept} on ${pages}.`;
  if (one.cause === 'pagination')
    return `Make ${pages} show other items than ${kept}, or answer 404 past the last page. Do not set a canonical to the first.`;
  if (isDownload(one.page)) {
    const header = `the header \`${canonicalHeader(one.of)}\` with ${pages}`;
    return fixOf(one) === 'rewrite'
      ? `Rewrite ${pages} to say what ${kept} does not. If they are meant to be one, have the server send ${header}.`
      : `Have the server send ${header}, so that visitors keep both and search engines count one.`;
  }
  return {
    redirect: `Redirect ${pages} to ${kept} with a 301, and link only to that.`,
    canonical: `Give ${pages} a canonical link to ${kept}, so that visitors keep both and search engines count one.`,
    noindex: `Google advises that a syndicated copy be noindex. If ${kept} is the original, have ${pages} marked so. If it is not, pin the original.`,
    rewrite: `Rewrite ${pages} to say what ${kept} does not. If they are meant to be one page, move what is worth keeping to the latter, and make it the canonical.`,
  }[fixOf(one)];
}

export async function duplicates(audit: Audit): Promise<FindingDraft[]> {
  const stitched = await stitchedByPage(audit);
  // A stitched page has advice of its own, and it is for that page to change, not for its sources.
  const isStitched = (one: Duplicate): boolean =>
    isOnlyAlike(one) && (stitched.has(one.page.key) || stitched.has(one.of.key));
  const found = toFixIn(audit, 'spelling', 'copy', 'syndicated', 'overlap').filter(
    (one) => !isStitched(one) && !disagrees(one),
  );
  return byCause(audit, found, {
    causeOf: (one) => (isSystematic(one) ? `${kindOf(one)} ${siteOf(one.page.url)}` : undefined),
    targetOf: (one) => `${kindOf(one)} ${nameOf(one.of)}`,
  }).map(([key, groups]) => ({ key, ...described(audit, groups) }));
}

/** Equal for those that get the same advice. */
const kindOf = (one: Duplicate): string => `${one.cause} ${fixOf(one)}${isDownload(one.page) ? ' header' : ''}`;

/** Whether software made the duplicate. Those that someone wrote or pasted are each a cause of their own. */
const isSystematic = (one: Duplicate): boolean =>
  one.cause !== 'copy' || (one.class === 'copy' && tailOf(one.page.url ?? '') === tailOf(one.of.url ?? ''));

/** `urls` and `duplicates` have only the first page to keep, since a program may take all the others for its copies. */
function described(audit: Audit, groups: Duplicate[][]): Omit<FindingDraft, 'key'> {
  const [[first], all] = [groups, groups.flat()];
  const [{ of: kept, cause }] = first;
  const [pages, cure] = [first.map(({ page }) => page), fixOf(first[0])];
  const others = all.length - first.length;
  const rest =
    others === 0
      ? []
      : [`Do the same for ${counted(others, 'more page')}; one change to a template or a server rule may mend all.`];
  return {
    pages: [kept, ...pages],
    affected: [...groups.map(([{ of }]) => of), ...all.map(({ page }) => page)],
    advice: [
      DIAGNOSES[cause],
      ...preconditionsOf(kept),
      instructionFor(first[0], named(pages), nameOf(kept)),
      ...rest,
    ].join(' '),
    cause,
    cure,
    cluster: audit.clusterOf(kept.key)?.id,
    duplicates: first.slice(0, MOST_LISTED - 1).map(({ page, similarity }) => ({ url: nameOf(page), similarity })),
    pairs: all.map(pairOf),
  };
}

function preconditionsOf(kept: PageRow): string[] {
  const steps = kept.noindex ? ['remove its noindex'] : [];
  if (pointsAway(kept)) steps.push('make its canonical name itself');
  return steps.length === 0 ? [] : [`The page to keep cannot be found as it is: first ${steps.join(' and ')}.`];
}
