import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { Client } from '../../client/client.js';
import type { CheckQuery } from '../../client/inputs.js';
import type { Check, Match, Rewrite } from '../../contract/answers.js';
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
import { exitCodeByRewrites, failOnRewriteOption, gapLines, rewordedLines } from '../rewrites.js';

const PASSAGES_OF_MATCH = 3;
const SENTENCES_OF_REWRITE = 10;

interface Options extends RuleOptions {
  collection: string;
  id?: string;
  url?: string;
  limit?: string;
  failOnRewrite?: boolean;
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
    .addOption(failOnRewriteOption())
    .addOption(jsonOption())
    .action(check);

async function check(file: string, options: Options, command: Command): Promise<void> {
  const page = await readOrFail(file, options);
  const result = await withClient(command, 'read', async (client) => {
    const { pages } = await client.getCollection(options.collection);
    if (pages === 0) warn(`The collection "${options.collection}" is empty, so nothing can match.`);
    // A writer may hand in one file twice, under one name.
    if (page.id === resolve(file) && (await isStored(client, options.collection, page.id)))
      warn(`${file} is stored itself, and was left out. To compare with that version too, give --id new.`);
    return client.check(options.collection, page, {
      ...ruleQuery(options),
      ...asTyped<CheckQuery>({ limit: options.limit }),
    });
  });
  const { verdict, rewrites, rewritesGap } = result;
  if (verdict === 'duplicate') process.exitCode = EXIT.duplicate;
  else if (options.failOnRewrite) process.exitCode = exitCodeByRewrites(rewrites && rewrites.length > 0, rewritesGap);
  if (options.json) printJson(result);
  else print(...checkLines(result));
}

/** A key that may only check is not told. */
const isStored = (client: Client, collection: string, id: string): Promise<boolean> =>
  client.getPage(collection, id).then(Boolean, () => false);

function verdictLine({ verdict, originality, page, rewrites = [] }: Check): string {
  const [words, rewrite] = [counted(page.words, 'word'), rewrites.at(0)];
  const byWords =
    verdict === 'thin'
      ? `only ${words} of main text, too little to judge`
      : `${percent(originality)} of its ${words} are original`;
  if (rewrite === undefined) return `${verdict}: ${byWords}`;
  // A script may look for "duplicate" at the start, and must not find "unique" there.
  const label = verdict === 'duplicate' ? verdict : 'rewrite';
  return `${label}: ${percent(rewrite.coverage)} of it says what a stored page says; by wording alone, ${byWords}`;
}

function checkLines(result: Check): string[] {
  const { template, page, matches, rewrites = [], rewritesGap, omitted } = result;
  const templateShare = template.reduce((sum, { start, end }) => sum + end - start, 0) / page.text.length;
  return [
    verdictLine(result),
    ...(template.length > 0
      ? [`${percent(templateShare)} of its text is template, which a site repeats on many pages.`]
      : []),
    ...matches.flatMap(matchLines),
    ...(omitted.matches > 0 ? ['', `${omitted.matches} more found; raise --limit to list them.`] : []),
    ...rewrites.flatMap(rewriteLines),
    ...gapLines(rewritesGap),
    ...(omitted.candidates + omitted.commonPhrases > 0
      ? ['', 'Some of its text is on so many pages that only a sample of them was compared.']
      : []),
    ...(omitted.stalePages > 0
      ? ['', `Matches may be missing while stored pages are reindexed (${omitted.stalePages} to go).`]
      : []),
    ...(page.truncated ? ['', 'Only its first 15 MB were read.'] : []),
  ];
}

const rewriteLines = (rewrite: Rewrite): string[] => [
  '',
  labelOf(rewrite.url ?? rewrite.id),
  `  ${rewrite.translated ? 'translated' : 'reworded'}; it says what ${percent(rewrite.coverage)} of yours says`,
  ...rewordedLines(rewrite, SENTENCES_OF_REWRITE),
];

function matchLines(match: Match): string[] {
  const kind = match.duplicate ? `duplicate (${match.relation})` : 'overlap';
  return [
    '',
    labelOf(match.url ?? match.id),
    `  ${kind}, ${percent(match.similarity)} similar; it holds ${percent(match.coverage)} of your text`,
    ...passageLines(match, PASSAGES_OF_MATCH).map((line) => `  ${line}`),
  ];
}
