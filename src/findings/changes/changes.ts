import type { Catalog } from '../../catalog/catalog.js';
import { existingCollection, existingScan } from '../../catalog/collections.js';
import type { ScanChanges } from '../../contract/changes.js';
import { Problem } from '../../contract/problem.js';
import { isUnfinished } from '../../contract/scan.js';
import { earlierScansOfSite, scannedSiteOf } from '../../crawl/scan/site-scans.js';
import type { StoredScan } from '../../store/scans.js';
import type { Reader } from '../../store/store.js';
import { counted } from '../../util/figures.js';
import { iso } from '../../util/time.js';
import { byKey } from '../../util/walk.js';
import { shortenedFinding } from '../findings.js';
import { NOTHING_READ, carriedOver, differences, type Observed } from './compare.js';
import { keptResult, type ScanResult } from './result.js';

const TREND_SCANS = 20;

const finished = ({ id, finishedAt }: StoredScan): ScanChanges['scan'] => ({ id, finishedAt: iso(finishedAt ?? 0) });

export function getScanChanges(
  { store }: Catalog,
  name: string,
  id: string,
  query: { since?: string; limit?: number },
): Promise<ScanChanges> {
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const scan = await existingScan(reader, collection, id);
    const isCutShort = scan.status === 'failed' || scan.status === 'cancelled';
    const own = isCutShort ? undefined : await existingResult(reader, scan);
    const others = await earlierScansOfSite(reader, scan);
    const kept = others.filter(({ progress }) => progress.figures !== undefined);
    const since = query.since === undefined ? kept.at(0) : await existingScan(reader, collection, query.since);
    if (since !== undefined && since.key > scan.key)
      throw new Problem('invalid_request', `since: the scan "${since.id}" is later than the scan "${id}".`);
    const earlier = since && (await existingResult(reader, since));
    const isRemoved = own && since ? await removalTest(reader, scan, since) : (): boolean => false;
    const later = carriedOver(earlier ?? NOTHING_READ, own ?? NOTHING_READ, isRemoved);
    const notes = [
      isCutShort && `The scan ${scan.status === 'failed' ? 'failed' : 'was cancelled'}, so nothing counts as changed.`,
      !since && others.some(({ status }) => status === 'done') && 'The earlier scans of this site kept no findings.',
      own && unreadNote(later),
      own && earlier && own.basis !== earlier.basis && 'Some changes may come from other settings or another release.',
    ];
    return {
      ...{ scan: finished(scan), since: since ? finished(since) : null },
      ...listed(differences(earlier ?? NOTHING_READ, later), query.limit),
      trend: [scan, ...kept]
        .flatMap((one) => (one.progress.figures ? { ...finished(one), figures: one.progress.figures } : []))
        .slice(0, TREND_SCANS)
        .reverse(),
      notes: notes.filter((note) => typeof note === 'string'),
    };
  });
}

async function existingResult(reader: Reader, scan: StoredScan): Promise<ScanResult> {
  const result = await keptResult(reader, scan);
  if (result !== undefined) return result;
  const cause = isUnfinished(scan)
    ? 'it has not ended'
    : scan.status !== 'done'
      ? `its status is "${scan.status}"`
      : scan.progress.figures === undefined
        ? 'an earlier release or "pageprint migrate" ran it, or its errors say why'
        : 'what it kept is damaged';
  throw new Problem('scan_without_result', `The scan "${scan.id}" has no findings to compare: ${cause}.`);
}

/** A result has all the pages of its site's earlier scans that are left. Of another site's, it knows only those it asked for. */
async function removalTest({ scans }: Reader, scan: StoredScan, since: StoredScan): Promise<(url: string) => boolean> {
  if (scannedSiteOf(scan) === scannedSiteOf(since)) return () => true;
  const rows = await byKey(scans.urls.bind(scans, scan.key), ({ url }) => url);
  return (url) => ['gone', 'redirected'].includes(rows.get(url)?.outcome ?? '');
}

function unreadNote({ pages, unread }: Observed): string | undefined {
  const isUnread = new Set(unread);
  const { length } = pages.filter(([url]) => isUnread.has(url));
  if (length === 0) return undefined;
  return `The scan did not read ${counted(length, 'known page')}. Such a page is not removed, and its findings are not fixed.`;
}

type Lists = Pick<ScanChanges, 'pages' | 'findings'>;

function listed({ pages, findings }: Lists, limit = Infinity): Lists & Pick<ScanChanges, 'counts'> {
  const each = <Key extends string, Item, Value>(
    lists: Record<Key, Item[]>,
    map: (list: Item[]) => Value,
  ): Record<Key, Value> =>
    Object.fromEntries(Object.entries<Item[]>(lists).map(([key, list]) => [key, map(list)])) as Record<Key, Value>;
  const unchecked = findings.remaining.filter((one) => one.unchecked);
  const grown = findings.remaining.filter((one) => one.newPages);
  return {
    pages: each(pages, (urls) => urls.slice(0, limit)),
    findings: each(findings, (some) => some.slice(0, limit).map(shortenedFinding)),
    counts: {
      pages: each(pages, ({ length }) => length),
      findings: each({ ...findings, unchecked, grown }, ({ length }) => length),
    },
  };
}
