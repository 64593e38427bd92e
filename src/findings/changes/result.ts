// A scan's pages and findings as they are kept. Stored: add only optional fields.
import { LRUCache } from 'lru-cache';
import type { Finding, FindingList } from '../../contract/findings.js';
import { packText, unpackText } from '../../store/packing.js';
import type { StoredScan } from '../../store/scans.js';
import type { Reader } from '../../store/store.js';
import { counted } from '../../util/figures.js';
import type { Audit } from '../audit.js';

/** Of a scan's findings as JSON. */
const MOST_CHARACTERS = 50_000_000;

/** A view asks for a result several times in a row. */
const CACHED_MS = 60_000;

export interface ScanResult extends Pick<FindingList, 'counts' | 'notes'> {
  /** With a hash of what counts as a change. They include the pages of earlier scans that this one did not read. */
  pages: [url: string, hash: string][];
  /** The URLs that failed, and those pages. */
  unread: string[];
  /** The most important first, each with all its `urls`. */
  findings: Finding[];
  /** Those of earlier scans that this one could not check. A later scan tells whether they are fixed. */
  unchecked: Finding[];
  unjudged: Audit['unjudged'];
  /** A hash of the settings and of the version of the analysis. */
  basis: string;
}

/** Without the findings that come after `mostCharacters`. Their kinds count as not judged. */
export function bounded(result: ScanResult, mostCharacters = MOST_CHARACTERS): ScanResult {
  const omitted: Finding[] = [];
  let left = mostCharacters;
  const [findings, unchecked] = [result.findings, result.unchecked].map((all) =>
    all.filter((finding) => {
      const { length } = JSON.stringify(finding);
      if (length > left) return void omitted.push(finding);
      left -= length;
      return true;
    }),
  );
  if (omitted.length === 0) return result;
  return {
    ...{ ...result, findings, unchecked },
    unjudged: [...new Set([...result.unjudged, ...omitted.map(({ kind }) => kind)])],
    notes: [...result.notes, `There was no room to keep ${counted(omitted.length, 'finding')} with the scan.`],
  };
}

export const packResult = (result: ScanResult): Uint8Array => packText(JSON.stringify(result));

const cache = new LRUCache<string, ScanResult>({ maxSize: 2 * MOST_CHARACTERS, ttl: CACHED_MS, ttlAutopurge: true });

/** Undefined if none was kept, or if it is damaged: that must not stop the site's next scan from keeping its own. */
export async function keptResult({ scans }: Reader, scan: StoredScan): Promise<ScanResult | undefined> {
  if (scan.progress.figures === undefined) return undefined;
  const known = cache.get(scan.id);
  if (known !== undefined) return known;
  const packed = await scans.result(scan.key);
  try {
    const text = unpackText(packed ?? new Uint8Array());
    const result = JSON.parse(text) as ScanResult;
    cache.set(scan.id, result, { size: text.length });
    return result;
  } catch {
    return undefined;
  }
}
