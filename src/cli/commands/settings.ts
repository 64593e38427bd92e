import { Command } from 'commander';
import type { Collection } from '../../contract/answers.js';
import { Problem } from '../../contract/problem.js';
import { DEFAULT_SETTINGS } from '../../contract/settings.js';
import { counted } from '../../util/figures.js';
import { withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { collectionOption, dbOption, jsonOption, serverOption } from '../options.js';
import { print, printJson, warn } from '../print.js';

interface Options {
  collection: string;
  json?: boolean;
}

export const settingsCommand = (): Command =>
  new Command('settings')
    .summary("show or change a collection's settings")
    .description(
      "Show a collection's settings, or change those that are named. For a list, give its name once for each item, or once with nothing to empty it.",
    )
    .argument('[name=value...]', 'such as threshold=0.8 excludeSelectors=.terms "ignorePhrases=Free shipping"')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(jsonOption())
    .action(settings);

async function settings(assignments: string[], options: Options, command: Command): Promise<void> {
  const changes = changesOf(assignments);
  const collection = await withClient(
    command,
    assignments.length === 0 ? 'read' : 'ingest',
    async (client, catchUp, catalog) => {
      if (assignments.length > 0) {
        for (const warning of (await client.putCollection(options.collection, changes)).warnings) warn(warning);
        await catchUp();
        // Once the embedder has finished, only a failure can hold it up.
        if (changes.meaning === true && catalog?.embedder.detail !== undefined) process.exitCode = EXIT.unavailable;
      }
      return client.getCollection(options.collection);
    },
  );
  if (options.json) printJson(collection);
  else print(...collectionLines(collection));
}

/** Each value takes the type of its setting where it can, and the API validates it. */
function changesOf(assignments: string[]): Record<string, unknown> {
  const usual = new Map<string, unknown>(Object.entries(DEFAULT_SETTINGS));
  const changes = new Map<string, unknown>();
  for (const assignment of assignments) {
    const [, name = '', value = ''] = /^(\w+)=(.*)$/s.exec(assignment) ?? [];
    if (!usual.has(name))
      throw new Problem(
        'invalid_request',
        `"${assignment}" must be NAME=VALUE, for one of ${[...usual.keys()].join(', ')}.`,
      );
    const earlier = (changes.get(name) ?? []) as string[];
    changes.set(name, Array.isArray(usual.get(name)) ? [...earlier, value].filter(Boolean) : scalarOf(value));
  }
  return Object.fromEntries(changes);
}

function scalarOf(value: string): unknown {
  if (value === 'true' || value === 'false') return value === 'true';
  return /^[\d.]+$/.test(value) && Number.isFinite(Number(value)) ? Number(value) : value;
}

function collectionLines({ name, pages, settings: values, rederiving }: Collection): string[] {
  const work = values.meaning ? 'embedded' : 'reindexed';
  return [
    `"${name}" has ${counted(pages, 'page')}.`,
    ...(rederiving === null ? [] : [`They are being ${work}: ${rederiving.done} of ${rederiving.total} are done.`]),
    ...(rederiving?.detail === undefined ? [] : [rederiving.detail]),
    ...Object.entries(values).map(([setting, value]) => `  ${setting.padEnd(18)}${JSON.stringify(value)}`),
  ];
}
