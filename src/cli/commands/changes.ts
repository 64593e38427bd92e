import { Command } from 'commander';
import type { Client } from '../../client/client.js';
import { paginate } from '../../client/paginate.js';
import type { ScanChanges } from '../../contract/changes.js';
import { Problem } from '../../contract/problem.js';
import { counted } from '../../util/figures.js';
import { minuteOf } from '../../util/time.js';
import { changeSummaryLines, changedFindingLines, labelledLines } from '../change-list.js';
import { withClient } from '../connect.js';
import { collectionOption, dbOption, jsonOption, option, positiveInteger, serverOption } from '../options.js';
import { print, printJson } from '../print.js';

const USUAL_LIMIT = 20;

interface Options {
  collection: string;
  since?: string;
  limit?: number;
  json?: boolean;
}

export const changesCommand = (): Command =>
  new Command('changes')
    .summary('show what has changed since the scan before')
    .description(
      'List the findings that are new, fixed and remaining, and the pages that were added, removed and changed.',
    )
    .argument('[scan]', "a scan's id (default: the last that is done)")
    .addOption(option('--since <scan>', "an earlier scan's id (default: the site's scan before)"))
    .addOption(
      option('--limit <count>', `the most in each list (default: ${USUAL_LIMIT}, or all with --json)`).argParser(
        positiveInteger,
      ),
    )
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(jsonOption())
    .action((id: string | undefined, options: Options, command: Command) =>
      withClient(command, 'read', (client) => showChanges(client, id, options)),
    );

async function showChanges(client: Client, id: string | undefined, options: Options): Promise<void> {
  const { collection, since, json, limit = json ? undefined : USUAL_LIMIT } = options;
  const changes = await client.getScanChanges(collection, id ?? (await lastDoneScan(client, collection)), {
    since,
    limit,
  });
  if (json) return printJson(changes);
  const { pages, counts, trend } = changes;
  const sections = [
    changeSummaryLines(changes),
    changedFindingLines(changes, ['new', 'fixed', 'remaining']),
    (['added', 'removed', 'changed'] as const).flatMap((list) => labelledLines(list, pages[list], counts.pages[list])),
    trend.map(scanLineOf),
  ];
  print(...sections.flatMap((lines) => (lines.length === 0 ? [] : ['', ...lines])).slice(1));
}

const scanLineOf = ({ id, finishedAt, figures }: ScanChanges['trend'][number]): string =>
  `${id}  ${minuteOf(finishedAt)}  ${counted(figures.pages.total, 'page')}, ${counted(figures.findings + figures.unchecked, 'finding')}`;

async function lastDoneScan(client: Client, collection: string): Promise<string> {
  for await (const { id, status } of paginate((cursor) => client.listScans(collection, { cursor })))
    if (status === 'done') return id;
  throw new Problem('scan_not_found', `No scan of the collection "${collection}" is done. Run "pageprint scan" first.`);
}
