import type { Command } from 'commander';
import type { Catalog } from '../../catalog/catalog.js';
import type { Client } from '../../client/client.js';
import type { ExportFormat, MigrationQuery } from '../../client/inputs.js';
import type { MigrationList, MigrationRow } from '../../contract/migration.js';
import { Problem } from '../../contract/problem.js';
import { REDIRECT_TALLY, type RedirectFormat } from '../../contract/redirects.js';
import { counted, grouped } from '../../util/figures.js';
import { assertOwnNetwork, withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { formatByName } from '../export-options.js';
import { gather } from '../gather.js';
import { assertOutput, writeOut } from '../output.js';
import { print, printJson, warn } from '../print.js';
import { scanSides, type SideScanOptions } from './scan-sides.js';
import { sideOf, type NamedSite } from './sides.js';
import { verify } from './verify.js';
import { wholeMap } from './whole-map.js';

const USUAL_LIMIT = 20;

export interface MigrateOptions extends SideScanOptions {
  oldUrl?: URL;
  newUrl?: URL;
  output?: string;
  format?: ExportFormat | RedirectFormat;
  limit?: number;
  json?: boolean;
  verify?: boolean;
}

export async function mapMigration(from: string, to: string, options: MigrateOptions, command: Command): Promise<void> {
  const { output, format = output && formatByName(output) } = options;
  if (output !== undefined) await assertOutput(output);
  if (output !== undefined && !format)
    throw new Problem('invalid_request', '--output: name a .csv or .ndjson file, or give --format.');
  async function run(client: Client, catchUp: () => Promise<void>, catalog?: Catalog): Promise<number> {
    const sides = [await sideOf(client, 'old', from, options.oldUrl), await sideOf(client, 'new', to, options.newUrl)];
    const [, { collection, kind }] = sides;
    const query = { to: collection, launchUrl: kind === 'folder' ? undefined : options.newUrl?.href };
    if (options.verify) return verify(client, sides, query, options);
    assertOwnNetwork(command, catalog);
    const exitCode = await scanSides(client, catalog, sides, options);
    if (exitCode !== EXIT.ok) return exitCode;
    await catchUp();
    await (format ? exportMap(client, sides, query, format, output) : listMap(client, sides, query, options));
    return EXIT.ok;
  }
  process.exitCode = await withClient(command, options.verify ? 'read' : 'ingest', run);
}

async function exportMap(
  client: Client,
  sides: NamedSite[],
  query: MigrationQuery,
  format: ExportFormat | RedirectFormat,
  output: string | undefined,
): Promise<void> {
  const [old] = sides;
  const file = Buffer.from(
    await new Response(await client.exportMigration(old.collection, format, query)).arrayBuffer(),
  ).toString();
  await writeOut(output, [file]);
  for (const line of summaryOf(await client.listMigration(old.collection, { ...query, limit: 1 }), sides, query))
    warn(line);
  const tally = new RegExp(`^"?# ${REDIRECT_TALLY}([^.]*)`, 'm').exec(file)?.[1];
  if (tally !== undefined && output !== undefined) warn(`Redirects: ${tally}. ${output} says where it goes.`);
}

async function listMap(
  client: Client,
  sides: NamedSite[],
  query: MigrationQuery,
  options: MigrateOptions,
): Promise<void> {
  const { json, limit = json ? Infinity : USUAL_LIMIT } = options;
  const [{ collection }] = sides;
  const list = await (limit === Infinity
    ? wholeMap(client, collection, query)
    : gather((paging) => client.listMigration(collection, { ...query, ...paging }), limit));
  if (json) return printJson(list);
  const more = list.total - list.items.length;
  print(
    ...list.items.flatMap(linesOf),
    ...(more > 0 ? [`and ${counted(more, 'more page')}. -o map.csv writes them all.`] : []),
    '',
    ...summaryOf(list, sides, query),
  );
}

const linesOf = ({ from, to, confidence, reason }: MigrationRow): string[] => [
  `${confidence.padEnd(6)}  ${from}`,
  ...(to === null || to === from ? [] : [`    to  ${to}`]),
  `        ${reason}`,
];

function summaryOf(
  { total, counts, newSite, notes }: MigrationList,
  [old, { kind }]: NamedSite[],
  { to, launchUrl }: MigrationQuery,
): string[] {
  const { sure, likely, none } = counts;
  const search = new URLSearchParams({ to, ...(launchUrl && { launchUrl }) }).toString();
  return [
    `${counted(total, 'old page')}: ${grouped(sure)} sure, ${grouped(likely)} likely, ${grouped(none)} with no successor.`,
    ...(newSite !== null && launchUrl === undefined && kind !== 'folder'
      ? [`The redirects lead to ${newSite}. If the site will be served elsewhere, give --new-url.`]
      : []),
    ...(likely + none > 0
      ? [`To decide the others, run "pageprint serve" and open /c/${old.collection}/migration?${search}`]
      : []),
    ...notes,
  ];
}
