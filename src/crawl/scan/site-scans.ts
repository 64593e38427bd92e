// Which scans of a collection are of one site.
import type { StoredScan } from '../../store/scans.js';
import type { Reader } from '../../store/store.js';

const SCANS_LOOKED_AT = 1000;

/** Where it starts, or its list's name. A list without one goes by its origin, else by its URLs. */
export const scannedSiteOf = ({ plan }: StoredScan): string => plan.source ?? `of ${plan.origin ?? plan.listed}`;

/** The newest first. */
export async function earlierScansOfSite({ scans }: Reader, scan: StoredScan): Promise<StoredScan[]> {
  const earlier = await scans.list(scan.collection, scan.key, SCANS_LOOKED_AT);
  return earlier.filter((other) => scannedSiteOf(other) === scannedSiteOf(scan));
}
