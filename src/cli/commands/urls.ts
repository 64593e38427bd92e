import { Command } from 'commander';
import type { Client } from '../../client/client.js';
import type { BacklogUrl } from '../../contract/watch.js';
import { counted, viewsInWords } from '../../util/figures.js';
import { withClient } from '../connect.js';
import { addExportOptions, type ExportOptions } from '../export-options.js';
import { gather } from '../gather.js';
import { collectionOption, dbOption, jsonOption, option, positiveInteger, serverOption } from '../options.js';
import { writeOut } from '../output.js';
import { print, printJson } from '../print.js';

interface Options extends ExportOptions {
  collection: string;
  limit: number;
  json?: boolean;
}

export const urlsCommand = (): Command =>
  addExportOptions(new Command('urls'))
    .summary('list URLs by priority, with link rank and views')
    .description("List a collection's URLs, the highest priority first, and what each waits for.")
    .argument('[url]', 'only this one, with the reason in words')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(option('--limit <count>', 'the most URLs to list').default(50).argParser(positiveInteger))
    .addOption(jsonOption())
    .action((url: string | undefined, options: Options, command: Command) =>
      withClient(command, 'read', (client) => urls(client, url, options)),
    );

async function urls(client: Client, url: string | undefined, options: Options): Promise<void> {
  const { collection, format, limit } = options;
  if (format !== undefined) return writeOut(options.output, await client.exportUrls(collection, format, { url }));
  const list = await gather((paging) => client.listUrls(collection, { url, ...paging }), limit);
  if (options.json) return printJson(list);
  const { items } = list;
  if (items.length === 0) return print(`"${collection}" has no ${url === undefined ? 'URLs' : `URL ${url}`}.`);
  print(lineOf(['priority', 'link rank', 'views', 'tier', 'next fetch (UTC)', 'waits for', 'url']));
  for (const item of items) print(lineOf(cellsOf(item)));
  if (url !== undefined) print(items[0].why);
  else if (items.length < list.total) print(`The first ${items.length} of ${counted(list.total, 'URL')}.`);
}

const cellsOf = ({ priority, linkRank, views, viewsAtMost, tier, nextFetchAt, waiting, url }: BacklogUrl): string[] => [
  priority.toFixed(2),
  `${(100 * linkRank).toFixed(3)}%`,
  viewsInWords({ views, viewsAtMost }),
  tier,
  nextFetchAt?.slice(0, 16).replace('T', ' ') ?? '-',
  waiting,
  url,
];

/** A negative width aligns its column to the left. */
const WIDTHS = [8, 9, 10, -11, -16, -10, 0];

const lineOf = (cells: string[]): string =>
  cells.map((cell, i) => (WIDTHS[i] > 0 ? cell.padStart(WIDTHS[i]) : cell.padEnd(-WIDTHS[i]))).join('  ');
