// Why the pages may not be the whole site as it is now.
import type { ScanSummary } from '../../contract/scan.js';
import { useVisit } from '../visit.js';
import { Notice, type Part } from './basics.js';
import { Live } from './lists.js';

/** While a scan is under way, it has the view renewed. */
export function ScanWarnings({ summary: { warnings, scanning } }: { summary: ScanSummary }): Part {
  const visit = useVisit();
  return (
    <Live id="scan-warnings" isPending={scanning}>
      {warnings.map(({ scan, detail }) => (
        <Notice tone="warn">
          {detail} {visit.may('admin') && <a href={visit.places.to(`scans/${scan}`)}>See the scan</a>}
        </Notice>
      ))}
    </Live>
  );
}
