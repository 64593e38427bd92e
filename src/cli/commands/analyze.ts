import { Command } from 'commander';
import type { FullAnalysis } from '../../contract/answers.js';
import { counted } from '../../util/figures.js';
import { collapseWhitespace, firstCharacters } from '../../util/strings.js';
import { withClient } from '../connect.js';
import { dbOption, jsonOption, option, serverOption } from '../options.js';
import { print, printJson } from '../print.js';
import { readOrFail } from '../read-page.js';

const SHOWN_LENGTH = 100;

interface Options {
  collection?: string;
  includeSelectors?: string;
  excludeSelectors?: string;
  blocks?: boolean;
  json?: boolean;
}

export const analyzeCommand = (): Command =>
  new Command('analyze')
    .summary("show a page's main text")
    .description("Show a page's main text, or why each of its blocks is kept or dropped. It stores nothing.")
    .argument('<file>', 'an HTML, text, Markdown, PDF or Word file, or - for standard input')
    .addOption(option('--blocks', 'list every block, whether it is kept, and why'))
    .addOption(option('--include-selectors <css>', 'try these selectors of the main text'))
    .addOption(option('--exclude-selectors <css>', 'try these selectors of what is never main text'))
    .addOption(option('-c, --collection <name>', "use this collection's settings"))
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(jsonOption())
    .action(analyze);

async function analyze(file: string, options: Options, command: Command): Promise<void> {
  const { collection, includeSelectors, excludeSelectors, blocks } = options;
  const page = await readOrFail(file);
  const query = { collection, includeSelectors, excludeSelectors, blocks };
  const analysis = await withClient(command, collection === undefined ? 'none' : 'read', (client) =>
    client.analyze(page, query),
  );
  if (options.json) printJson(analysis);
  else for (const line of analysisLines(analysis)) print(line);
}

function analysisLines(analysis: FullAnalysis): string[] {
  const { text, blocks, words, lang, keywords } = analysis;
  const listed = blocks?.flatMap((block) => [
    `${block.kept ? 'kept   ' : 'dropped'}  ${block.reason}  ${block.element}`.trimEnd(),
    `         ${firstCharacters(collapseWhitespace(block.text), SHOWN_LENGTH)}`,
  ]);
  const terms = keywords.map(({ word }) => word).join(', ');
  return [
    ...(listed ?? text.split(/\r?\n/)),
    '',
    `${counted(words, 'word')} (${lang}). Keywords: ${terms || 'none'}.`,
    ...indexingLines(analysis),
  ];
}

function indexingLines({ canonical, noindex, hreflang }: FullAnalysis): string[] {
  return [
    ...(canonical === null ? [] : [`Canonical: ${canonical}`]),
    ...(noindex ? ['Robots: noindex'] : []),
    ...hreflang.map(({ lang, url }) => `Alternate (${lang}): ${url}`),
  ];
}
