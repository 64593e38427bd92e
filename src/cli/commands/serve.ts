import { existsSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import { Problem } from '../../contract/problem.js';
import { VERSION } from '../../contract/version.js';
import { databaseName, isPostgres } from '../../store/location.js';
import { openDatabase } from '../connect.js';
import { apiKeysFromEnv, browserOption, collectCommaList, dbOption, option, webUrl } from '../options.js';

interface Options {
  port: number;
  host: string;
  db: string;
  publicUrl?: URL;
  allowHost?: string[];
  browser?: string;
  logLevel: string;
}

export const serveCommand = (): Command =>
  new Command('serve')
    .summary('run the HTTP service')
    .description(
      'Run the HTTP service. On any address but loopback it needs a key: in PAGEPRINT_API_KEY, or from "pageprint keys".',
    )
    .addOption(option('-p, --port <port>', 'the port; 0 picks a free one').default(8080).argParser(port))
    .addOption(option('--host <address>', 'the address to listen on').default('127.0.0.1'))
    .addOption(dbOption())
    .addOption(
      option('--public-url <url>', 'the address of a proxy in front of the service on loopback').argParser(webUrl),
    )
    .addOption(
      option('--allow-host <host-or-cidr...>', 'private hosts that scans and webhooks may reach').argParser(
        collectCommaList,
      ),
    )
    .addOption(browserOption())
    .addOption(
      option('--log-level <level>', 'the least level to log')
        .choices(['debug', 'info', 'warn', 'error', 'silent'])
        .default('info'),
    )
    .action(serve);

function port(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65535)
    throw new InvalidArgumentError('It must be a number from 0 to 65535.');
  return Number(value);
}

async function serve({ host, port, db, publicUrl, allowHost = [], browser, logLevel }: Options): Promise<void> {
  // The listeners stay: under npm, Ctrl-C arrives twice, and the second must not cut the stop short.
  const stopSignal = new Promise<string>((resolve) =>
    ['SIGTERM', 'SIGINT'].forEach((signal) => process.on(signal, resolve)),
  );
  const [
    { default: pino },
    { assertSafeToListen, startServer },
    { closeCatalog },
    { AddressRule },
    { Network },
    { Browser },
    { Scanner },
    { Watcher },
    { Dispatcher },
    { RankingKeeper },
    { resultToKeep },
  ] = await Promise.all([
    import('pino'),
    import('../../http/server.js'),
    import('../../catalog/open.js'),
    import('../../crawl/fetch/addresses.js'),
    import('../../crawl/fetch/network.js'),
    import('../../crawl/render/browser.js'),
    import('../../crawl/scan/scanner.js'),
    import('../../crawl/watch/watcher.js'),
    import('../../webhooks/dispatcher.js'),
    import('../../catalog/clusters/ranking-keeper.js'),
    import('../../findings/changes/keep.js'),
  ]);
  const keys = apiKeysFromEnv();
  // A start that is refused must leave no database behind.
  if (!isPostgres(db) && !existsSync(db)) assertSafeToListen(host, keys.length > 0);
  const rule = new AddressRule(allowHost);
  const network = new Network(rule);
  const log = pino({
    level: logLevel,
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  });
  const catalog = await openDatabase(db, { access: 'ingest', serves: true });
  const scanner = new Scanner(catalog, network, new Browser(browser), { resultTask: resultToKeep });
  const watcher = new Watcher(catalog, scanner);
  const dispatcher = new Dispatcher(catalog, rule);
  const rankings = new RankingKeeper(catalog);
  try {
    const server = await startServer(catalog, { host, port, keys, publicUrl, log, scanner, watcher }).catch(
      (error: NodeJS.ErrnoException) => {
        if (error instanceof Problem) throw error;
        const cause = error.code === 'EADDRINUSE' ? 'the port is in use. Choose another with --port.' : error.message;
        throw new Problem('internal_error', `Cannot listen on ${host}:${port}: ${cause}`);
      },
    );
    catalog.background.start((error) => log.error({ err: error }, 'reindexing stored pages failed'));
    catalog.embedder.start((error) => log.error({ err: error }, 'embedding stored pages failed'));
    scanner.start((error) => log.error({ err: error }, 'a scan failed'));
    watcher.start((error) => log.error({ err: error }, 'a round of a watch failed'));
    dispatcher.start((error) => log.error({ err: error }, 'sending a webhook failed'));
    rankings.start((error) => log.error({ err: error }, 'saving the clusters failed'));
    log.info({ url: server.url, docs: `${server.url}/docs`, db: databaseName(db), version: VERSION }, 'listening');
    // The log is for programs. A person at a terminal needs only this.
    if (process.stderr.isTTY) process.stderr.write(`\nOpen ${publicUrl?.href ?? `${server.url}/`} in a browser.\n\n`);
    log.info({ signal: await stopSignal }, 'stopping');
    await Promise.all([server.stop(), scanner.stop(), watcher.stop(), dispatcher.stop(), rankings.stop()]);
  } finally {
    await network.close();
    await closeCatalog(catalog);
  }
  log.info('stopped');
}
