import { access, constants, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { Command, Option } from 'commander';
import type { Client } from '../../client/client.js';
import { ServiceError } from '../../client/errors.js';
import { Problem, parse } from '../../contract/problem.js';
import { Site, type TrafficResult } from '../../contract/traffic.js';
import { counted } from '../../util/figures.js';
import { withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { collectionOption, dbOption, jsonOption, option, serverOption } from '../options.js';
import { print, printJson, warn } from '../print.js';
import { Progress } from '../progress.js';
import { STANDARD_INPUT, chunksOf, inputNameOf, unreadable } from '../read-page.js';

const SHOWN_ERRORS = 10;

interface Options {
  collection: string;
  site?: string;
  clear?: boolean;
  json?: boolean;
}

interface Source {
  /** Its name in messages. */
  file: string;
  path: string;
}

type Outcome = { file: string } & (TrafficResult | { refused: string });

export const trafficCommand = (): Command =>
  new Command('traffic')
    .summary('import a Search Console export or an access log')
    .description(
      "Import a Search Console export as ZIP, Excel workbook or CSV, or access logs of nginx, Apache, Caddy, IIS or CloudFront, plain or gzipped. A file counts once, however often it is imported. No visitor's address is kept.",
    )
    .argument('[files...]', 'files, or - for standard input')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(option('--site <host>', 'the site of a log without hosts, if the collection has several'))
    .addOption(new Option('--clear', 'forget all earlier traffic, if the files have no fault'))
    .addOption(jsonOption())
    .action(traffic);

async function traffic(paths: string[], options: Options, command: Command): Promise<void> {
  await checkUsage(paths, options);
  const files = await withClient(command, paths.length > 0 ? 'write' : 'read', async (client) => {
    if (!options.clear)
      return sendAll(
        client,
        paths.map((path) => ({ file: inputNameOf(path), path })),
        options,
      );
    return withRereadable(paths, async (sources) => {
      for (const source of sources) assertSound(await send(client, source, { ...options, dryRun: true }));
      await client.clearTraffic(options.collection);
      if (!options.json) print(`Cleared the traffic of "${options.collection}".`);
      return sendAll(client, sources, options);
    });
  });
  if (files.some((file) => 'refused' in file || file.errors.length > 0)) process.exitCode = EXIT.badInput;
  const sumOf = (count: 'matched' | 'unmatched'): number =>
    files.reduce((sum, file) => sum + ('refused' in file ? 0 : file[count]), 0);
  if (options.json) printJson({ matched: sumOf('matched'), unmatched: sumOf('unmatched'), files });
}

async function checkUsage(paths: string[], { clear, site }: Options): Promise<void> {
  if (paths.length === 0 && !clear)
    throw new Problem('invalid_request', 'Name a file to import, or - for standard input, or give --clear.');
  parse(Site.optional(), site, '--site');
  for (const path of paths.filter((path) => path !== STANDARD_INPUT)) {
    await access(path, constants.R_OK).catch((error: unknown) => {
      throw new Problem('invalid_request', `${path}: ${unreadable(error).message}`);
    });
    if (clear && (await stat(path)).isDirectory())
      throw new Problem('invalid_request', `${path}: it is a folder. Name the files in it.`);
  }
}

/** Standard input and pipes are kept in a private temporary folder. */
async function withRereadable<Result>(paths: string[], work: (sources: Source[]) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'pageprint-'));
  try {
    const sources: Source[] = [];
    for (const path of paths) {
      const copy = path !== STANDARD_INPUT && (await stat(path)).isFile() ? path : join(folder, String(sources.length));
      if (copy !== path) await writeFile(copy, chunksOf(path));
      sources.push({ file: inputNameOf(path), path: copy });
    }
    return await work(sources);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The old traffic makes way only for files that can be imported whole. */
function assertSound(outcome: Outcome): void {
  const error = 'refused' in outcome ? undefined : outcome.errors.at(0);
  const fault =
    'refused' in outcome
      ? `: ${outcome.refused}`
      : error !== undefined
        ? `:${error.line}: ${error.detail}`
        : outcome.matched === 0 && outcome.unmatched > 0 && ': The collection knows none of its URLs.';
  if (fault !== false)
    throw new Problem(
      'invalid_request',
      `${outcome.file}${fault} Nothing was cleared or imported. To do so all the same, run --clear alone first.`,
    );
}

async function sendAll(client: Client, sources: Source[], options: Options): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const source of sources) {
    const outcome = await send(client, source, options);
    if (!options.json) show(outcome);
    outcomes.push(outcome);
  }
  return outcomes;
}

async function send(
  client: Client,
  { file, path }: Source,
  { collection, site, dryRun }: Options & { dryRun?: boolean },
): Promise<Outcome> {
  const progress = new Progress();
  // To the service, a file that cannot be read is only a body that ends early.
  let readFailure: unknown;

  async function* chunks(): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    try {
      for await (const chunk of chunksOf(path)) {
        bytes += chunk.length;
        progress.show(`Reading ${file}, ${Math.round(bytes / 1e6)} MB so far`);
        yield chunk;
      }
    } catch (error) {
      if (error instanceof Problem) readFailure = error;
      throw error;
    }
  }

  const source = Readable.from(chunks(), { highWaterMark: 1 });
  try {
    const body = Readable.toWeb(source) as ReadableStream<Uint8Array>;
    return { file, ...(await client.importTraffic(collection, body, { site, dryRun })) };
  } catch (error) {
    if (readFailure instanceof Problem) return { file, refused: readFailure.message };
    if (error instanceof ServiceError && error.code === 'invalid_request') return { file, refused: error.message };
    throw error;
  } finally {
    source.destroy();
    progress.clear();
  }
}

function show(outcome: Outcome): void {
  if ('refused' in outcome) return warn(`${outcome.file}: ${outcome.refused}`);
  const { file, errors, warnings, unmatchedSamples } = outcome;
  for (const { line, detail } of errors.slice(0, SHOWN_ERRORS)) warn(`${file}:${line}: ${detail}`);
  if (errors.length > SHOWN_ERRORS) warn(`${file}: There are more errors. --json lists the first 100.`);
  for (const warning of warnings) warn(`${file}: ${warning}`);
  print(`${file}: ${summaryOf(outcome)}`, ...unmatchedSamples.map((sample) => `  unmatched: ${sample}`));
}

function summaryOf({ kind, totals, ...counts }: TrafficResult): string {
  const stored =
    kind === 'log'
      ? `${counted(totals.views, 'view')} and ${counted(totals.crawls, 'visit')} of Googlebot`
      : `${counted(totals.clicks, 'click')} and ${counted(totals.impressions, 'impression')}`;
  const others = Object.entries({
    'counted before': counts.repeated,
    unmatched: counts.unmatched,
    ignored: counts.ignored,
    failed: counts.failed,
  }).flatMap(([name, count]) => (count > 0 ? `, ${count.toLocaleString('en')} ${name}` : []));
  return `${stored}. ${counted(counts.matched, kind === 'log' ? 'line' : 'row')} matched${others.join('')}.`;
}
