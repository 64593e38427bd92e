import { pagesReadBy } from '../../contract/scan.js';
import { counted, grouped } from '../../text/figures.js';
import type { ScanProgress } from '../../store/scans.js';
import type { Ledger } from './ledger.js';
import { SEVERAL } from './outage.js';
import { foundBy } from './plan.js';

/** Ends a scan that has no URL left. */
export async function conclude(ledger: Ledger): Promise<void> {
  const { progress, scan } = ledger;
  const { root, listsOwnSite, errors } = progress;
  const isByLinksAlone = root !== null && !listsOwnSite;
  const failure = failureOf(progress);
  if (failure !== undefined) {
    ledger.error(scan.plan.url, failure);
    progress.errors.sort((a, b) => Number(b.detail === failure) - Number(a.detail === failure));
    return ledger.end('failed');
  }
  if (isByLinksAlone ? pagesReadBy(progress) > 0 : foundBy(progress) > 0) {
    raiseDoubts(ledger);
    return ledger.end('done');
  }
  const start = root === null ? undefined : await ledger.row(root.url);
  if (start !== undefined) {
    progress.notes = [];
    ledger.error(start.url, start.detail ?? 'leads to no page');
  } else if (errors.length === 0) ledger.error(scan.plan.url, 'lists no page');
  await ledger.end('failed');
}

/** Why what the scan has read is not the site. */
function failureOf(progress: ScanProgress): string | undefined {
  const { isDown = false, unavailable = 0, withheld = 0, counts } = progress;
  const read = pagesReadBy(progress);
  if (isDown || (unavailable >= SEVERAL && unavailable > read))
    return `The site seems down: ${counted(counts.failed, 'URL')} gave no page, and ${grouped(read)} did. What was stored of the others stays. Scan again once it is back.`;
  return withheld > read / 2 && withheld > 1
    ? `The site seems down or closed to the scan: ${grouped(withheld)} of ${counted(read, 'page')} were a bot challenge, a maintenance notice or a login.`
    : undefined;
}

/** Names what would make a site look cleaner than it is. */
function raiseDoubts(ledger: Ledger): void {
  const { root, counts, indexable, thin } = ledger.progress;
  const read = pagesReadBy(ledger.progress);
  if (read === 1 && ledger.scan.plan.maxPages !== 1 && (root?.isDiverted === true || counts.redirected > 1))
    ledger.error(ledger.scan.plan.url, 'its redirects all lead to one page, as to a login. Give credentials.');
  if (read > 1 && indexable === 0)
    ledger.note("Every page is noindex, as on a staging site, so noindex resolves none of this scan's clusters.");
  if (thin > read / 2)
    ledger.note(`${thin} of ${read} pages have next to no text. Text that scripts fill in is not seen.`);
}
