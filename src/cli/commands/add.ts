import { Command, Option } from 'commander';
import type { Client } from '../../client/client.js';
import type { PageInput } from '../../client/inputs.js';
import type { BatchResult } from '../../contract/answers.js';
import { Problem, type ProblemCode } from '../../contract/problem.js';
import { FORMAT_OF_EXTENSION } from '../../core/extract/format.js';
import { counted } from '../../util/figures.js';
import { withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { pagesOfInput, findInputs, type InputFile } from '../inputs.js';
import { collectionOption, dbOption, jsonOption, option, serverOption, webUrl } from '../options.js';
import { print, printJson, warn } from '../print.js';
import { Progress } from '../progress.js';
import { PAGE_EXTENSIONS, extensionOf } from '../read-page.js';

/** What is sent in one request. Progress moves, and an interrupted run has stored, in steps of this size. */
const REQUEST_PAGES = 1000;
const REQUEST_CHARACTERS = 16_000_000;

interface Options {
  collection: string;
  ext: string;
  baseUrl?: URL;
  id?: string;
  url?: string;
  json?: boolean;
}

interface Outcome extends Omit<BatchResult, 'errors'> {
  errors: { source: string; code: ProblemCode; detail: string }[];
}

export const addCommand = (): Command =>
  new Command('add')
    .summary('store pages')
    .description(
      'Store HTML, text, Markdown, PDF or Word files, every such file below a folder, or NDJSON with a Page a line. Adding a page again updates it.',
    )
    .argument('<paths...>', 'files, folders, or - for standard input')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(
      option('--base-url <url>', 'where the folder is served; pages then go by URL, not by path').argParser(webUrl),
    )
    .addOption(option('--ext <list>', 'the files to take from a folder').default(PAGE_EXTENSIONS.join(',')))
    .addOption(new Option('--id <id>', 'the id of a single page'))
    .addOption(new Option('--url <url>', 'the URL of a single page'))
    .addOption(jsonOption())
    .action(add);

async function add(paths: string[], options: Options, command: Command): Promise<void> {
  const extensions = options.ext.split(',').map((extension) => extension.trim().replace(/^\./, '').toLowerCase());
  const inputs = await findInputs(paths, {
    extensions,
    baseUrl: options.url === undefined ? options.baseUrl : undefined,
  });
  if (inputs.length > 1 && (options.id ?? options.url) !== undefined) {
    throw new Problem(
      'invalid_request',
      `--id and --url name one page, but there are ${inputs.length} files. For a folder, use --base-url.`,
    );
  }
  const outcome = await withClient(command, 'ingest', (client) => send(client, inputs, options));
  // A site's folder may hold scans and locked forms, which are no fault of the site.
  const isSkipped = ({ source }: Outcome['errors'][number]): boolean =>
    FORMAT_OF_EXTENSION.get(extensionOf(source)) === 'documentBase64' && !paths.includes(source);
  for (const { source, detail } of outcome.errors.filter(isSkipped)) warn(`Skipped ${source}: ${detail}`);
  outcome.failed -= outcome.errors.filter(isSkipped).length;
  outcome.errors = outcome.errors.filter((error) => !isSkipped(error));
  if (outcome.failed > 0) process.exitCode = EXIT.badInput;
  if (options.json) return printJson(outcome);
  for (const { source, detail } of outcome.errors) warn(`${source}: ${detail}`);
  const { stored, created, updated, unchanged, failed } = outcome;
  const failures = failed > 0 ? ` ${failed} failed.` : '';
  print(
    `Stored ${counted(stored, 'page')} in "${options.collection}": ${created} new, ${updated} updated, ${unchanged} unchanged.${failures}`,
  );
}

async function send(client: Client, inputs: InputFile[], options: Options): Promise<Outcome> {
  const outcome: Outcome = { stored: 0, created: 0, updated: 0, unchanged: 0, failed: 0, errors: [] };
  const progress = new Progress();
  let pending: { source: string; page: PageInput }[] = [];
  let characters = 0;

  async function flush(): Promise<void> {
    if (pending.length === 0) return;
    const result = await client.addBatch(
      options.collection,
      pending.map(({ page }) => page),
    );
    for (const count of ['stored', 'created', 'updated', 'unchanged', 'failed'] as const)
      outcome[count] += result[count];
    for (const { line, code, detail } of result.errors)
      outcome.errors.push({ source: pending[line - 1].source, code, detail });
    [pending, characters] = [[], 0];
  }

  try {
    for (const [index, input] of inputs.entries()) {
      for await (const entry of pagesOfInput(input, options)) {
        if ('problem' in entry) {
          outcome.failed += 1;
          outcome.errors.push({ source: entry.source, code: entry.problem.code, detail: entry.problem.message });
          continue;
        }
        // A line of a file may hold anything. The API says what is wrong with it.
        pending.push({ source: entry.source, page: entry.page as PageInput });
        characters += JSON.stringify(entry.page).length;
        progress.show(`Reading file ${index + 1} of ${inputs.length}, ${counted(outcome.stored, 'page')} stored`);
        if (pending.length >= REQUEST_PAGES || characters >= REQUEST_CHARACTERS) await flush();
      }
    }
    await flush();
  } finally {
    progress.clear();
  }
  return outcome;
}
