// Why the pages of a scan may not be the whole site.
import { isUnfinished, type Scan } from '../../contract/scan.js';
import { counted } from '../../util/figures.js';
import type { Child } from 'hono/jsx';
import { Notice, type Part } from './basics.js';

function gapsOf(scan: Scan): string[] {
  const { status, counts, errors, found, maxPages } = scan;
  if (isUnfinished(scan)) return ['is under way'];
  if (status !== 'done') return [status === 'failed' ? 'failed' : 'was cancelled'];
  const isCut = maxPages !== null && counts.skipped > 0 && found - counts.blocked > maxPages;
  return [
    isCut && `was limited to ${counted(maxPages, 'page')}`,
    counts.failed > 0 && `could not fetch ${counted(counts.failed, 'URL')}`,
    counts.blocked > 0 && `was not allowed to fetch ${counted(counts.blocked, 'URL')}`,
    errors.length > 0 && `had ${counted(errors.length + scan.omittedErrors, 'error')}`,
  ].filter((gap) => gap !== false);
}

export function ScanGaps({ scan, children }: { scan: Scan | undefined; children?: Child }): Part {
  const gaps = scan === undefined ? [] : gapsOf(scan);
  if (scan === undefined || gaps.length === 0) return <></>;
  return (
    <Notice tone={isUnfinished(scan) ? 'plain' : 'warn'}>
      The last scan {new Intl.ListFormat('en-GB').format(gaps)}, so pages may be missing here. {children}
    </Notice>
  );
}
