import { Command } from 'commander';
import type { Client } from '../../client/client.js';
import type { ClusterList } from '../../contract/answers.js';
import { counted } from '../../util/figures.js';
import { clusterLines, fetchClusters, samplingLine } from '../cluster-list.js';
import { withClient } from '../connect.js';
import { addExportOptions, type ExportOptions } from '../export-options.js';
import {
  addRuleOptions,
  collectionOption,
  dbOption,
  jsonOption,
  option,
  positiveInteger,
  ruleQuery,
  serverOption,
  type RuleOptions,
} from '../options.js';
import { writeOut } from '../output.js';
import { print, printJson } from '../print.js';
import { warnOfScans } from '../scan-warnings.js';

interface Options extends RuleOptions, ExportOptions {
  collection: string;
  limit?: number;
  unresolved?: boolean;
  json?: boolean;
}

export const clustersCommand = (): Command =>
  addExportOptions(addRuleOptions(new Command('clusters')))
    .summary('list the clusters of duplicates')
    .description("List the clusters of duplicates, largest first, with each page's similarity to the primary.")
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(option('--limit <count>', 'the most clusters to list').argParser(positiveInteger))
    .addOption(
      option(
        '--unresolved',
        'leave out those with no duplicate to fix: accepted, resolved by their tags, different subjects, pages of a list, placeholders',
      ),
    )
    .addOption(jsonOption())
    .action((options: Options, command: Command) => withClient(command, 'read', (client) => clusters(client, options)));

async function clusters(client: Client, options: Options): Promise<void> {
  const { collection, format, limit, unresolved = false } = options;
  const [rule, filter] = [ruleQuery(options), { resolved: unresolved ? false : undefined }];
  await warnOfScans(client, collection);
  if (format !== undefined)
    return writeOut(options.output, await client.exportClusters(collection, format, { ...rule, ...filter }));
  const list = await fetchClusters(client, collection, rule, filter, limit);
  if (options.json) return printJson(list);
  for (const cluster of list.items) for (const line of clusterLines(cluster)) print(line);
  printSummary(list, (await client.getCollection(collection)).pages, unresolved);
}

function printSummary(list: ClusterList, storedPages: number, isFiltered: boolean): void {
  const { items, total, resolvedClusters, sampledPages } = list;
  const kind = isFiltered ? 'unresolved ' : '';
  const clustered = items.reduce((sum, { size }) => sum + size, 0);
  const listed =
    items.length < total
      ? `The largest ${items.length} of ${counted(total, `${kind}cluster`)}`
      : counted(total, `${kind}cluster`);
  print(
    total === 0
      ? `No ${kind}duplicates among ${counted(storedPages, 'page')}.`
      : `${listed}, with ${clustered.toLocaleString('en')} of ${counted(storedPages, 'page')}.`,
  );
  if (resolvedClusters > 0) {
    const resolved = counted(resolvedClusters, 'resolved cluster');
    print(isFiltered ? `Left out: ${resolved}.` : `--unresolved leaves out the ${resolved}.`);
  }
  if (sampledPages > 0) print(samplingLine(sampledPages));
}
