import { pagesReadBy } from '../../contract/scan.js';
import { counted, grouped } from '../../util/figures.js';
import { SEVERAL } from './outage/outage.js';
import { foundBy } from './plan.js';
import type { ScanTransaction } from './record/transaction.js';

/** With this share of its pages unread, what is left is not the site. */
const FAILING_SHARE = 3 / 4;

/** Ends a scan that has no URL left. */
export async function conclude(transaction: ScanTransaction): Promise<void> {
  const { progress, scan } = transaction;
  const { root, listsOwnSite, errors } = progress;
  const isByLinksAlone = root !== null && !listsOwnSite;
  const { isDown = false, unavailable = 0, withheld = 0, counts } = progress;
  const [unread, all] = [unavailable + withheld, unavailable + pagesReadBy(progress)];
  const hasFailed = isDown || (unread >= SEVERAL && unread >= all * FAILING_SHARE);
  if (hasFailed || (unread >= SEVERAL && unread > all / 2)) {
    const detail =
      `${hasFailed ? 'The' : 'Much of the'} site seems down, or closed to the scan: ${counted(counts.failed, 'URL')} failed` +
      (withheld > 0 ? `, and ${grouped(withheld)} gave a bot challenge, a maintenance notice or a login` : '') +
      '. What was stored of them before stays.';
    errors.unshift({ url: scan.plan.url, detail });
    if (hasFailed) return transaction.end('failed');
  }
  if (isByLinksAlone ? pagesReadBy(progress) > 0 : foundBy(progress) > 0) {
    raiseDoubts(transaction);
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
