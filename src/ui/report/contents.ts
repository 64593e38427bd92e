// Gathers what a report says. Its limits keep the file small enough to be mailed.
import type { Client } from '../../client/client.js';
import { ServiceError } from '../../client/errors.js';
import type { RuleQuery } from '../../client/inputs.js';
import type { ClusterList } from '../../contract/answers.js';
import type { ScanChanges } from '../../contract/changes.js';
import type { Overview, SideBySide } from '../../contract/evidence.js';
import type { FindingList } from '../../contract/findings.js';
import type { Scan, ScanSummary } from '../../contract/scan.js';
import { scanSummaryOf } from '../../contract/scan-summary.js';
import { overridden } from '../../contract/settings.js';
import { LISTED_ROWS, firstRows, evidenceRowsOf } from '../evidence.js';
import { latestChanges } from '../latest-changes.js';

const MOST_CHANGES = 50;
const MOST_FINDINGS = 200;
const MOST_CLUSTERS = 100;
const MOST_COMPARISONS = 50;

/** Of each text, in UTF-16 units. */
export const LONGEST_COMPARED = 12_000;

interface Compared {
  /** What the findings call the two pages. */
  names: [string, string];
  sides: SideBySide;
}

export interface Contents {
  subject: string;
  madeAt: string;
  scans: ScanSummary;
  changes: ScanChanges | undefined;
  rule: Required<RuleQuery>;
  overview: Overview;
  findings: FindingList;
  /** Those that need work. */
  clusters: ClusterList;
  comparisons: Compared[];
}

export async function contentsOf(
  client: Client,
  collection: string,
  rule: RuleQuery,
  scan: Scan | undefined,
): Promise<Contents> {
  const query = { ...rule, scan: scan?.id };
  const { settings } = await client.getCollection(collection);
  const findings = await client.listFindings(collection, { ...query, limit: MOST_FINDINGS });
  const comparisons: Compared[] = [];
  for (const names of pairsIn(findings)) {
    try {
      comparisons.push({ names, sides: await client.sideBySide(collection, ...names, rule) });
    } catch (error) {
      // A watch may have deleted a page since the findings were made.
      if (!(error instanceof ServiceError && error.code === 'page_not_found')) throw error;
    }
  }
  return {
    subject: await subjectOf(client, collection, scan),
    madeAt: new Date().toISOString(),
    scans: scan ? scanSummaryOf([scan], 'The scan') : await client.getScanSummary(collection),
    changes: await latestChanges(client, collection, MOST_CHANGES, scan),
    rule: overridden(settings, rule),
    overview: await client.getOverview(collection, query),
    findings,
    clusters: await client.listClusters(collection, {
      ...query,
      resolved: false,
      sort: 'traffic',
      limit: MOST_CLUSTERS,
    }),
    comparisons,
  };
}

/** The first pair of every finding comes before the second of any. */
function pairsIn({ items }: FindingList): Compared['names'][] {
  const pairs = items.flatMap((finding, place) =>
    firstRows(evidenceRowsOf(finding), LISTED_ROWS)
      .flatMap(({ url, other }) => (other === undefined ? [] : { first: other, url }))
      .map((pair, turn) => ({ ...pair, place, turn })),
  );
  // Two sisters are often each other's closest, and two findings may share a pair.
  const seen = new Set<string>();
  return pairs
    .sort((a, b) => a.turn - b.turn)
    .filter(({ first, url }) => seen.size < seen.add(JSON.stringify([first, url].sort())).size)
    .slice(0, MOST_COMPARISONS)
    .sort((a, b) => a.place - b.place)
    .map(({ first, url }) => [first, url]);
}

/** The site that was scanned, else the collection. */
async function subjectOf(client: Client, collection: string, scan: Scan | undefined): Promise<string> {
  if (scan === undefined) return collection;
  const url = scan.url ?? (await client.listScanUrls(collection, scan.id, { limit: 1 })).items.at(0)?.url;
  return url === undefined ? collection : new URL(url).host;
}
