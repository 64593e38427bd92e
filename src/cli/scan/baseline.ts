// The duplicates that an earlier export lists, so that CI fails only on new ones.
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import type { Cluster } from '../../contract/answers.js';
import { Problem } from '../../contract/problem.js';
import { decodePage } from '../../core/extract/decode.js';
import { parseCsv } from '../../formats/csv.js';
import { parseWebUrl } from '../../util/url.js';
import { unreadable } from '../read-page.js';

const page = { id: z.string(), url: z.string().nullish() };
const Row = z.object({ cluster: z.string(), ...page, resolved: z.boolean().optional() });
const Clusters = z.array(
  z.object({ id: z.string(), resolved: z.boolean().optional(), pages: z.array(z.object(page)) }),
);
const Report = z.union([z.object({ clusters: Clusters }), z.object({ items: Clusters })]);

type Row = z.infer<typeof Row>;

/** For each page of a cluster that needed work, that cluster. */
export type Baseline = Map<string, string>;

const SEPARATORS = [',', ';', '\t'];

/** A spreadsheet saves "true" in its own language. */
const TRUE = /^(?:true|1|wahr|vrai|verdadero|verdadeiro|vero|waar|prawda|истина|doğru)$/i;

const addressOf = ({ id, url }: Pick<Row, 'id' | 'url'>): string => url || id;

export async function baselineText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new Problem('invalid_request', `--baseline: ${path}: ${unreadable(error).message}. Make it with --output.`);
  });
  return decodePage(bytes, 'text').trim();
}

export async function readBaseline(path: string): Promise<Baseline> {
  const text = await baselineText(path);
  try {
    const rows = rowsOf(text);
    return new Map(rows.filter(({ resolved }) => resolved !== true).map((row) => [addressOf(row), row.cluster]));
  } catch (error) {
    const cause = error instanceof z.ZodError ? 'it lacks their fields' : (error as Error).message;
    throw new Problem(
      'invalid_request',
      `--baseline: ${path} is no export of clusters as CSV, JSON or NDJSON: ${cause}`,
    );
  }
}

function rowsOf(text: string): Row[] {
  // NDJSON of no clusters is an empty file.
  return text === '' ? [] : text.startsWith('{') ? jsonRows(text) : csvRows(text);
}

function jsonRows(text: string): Row[] {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  // A whole report may be on one line too.
  const isRow = /"cluster"\s*:/.test(lines[0]) && !/"clusters"\s*:/.test(lines[0]);
  if (isRow) return lines.map((line) => Row.parse(JSON.parse(line)));
  const report = Report.parse(JSON.parse(text));
  return ('clusters' in report ? report.clusters : report.items).flatMap(({ id: cluster, resolved, pages }) =>
    pages.map((one) => ({ ...one, cluster, resolved })),
  );
}

function csvRows(text: string): Row[] {
  for (const delimiter of SEPARATORS) {
    const start = text.search(
      new RegExp(`^(?=.*${delimiter})(?:.*${delimiter})? *"?cluster"? *(?:${delimiter}|$)`, 'im'),
    );
    if (start < 0) continue;
    return parseCsv(text.slice(start), delimiter)
      .filter(({ id, url }) => id !== '' || Boolean(url))
      .map((row) => Row.parse({ ...row, id: row.id ?? row.url, resolved: TRUE.test(row.resolved ?? '') }));
  }
  throw new Error('no line has a column named "cluster"');
}

/** Those that join two pages which the baseline does not join. */
export function newClusters(clusters: Cluster[], baseline: Baseline): Cluster[] {
  const asInBaseline = originChange(
    [...baseline.keys()],
    clusters.flatMap(({ pages }) => pages.map(addressOf)),
  );
  return clusters.filter(({ pages }) => {
    const earlier = new Set(pages.map((one) => baseline.get(asInBaseline(addressOf(one)))));
    return earlier.size > 1 || earlier.has(undefined);
  });
}

/** Spells a present URL as the baseline would. A preview has another address at each build. */
export function originChange(known: string[], present: string[]): (url: string) => string {
  const [from, to] = [onlyOrigin(known), onlyOrigin(present)];
  return (url) => (from && to && url.startsWith(`${to}/`) ? from + url.slice(to.length) : url);
}

function onlyOrigin(addresses: string[]): string | undefined {
  const origin = parseWebUrl(addresses.at(0) ?? '')?.origin;
  return addresses.every((address) => address.startsWith(`${origin}/`)) ? origin : undefined;
}
