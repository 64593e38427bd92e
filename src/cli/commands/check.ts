import { Command, Option } from 'commander';
import type { CheckQuery } from '../../client/inputs.js';
import type { Check, Match } from '../../contract/answers.js';
import { counted, percent } from '../../util/figures.js';
import { withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import {
  addRuleOptions,
  asTyped,
  collectionOption,
  dbOption,
  jsonOption,
  option,
  ruleQuery,
  serverOption,
  type RuleOptions,
} from '../options.js';
import { labelOf, passageLines, print, printJson, warn } from '../print.js';
import { readOrFail } from '../read-page.js';

const PASSAGES_OF_MATCH = 3;

interface Options extends RuleOptions {
  collection: string;
  id?: string;
  url?: string;
  limit?: string;
  json?: boolean;
}

export const checkCommand = (): Command =>
  addRuleOptions(new Command('check'))
    .summary('check a page against the stored ones')
    .description('Check a page against the stored ones, and store nothing. Exits with 1 if it is a duplicate.')
    .argument('<file>', 'an HTML, text, Markdown, PDF or Word file, or - for standard input')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(new Option('--id <id>', "the page's id, so that it does not match its own stored version"))
    .addOption(new Option('--url <url>', "the page's URL, to the same end"))
    .addOption(option('--limit <count>', 'the most matches to list (default: 20)'))
    .addOption(jsonOption())
    .action(check);

async function check(file: string, options: Options, command: Command): Promise<void> {
  const page = await readOrFail(file, options);
  const result = await withClient(command, 'read', async (client) => {
    const { pages } = await client.getCollection(options.collection);
    if (pages === 0) warn(`The collection "${options.collection}" is empty, so nothing can match.`);
    return client.check(options.collection, page, {
      ...ruleQuery(options),
      ...asTyped<CheckQuery>({ limit: options.limit }),
    });
  });
  if (result.verdict === 'duplicate') process.exitCode = EXIT.duplicate;
  if (options.json) printJson(result);
  else print(...checkLines(result));
}

function checkLines({ verdict, originality, template, page, matches, omitted }: Check): string[] {
  const words = counted(page.words, 'word');
  const templateShare = template.reduce((sum, { start, end }) => sum + end - start, 0) / page.text.length;
  return [
    verdict === 'thin'
      ? `thin: only ${words} of main text, too little to judge`
      : `${verdict}: ${percent(originality)} of its ${words} are original`,
    ...(template.length > 0
      ? [`${percent(templateShare)} of its text is template, which a site repeats on many pages.`]
      : []),
    ...matches.flatMap(matchLines),
    ...(omitted.matches > 0 ? ['', `${omitted.matches} more found; raise --limit to list them.`] : []),
    ...(omitted.candidates + omitted.commonPhrases > 0
      ? ['', 'Some of its text is on so many pages that only a sample of them was compared.']
      : []),
    ...(omitted.stalePages > 0
      ? ['', `Matches may be missing while stored pages are reindexed (${omitted.stalePages} to go).`]
      : []),
    ...(page.truncated ? ['', 'Only its first 15 MB were read.'] : []),
  ];
}

function matchLines(match: Match): string[] {
  const kind = match.duplicate ? `duplicate (${match.relation})` : 'overlap';
  return [
    '',
    labelOf(match.url ?? match.id),
    `  ${kind}, ${percent(match.similarity)} similar; it holds ${percent(match.coverage)} of this page`,
    ...passageLines(match, PASSAGES_OF_MATCH).map((line) => `  ${line}`),
  ];
}
