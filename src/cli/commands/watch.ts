import { Command } from 'commander';
import type { Catalog } from '../../catalog/catalog.js';
import { Problem } from '../../contract/problem.js';
import { WATCH_CHANGE_KINDS, type FetchNowResult, type Watch, type WatchChangeKind } from '../../contract/watch.js';
import { counted } from '../../util/figures.js';
import { minuteOf } from '../../util/time.js';
import { loginOf, typedUrl } from '../../util/typed-url.js';
import { normaliseUrl } from '../../util/url.js';
import { withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { addExportOptions, type ExportOptions } from '../export-options.js';
import { gather } from '../gather.js';
import {
  allowHostOption,
  browserOption,
  collectionOption,
  dbOption,
  jsonOption,
  option,
  positiveInteger,
  serverOption,
} from '../options.js';
import { writeOut } from '../output.js';
import { print, printJson, warn } from '../print.js';
import { addFetchOptions, addScopeOptions } from '../scan/options.js';
import type { RequestOptions } from '../scan/request.js';

interface Options extends RequestOptions {
  collection: string;
  dailyBudget?: number;
  json?: boolean;
}

interface ChangesOptions extends ExportOptions, Pick<Options, 'collection' | 'json'> {
  kind?: WatchChangeKind;
  limit: number;
}

interface FetchOptions extends Pick<Options, 'collection' | 'json'> {
  allowHost?: string[];
  browser?: string;
}

const withCommonOptions = (command: Command): Command =>
  command.addOption(dbOption()).addOption(serverOption()).addOption(collectionOption()).addOption(jsonOption());

function startCommand(): Command {
  const command = new Command('start')
    .description("start a watch, or replace the collection's")
    .argument('<site>', 'the address of a site, a sitemap or a feed');
  addFetchOptions(addScopeOptions(command)).addOption(
    option('--daily-budget <count>', 'the most requests in a day (default: 1000)').argParser(positiveInteger),
  );
  return withCommonOptions(command.optionsGroup('Options:')).action(start);
}

const changesCommand = (): Command =>
  withCommonOptions(
    addExportOptions(new Command('changes'))
      .description('list the pages that were added, changed, gone or redirected, newest first')
      .argument('[url]', 'only the changes of this one')
      .addOption(option('--kind <kind>', 'only changes of this kind').choices(WATCH_CHANGE_KINDS))
      .addOption(option('--limit <count>', 'the most changes to list').default(50).argParser(positiveInteger)),
  ).action(changes);

const fetchCommand = (): Command =>
  withCommonOptions(
    new Command('fetch')
      .description('fetch a watched page now, and say what came of it')
      .argument('<url>', 'its address')
      .addOption(allowHostOption())
      .addOption(browserOption()),
  ).action(fetchPage);

export const watchCommand = (): Command =>
  new Command('watch')
    .summary('keep a collection fresh')
    .description("Keep a collection fresh from a site. A running service does the fetching, within a day's budget.")
    .addCommand(startCommand())
    .addCommand(withCommonOptions(new Command('status').description('show how the watch stands')).action(status))
    .addCommand(changesCommand())
    .addCommand(fetchCommand())
    .addCommand(withCommonOptions(new Command('stop').description('end the watch; the pages stay')).action(stop));

async function start(site: string, options: Options, command: Command): Promise<void> {
  const { crawlInputOf, withCookies } = await import('../scan/request.js');
  const url = typedUrl(site);
  if (url === undefined)
    throw new Problem('invalid_request', `${site} is no web address. A watch reads no file or folder; a scan does.`);
  const { basicAuth = loginOf(url), ...others } = crawlInputOf(options);
  const input = { ...others, basicAuth, url: url.origin + url.pathname + url.search, dailyBudget: options.dailyBudget };
  await withClient(command, 'write', async (client, _, catalog) => {
    const watch = await client.putWatch(options.collection, await withCookies(input, options));
    if (options.json) printJson(watch);
    else print(headline(watch));
    if (catalog !== undefined) warn('The watch fetches while "pageprint serve" runs on this database.');
  });
}

async function status({ collection, json }: Options, command: Command): Promise<void> {
  const watch = await withClient(command, 'read', (client) => client.getWatch(collection));
  if (json) printJson(watch);
  else print(headline(watch), ...statusLines(watch));
}

function pageUrl(typed: string): string {
  const url = normaliseUrl(typedUrl(typed)?.href ?? '');
  if (url === undefined) throw new Problem('invalid_request', 'url: must be an http or https address');
  return url;
}

async function changes(typed: string | undefined, options: ChangesOptions, command: Command): Promise<void> {
  const { collection, format, kind, limit } = options;
  const filter = { kind, url: typed === undefined ? undefined : pageUrl(typed) };
  await withClient(command, 'read', async (client) => {
    if (format !== undefined)
      return writeOut(options.output, await client.exportWatchChanges(collection, format, filter));
    const list = await gather((paging) => client.listWatchChanges(collection, { ...filter, ...paging }), limit);
    if (options.json) return printJson(list);
    if (list.items.length === 0)
      return print("No change was found. The watch's first reading of a site counts as none.");
    for (const { foundAt, kind, url, detail } of list.items)
      print(`${minuteOf(foundAt)}  ${kind.padEnd(10)}  ${url}`, `  ${detail}`);
    const total = kind === undefined ? Object.values(list.counts).reduce((a, b) => a + b) : list.counts[kind];
    if (list.next !== null) print(`The newest ${list.items.length} of ${counted(total, 'change')}.`);
  });
}

async function fetchPage(typed: string, options: FetchOptions, command: Command): Promise<void> {
  const url = pageUrl(typed);
  const result = await withClient(command, 'read', (client, _, catalog) =>
    catalog === undefined ? client.fetchNow(options.collection, url) : fetchHere(catalog, url, options),
  );
  const { outcome, message, nextFetchAt } = result;
  if (options.json) printJson(result);
  else
    print(
      message,
      nextFetchAt === null ? 'It is no longer watched.' : `Its next fetch is at ${minuteOf(nextFetchAt)}.`,
    );
  if (outcome === 'failed' || outcome === 'blocked') process.exitCode = EXIT.unavailable;
}

/** It needs no service. As in a scan, the host that the user typed may be a private one. */
async function fetchHere(catalog: Catalog, url: string, options: FetchOptions): Promise<FetchNowResult> {
  const [{ AddressRule }, { Network }, { Browser }, { Scanner }, { fetchNow }] = await Promise.all([
    import('../../crawl/fetch/addresses.js'),
    import('../../crawl/fetch/network.js'),
    import('../../crawl/render/browser.js'),
    import('../../crawl/scan/scanner.js'),
    import('../../crawl/watch/fetch-now.js'),
  ]);
  const network = new Network(new AddressRule([...(options.allowHost ?? []), new URL(url).hostname]));
  const scanner = new Scanner(catalog, network, new Browser(options.browser), { isAlone: true });
  try {
    return await fetchNow(catalog, scanner, Date.now, options.collection, url);
  } finally {
    await scanner.stop();
    await network.close();
  }
}

async function stop({ collection, json }: Options, command: Command): Promise<void> {
  await withClient(command, 'read', (client) => client.deleteWatch(collection));
  if (json) printJson({ collection });
  else print(`"${collection}" is no longer watched. Its pages stay.`);
}

const headline = ({ url, dailyBudget }: Watch): string =>
  `Watching ${url}, with up to ${counted(dailyBudget, 'request')} a day.`;

function statusLines({ urls, due, spentToday, reserved, listedAt, nextListingAt, errors, notes }: Watch): string[] {
  if (listedAt === null) return ['The site has not been read yet. That takes a running "pageprint serve".'];
  return [
    `${counted(urls, 'URL')}, ${due.toLocaleString('en')} due. ${counted(spentToday - reserved, 'request')} today.`,
    `The sitemaps were read at ${listedAt}, and are read again at ${nextListingAt}.`,
    ...notes,
    ...errors.map(({ url, detail }) => `Error: ${url === null ? '' : `${url}: `}${detail}`),
  ];
}
