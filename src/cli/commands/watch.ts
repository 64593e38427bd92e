import { Command } from 'commander';
import { Problem } from '../../contract/problem.js';
import type { Watch } from '../../contract/watch.js';
import { counted } from '../../util/figures.js';
import { loginOf, typedUrl } from '../../util/typed-url.js';
import { withClient } from '../connect.js';
import { collectionOption, dbOption, jsonOption, option, positiveInteger, serverOption } from '../options.js';
import { print, printJson, warn } from '../print.js';
import { addFetchOptions, addScopeOptions } from '../scan/options.js';
import type { RequestOptions } from '../scan/request.js';

interface Options extends RequestOptions {
  collection: string;
  dailyBudget?: number;
  json?: boolean;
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

export const watchCommand = (): Command =>
  new Command('watch')
    .summary('keep a collection fresh')
    .description("Keep a collection fresh from a site. A running service does the fetching, within a day's budget.")
    .addCommand(startCommand())
    .addCommand(withCommonOptions(new Command('status').description('show how the watch stands')).action(status))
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

async function stop({ collection, json }: Options, command: Command): Promise<void> {
  await withClient(command, 'read', (client) => client.deleteWatch(collection));
  if (json) printJson({ collection });
  else print(`"${collection}" is no longer watched. Its pages stay.`);
}

const headline = ({ url, dailyBudget }: Watch): string =>
  `Watching ${url}, with up to ${counted(dailyBudget, 'request')} a day.`;

function statusLines({ urls, due, spentToday, listedAt, nextListingAt, errors, notes }: Watch): string[] {
  if (listedAt === null) return ['The site has not been read yet. That takes a running "pageprint serve".'];
  return [
    `${counted(urls, 'URL')}, ${due.toLocaleString('en')} due. ${counted(spentToday, 'request')} today.`,
    `The sitemaps were read at ${listedAt}, and are read again at ${nextListingAt}.`,
    ...notes,
    ...errors.map(({ url, detail }) => `Error: ${url === null ? '' : `${url}: `}${detail}`),
  ];
}
