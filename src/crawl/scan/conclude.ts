import { pagesReadBy } from '../../contract/scan.js';
import type { ScanProgress } from '../../store/scans.js';
import { counted, grouped } from '../../util/figures.js';
import type { KeptScan } from './keep.js';
import { SEVERAL } from './outage/outage.js';
import { foundBy } from './plan.js';
import type { ScanTransaction } from './record/transaction.js';

/** With this share of its pages unread, what is left is not the site. */
const FAILING_SHARE = 3 / 4;

/** Of the pages that a scan should have read, how many it could not. */
function unreadOf(progress: ScanProgress): { unread: number; all: number } {
  const { unavailable = 0, withheld = 0 } = progress;
  return { unread: unavailable + withheld, all: unavailable + pagesReadBy(progress) };
}

/** How a scan that has no URL left ends. All but `done` are failures. */
export function endOf(progress: ScanProgress): 'done' | 'down' | 'empty' {
  const { unread, all } = unreadOf(progress);
  if (progress.isDown || (unread >= SEVERAL && unread >= all * FAILING_SHARE)) return 'down';
  const isByLinksAlone = progress.root !== null && !progress.listsOwnSite;
  return (isByLinksAlone ? pagesReadBy(progress) : foundBy(progress)) > 0 ? 'done' : 'empty';
}

/** Ends a scan that has no URL left. */
export async function conclude(transaction: ScanTransaction, kept: KeptScan | undefined): Promise<void> {
  const { progress, scan, writer } = transaction;
  const { root, errors, withheld = 0, counts } = progress;
  const [end, { unread, all }] = [endOf(progress), unreadOf(progress)];
  if (end === 'down' || (unread >= SEVERAL && unread > all / 2)) {
    const detail =
      `${end === 'down' ? 'The' : 'Much of the'} site seems down, or closed to the scan: ${counted(counts.failed, 'URL')} failed` +
      (withheld > 0 ? `, and ${grouped(withheld)} gave a bot challenge, a maintenance notice or a login` : '') +
      '. What was stored of them before stays.';
    errors.unshift({ url: scan.plan.url, detail });
    if (end === 'down') return transaction.end('failed');
  }
  if (end === 'done') {
    raiseDoubts(transaction);
    if (kept !== undefined) {
      progress.figures = kept.figures;
      await writer.scans.putResult(scan.key, kept.packed);
    }
    return transaction.end('done');
  }
  const start = root === null ? undefined : await transaction.row(root.url);
  if (start !== undefined) {
    progress.notes = [];
    transaction.error(start.url, start.detail ?? 'leads to no page');
  } else if (errors.length === 0) transaction.error(scan.plan.url, 'lists no page');
  await transaction.end('failed');
}

/** Names what would make a site look cleaner than it is. */
function raiseDoubts(transaction: ScanTransaction): void {
  const { root, counts, indexable, thin } = transaction.progress;
  const read = pagesReadBy(transaction.progress);
  if (read === 1 && transaction.scan.plan.maxPages !== 1 && (root?.isDiverted === true || counts.redirected > 1))
    transaction.error(
      transaction.scan.plan.url,
      'its redirects all lead to one page, as to a login. Give credentials.',
    );
  if (read > 1 && indexable === 0)
    transaction.note("Every page is noindex, as on a staging site, so noindex resolves none of this scan's clusters.");
  if (thin > read / 2) transaction.note(`${thin} of ${read} pages have next to no text.`);
}
