import { isUtf8 } from 'node:buffer';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { resolveAddress, addressShapeOf } from '../../crawl/sitemap/address.js';
import { withoutTracking } from '../../util/tracking.js';
import type { TrafficJob } from '../job.js';

/** The URL under which a row is stored, or words that follow its quoted address in an error. */
type Placement = { url: string; isKnown: boolean } | { flaw: string };

export function placeOf(address: string, job: Pick<TrafficJob, 'known' | 'site'>): Placement {
  const asWritten = placeAsWritten(address, job);
  if ('url' in asWritten && asWritten.isKnown) return asWritten;
  // A spreadsheet saves a question mark for each letter that the file's encoding lacks.
  if (/^[^#]*\?\?/.test(address))
    return { flaw: 'has question marks in place of letters; save the export as "CSV UTF-8"' };
  const repaired = ungarbled(address);
  return repaired === undefined ? asWritten : placeAsWritten(repaired, job);
}

function placeAsWritten(address: string, { known, site }: Pick<TrafficJob, 'known' | 'site'>): Placement {
  const shape = addressShapeOf(address);
  if (shape === 'path') {
    const match = known.atPath(address, site === undefined ? undefined : known.originsOf(site));
    if (typeof match === 'object') return { url: match.url, isKnown: true };
    if (site === undefined) return { flaw: 'is a path that no single site has; name its site with `site` (--site)' };
  }
  const base = site?.includes('://') ? site : `https://${site}`;
  const resolved = resolveAddress(
    shape === 'host' ? `https://${address}` : address,
    shape === 'path' ? base : undefined,
  );
  if ('flaw' in resolved) return resolved;
  const url = known.like(resolved.url);
  return { url: url ?? withoutTracking(resolved.url), isKnown: url !== undefined };
}

/** An export is UTF-8 without a byte order mark, which Excel opens as Windows-1252: "é" becomes "Ã©". */
function ungarbled(address: string): string | undefined {
  if (!/[\xc2-\xf4]/.test(address)) return undefined;
  try {
    const bytes = windows1252fromString(address);
    return isUtf8(bytes) ? Buffer.from(bytes).toString() : undefined;
  } catch {
    return undefined;
  }
}
