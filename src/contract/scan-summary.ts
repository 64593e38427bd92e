// How recent and how complete a collection's pages are, by its scans. It tells none of their addresses or options.
import { counted } from '../util/figures.js';
import { isUnfinished, pagesReadBy, type Scan, type ScanSummary } from './scan.js';

const CUT_SHORT: Partial<Record<Scan['status'], string>> = { failed: 'failed', cancelled: 'was cancelled' };

/** Each reads on after "The scan". */
function gapsOf(scan: Scan): string[] {
  const { status, counts, errors, omittedErrors, found, maxPages } = scan;
  if (status !== 'done') return [`${CUT_SHORT[status]} after ${counted(pagesReadBy(scan), 'page')}`];
  const isCut = maxPages !== null && counts.skipped > 0 && found - counts.blocked > maxPages;
  return [
    isCut && `was limited to ${counted(maxPages, 'page')}`,
    // Most sites forbid a few addresses, such as a cart's, on purpose.
    counts.blocked > found / 10 && `was not allowed to fetch ${counted(counts.blocked, 'URL')}`,
    // An error may only sum up the failed URLs.
    counts.failed > 0
      ? `could not fetch ${counted(counts.failed, 'URL')}`
      : errors.length > 0 && `had ${counted(errors.length + omittedErrors, 'error')}`,
  ].filter((gap) => gap !== false);
}

/** `scans` has the newest first. */
export function scanSummaryOf(scans: Scan[], subject = 'The last scan'): ScanSummary {
  const running = scans.find(isUnfinished);
  const ended = scans.filter((scan) => !isUnfinished(scan));
  const [last, read] = [ended.at(0), ended.find((scan) => pagesReadBy(scan) > 0)];
  const gaps = read === undefined ? [] : gapsOf(read);
  const warnings: ScanSummary['warnings'] = [];
  if (running !== undefined)
    warnings.push({ scan: running.id, detail: 'A scan is under way, so the results are partial.' });
  if (read !== undefined && gaps.length > 0) {
    const which = read === scans[0] ? subject : running ? 'The scan before' : 'The scan that last read pages';
    const detail = `${which} ${new Intl.ListFormat('en-GB').format(gaps)}, so the results are partial: pages may be missing or out of date.`;
    warnings.push({ scan: read.id, detail });
  }
  if (running === undefined && last !== undefined && last !== read) {
    const end = CUT_SHORT[last.status];
    warnings.push({
      scan: last.id,
      detail: `${read ? 'A later scan' : subject} ${end ? `${end} and ` : ''}read no page.`,
    });
  }
  return {
    scannedAt: read?.finishedAt ?? null,
    lastDone: scans.find(({ figures }) => figures !== null)?.id ?? null,
    scanning: running !== undefined,
    partial: running !== undefined || gaps.length > 0,
    warnings,
  };
}
