import { Command, Option } from 'commander';
import { z } from 'zod';
import type { PageInput } from '../../client/inputs.js';
import type { Comparison } from '../../contract/answers.js';
import type { Page } from '../../contract/page.js';
import { Problem, parse } from '../../contract/problem.js';
import { ruleOverrides } from '../../contract/settings.js';
import { VARIANTS } from '../../core/match/methods.js';
import { percent } from '../../util/figures.js';
import { remoteClient, withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { addRuleOptions, dbOption, jsonOption, ruleQuery, serverOption, type RuleOptions } from '../options.js';
import { passageLines, print, printJson } from '../print.js';
import { STANDARD_INPUT, inputNameOf, readOrFail } from '../read-page.js';
import { exitCodeByRewrites, failOnRewriteOption, gapLines, rewordedLines } from '../rewrites.js';

const PASSAGES = 10;

interface Options extends RuleOptions {
  server?: string;
  collection?: string;
  failOnRewrite?: boolean;
  json?: boolean;
}

export const compareCommand = (): Command =>
  addRuleOptions(new Command('compare'))
    .summary('compare two pages')
    .description('Compare two pages. Without --collection it needs no database. Exits with 1 if they are duplicates.')
    .argument('<a>', 'an HTML, text, Markdown, PDF or Word file, or - for standard input')
    .argument('<b>', 'the other')
    .addOption(serverOption())
    .addOption(dbOption())
    // It has no variable, as one that is set for other commands would make this one need a database.
    .addOption(new Option('-c, --collection <name>', "use a collection's settings and template, and its meaning"))
    .addOption(failOnRewriteOption())
    .addOption(jsonOption())
    .action(compare);

async function compare(fileA: string, fileB: string, options: Options, command: Command): Promise<void> {
  if (fileA === STANDARD_INPUT && fileB === STANDARD_INPUT)
    throw new Problem('invalid_request', 'Only one of the pages can come from standard input.');
  const [a, b] = [await readOrFail(fileA), await readOrFail(fileB)];
  const comparison = await comparisonOf(a, b, options, command);
  const { duplicate, rewrite, rewritesGap } = comparison;
  if (duplicate) process.exitCode = EXIT.duplicate;
  else if (options.failOnRewrite)
    process.exitCode = exitCodeByRewrites(rewrite === undefined ? undefined : rewrite !== null, rewritesGap);
  if (options.json) printJson(comparison);
  else print(...comparisonLines(comparison, inputNameOf(fileA), inputNameOf(fileB)));
}

async function comparisonOf(
  a: Page & PageInput,
  b: Page & PageInput,
  options: Options,
  command: Command,
): Promise<Comparison> {
  const [{ collection, server }, rule] = [options, ruleQuery(options)];
  if (collection !== undefined)
    return withClient(command, 'read', (client) => client.compare(a, b, { ...rule, collection }));
  if (server !== undefined) return remoteClient(server).compare(a, b, rule);
  const { compareAlone } = await import('../../catalog/check/analyze.js');
  const { withDocumentRead } = await import('../../catalog/documents/read-document.js');
  return compareAlone(
    await withDocumentRead(a),
    await withDocumentRead(b),
    parse(z.object(ruleOverrides), rule, 'options'),
  );
}

function comparisonLines(comparison: Comparison, nameA: string, nameB: string): string[] {
  const { duplicate, relation, similarity, coverage, matchCoverage, signals, rewrite, rewritesGap } = comparison;
  const passages = passageLines(comparison, PASSAGES);
  const how = rewrite?.translated ? 'translated' : 'reworded';
  return [
    `${duplicate ? 'duplicate' : 'no duplicate'} (${relation}): ${percent(similarity)} similar${rewrite ? ` in its words, and ${how}` : ''}`,
    `  ${percent(coverage)} of ${nameA} is in ${nameB}`,
    `  ${percent(matchCoverage)} of ${nameB} is in ${nameA}`,
    ...(rewrite ? [`  ${percent(rewrite.coverage)} of ${nameA} says what ${nameB} says`] : []),
    '',
    `Equal segments:  ${signals.segments.shared} of ${signals.segments.total}`,
    `Equal variants:  ${VARIANTS.filter((variant) => signals[variant]).join(', ') || 'none'}`,
    `Weight distance: ${signals.weightDistance.toFixed(3)}`,
    ...(passages.length > 0 ? ['', `Shared passages, in ${nameA}:`, ...passages.map((line) => `  ${line}`)] : []),
    ...(rewrite ? ['', `Sentences ${how} in ${nameA}:`, ...rewordedLines(rewrite, Infinity)] : []),
    ...gapLines(rewritesGap),
  ];
}
