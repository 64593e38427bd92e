import { Command } from 'commander';
import { z } from 'zod';
import type { Comparison } from '../../contract/answers.js';
import type { Page } from '../../contract/page.js';
import { Problem, parse } from '../../contract/problem.js';
import { ruleOverrides } from '../../contract/settings.js';
import { VARIANTS } from '../../core/match/methods.js';
import { percent } from '../../util/figures.js';
import { remoteClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { addRuleOptions, dbOption, jsonOption, ruleQuery, serverOption, type RuleOptions } from '../options.js';
import { passageLines, print, printJson } from '../print.js';
import { STANDARD_INPUT, inputNameOf, readOrFail } from '../read-page.js';

const PASSAGES = 10;

interface Options extends RuleOptions {
  server?: string;
  json?: boolean;
}

export const compareCommand = (): Command =>
  addRuleOptions(new Command('compare'))
    .summary('compare two pages')
    .description('Compare two pages. It needs no database. Exits with 1 if they are duplicates.')
    .argument('<a>', 'an HTML, text, Markdown, PDF or Word file, or - for standard input')
    .argument('<b>', 'the other')
    .addOption(serverOption())
    // Taken so that a script can pass the same flags to every command.
    .addOption(dbOption().hideHelp())
    .addOption(jsonOption())
    .action(compare);

async function compare(fileA: string, fileB: string, options: Options): Promise<void> {
  if (fileA === STANDARD_INPUT && fileB === STANDARD_INPUT)
    throw new Problem('invalid_request', 'Only one of the pages can come from standard input.');
  const [a, b] = [await readOrFail(fileA), await readOrFail(fileB)];
  const comparison = await (options.server === undefined
    ? compareHere(a, b, options)
    : remoteClient(options.server).compare(a, b, ruleQuery(options)));
  if (comparison.duplicate) process.exitCode = EXIT.duplicate;
  if (options.json) printJson(comparison);
  else print(...comparisonLines(comparison, inputNameOf(fileA), inputNameOf(fileB)));
}

async function compareHere(a: Page, b: Page, options: RuleOptions): Promise<Comparison> {
  const { compareAlone } = await import('../../catalog/check/analyze.js');
  const { withDocumentRead } = await import('../../catalog/documents/read-document.js');
  return compareAlone(
    await withDocumentRead(a),
    await withDocumentRead(b),
    parse(z.object(ruleOverrides), ruleQuery(options), 'options'),
  );
}

function comparisonLines(comparison: Comparison, nameA: string, nameB: string): string[] {
  const { duplicate, relation, similarity, coverage, matchCoverage, signals } = comparison;
  const passages = passageLines(comparison, PASSAGES);
  return [
    `${duplicate ? 'duplicate' : 'no duplicate'} (${relation}): ${percent(similarity)} similar`,
    `  ${percent(coverage)} of ${nameA} is in ${nameB}`,
    `  ${percent(matchCoverage)} of ${nameB} is in ${nameA}`,
    '',
    `Equal segments:  ${signals.segments.shared} of ${signals.segments.total}`,
    `Equal variants:  ${VARIANTS.filter((variant) => signals[variant]).join(', ') || 'none'}`,
    `Weight distance: ${signals.weightDistance.toFixed(3)}`,
    ...(passages.length > 0 ? ['', `Shared passages, in ${nameA}:`, ...passages.map((line) => `  ${line}`)] : []),
  ];
}
