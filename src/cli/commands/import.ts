import { Readable } from 'node:stream';
import { Command, Option } from 'commander';
import type { MovedCollection } from '../../contract/installation.js';
import { Problem } from '../../contract/problem.js';
import type { ImportResult } from '../../contract/transfer.js';
import { unlessAborted } from '../../crawl/fetch/waiting.js';
import { counted } from '../../util/figures.js';
import { withClient } from '../connect.js';
import { withInstallation } from '../installation.js';
import { dbOption, jsonOption, option, serverOption } from '../options.js';
import { print, printJson, warn } from '../print.js';
import { Progress } from '../progress.js';
import { chunksOf, inputNameOf } from '../read-page.js';
import { withCleanUp } from '../signals.js';

interface Options {
  collection?: string;
  replace?: boolean;
  json?: boolean;
}

export const importCommand = (): Command =>
  new Command('import')
    .summary('make a collection or a whole installation from an export')
    .description(
      'Make a collection from a file of "pageprint export", whole or not at all. A file of "pageprint export --all" gives all its collections and keys, and needs --db.',
    )
    .argument('<file>', 'an export, plain or gzipped, or - for standard input')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(option('-c, --collection <name>', 'the collection (default: the name in the file)'))
    .addOption(new Option('--replace', 'delete what the imported collections have, once the whole file is read'))
    .addOption(jsonOption())
    .action(importFrom);

async function importFrom(
  file: string,
  { collection, replace = false, json }: Options,
  command: Command,
): Promise<void> {
  const rest = chunksOf(file);
  const progress = new Progress();
  try {
    // A foreign file is refused here, before a database is made for it.
    const { name, start } = await opening(rest).catch((error: unknown) => {
      throw error instanceof Problem ? new Problem(error.code, `${inputNameOf(file)}: ${error.message}`) : error;
    });
    const stopping = new AbortController();
    async function* chunks(): AsyncGenerator<Uint8Array> {
      yield* start;
      for (let bytes = 0; ;) {
        const next = await unlessAborted(rest.next(), [stopping.signal]);
        if (next.done) return;
        bytes += next.value.length;
        progress.show(`Importing ${inputNameOf(file)}, ${Math.round(bytes / 1e6)} MB so far`);
        yield next.value;
      }
    }
    // An import whose file breaks off deletes what it has stored.
    const undoneOnSignal = <Result>(importing: Promise<Result>): Promise<Result> =>
      withCleanUp(
        () => importing,
        () => (stopping.abort(), importing),
      );
    const result = await (name === undefined
      ? withInstallation(command, 'ingest', async (catalog) => {
          const { importInstallation } = await import('../../transfer/installation/import.js');
          return undoneOnSignal(importInstallation(catalog, chunks(), { replace }));
        })
      : withClient(command, 'ingest', (client, _catchUp, catalog) => {
          const body = Readable.toWeb(Readable.from(chunks(), { highWaterMark: 1 })) as ReadableStream<Uint8Array>;
          const importing = client.importCollection(collection ?? name, body, { replace });
          return catalog === undefined ? importing : undoneOnSignal(importing);
        }));
    progress.clear();
    for (const warning of result.warnings) warn(warning);
    if (json) printJson(result);
    else if ('keys' in result) print(...result.collections.map(summaryOf), `Imported ${counted(result.keys, 'key')}.`);
    else print(summaryOf(result));
  } finally {
    progress.clear();
    await rest.return(undefined);
  }
}

/** The collection's name in the file, or none for a whole installation, and the chunks that were read to learn it. */
async function opening(chunks: AsyncIterator<Uint8Array>): Promise<{ name?: string; start: Uint8Array[] }> {
  const { collectionIn, holdsInstallation, collectionNamesIn, readExport, readInstallation } =
    await import('../../transfer/read.js');
  const start: Uint8Array[] = [];
  async function* kept(): AsyncGenerator<Uint8Array> {
    yield* start;
    for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
      start.push(next.value);
      yield next.value;
    }
  }
  if (await holdsInstallation(kept())) {
    const records = readInstallation(kept());
    await collectionNamesIn(records);
    await records.return();
    return { start };
  }
  const records = readExport(kept());
  const { name } = await collectionIn(records);
  await records.return();
  return { name, start };
}

function summaryOf(result: ImportResult | MovedCollection): string {
  const { collection, pages, rulings, choices, traffic, webhooks, watch } = result;
  const { scans, deliveries } = { scans: 0, deliveries: 0, ...result };
  const parts = [
    counted(pages, 'page'),
    rulings > 0 && counted(rulings, 'template ruling'),
    choices > 0 && counted(choices, 'pinned or accepted page'),
    traffic > 0 && `the traffic of ${counted(traffic, 'URL')}`,
    scans > 0 && counted(scans, 'scan'),
    webhooks > 0 && counted(webhooks, 'webhook'),
    deliveries > 0 && counted(deliveries, 'webhook event'),
    watch && 'the watch',
  ];
  return `Imported into "${collection}": ${parts.filter(Boolean).join(', ')}.`;
}
