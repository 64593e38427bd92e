// The service, for a test that kills it again and again. It analyses on its one thread, so that it starts quickly, and
// its index writes a run for every few pages, so that kills fall into merges too.
import { pino } from 'pino';
import { openCatalog } from '../../src/catalog/open.js';
import { AddressRule } from '../../src/crawl/fetch/addresses.js';
import { Network } from '../../src/crawl/fetch/network.js';
import { Browser } from '../../src/crawl/render/browser.js';
import { Scanner } from '../../src/crawl/scan/scanner.js';
import { Watcher } from '../../src/crawl/watch/watcher.js';
import { startServer } from '../../src/http/server.js';
import { openSqliteStore } from '../../src/store/sqlite/sqlite-store.js';

async function serve(file) {
  const catalog = await openCatalog(await openSqliteStore(file, { entriesPerRun: 2 }));
  const scanner = new Scanner(catalog, new Network(new AddressRule(['127.0.0.1'])), new Browser(null));
  const [log, watcher] = [pino({ level: 'error' }, process.stderr), new Watcher(catalog, scanner)];
  const { url } = await startServer(catalog, { host: '127.0.0.1', port: 0, keys: [], log, scanner, watcher });
  for (const worker of [catalog.background, scanner]) worker.start((err) => log.error({ err }));
  console.log(url);
}

// It is started ahead of its turn, and told its database once its predecessor is dead.
process.stdin.once('data', (file) => serve(String(file)));
