import { Command } from 'commander';
import type { Client } from '../../client/client.js';
import { FINDING_KINDS, type Finding, type FindingKind, type FindingList } from '../../contract/findings.js';
import { factsOf, firstRows, pagesAfter, evidenceRowsOf, quotesOf, type EvidenceRow } from '../../ui/evidence.js';
import { counted } from '../../util/figures.js';
import { withClient } from '../connect.js';
import { addExportOptions, type ExportOptions } from '../export-options.js';
import { gather } from '../gather.js';
import {
  addRuleOptions,
  collectionOption,
  dbOption,
  jsonOption,
  option,
  positiveInteger,
  ruleQuery,
  serverOption,
  type RuleOptions,
} from '../options.js';
import { writeOut } from '../output.js';
import { labelOf, print, printJson } from '../print.js';
import { warnOfScans } from '../scan-warnings.js';

const USUAL_LIMIT = 20;
const PRINTED_ROWS = 6;
const PRINTED_QUOTES = 2;

interface Options extends RuleOptions, ExportOptions {
  collection: string;
  kind?: FindingKind;
  limit?: number;
  json?: boolean;
}

export const findingsCommand = (): Command =>
  addExportOptions(addRuleOptions(new Command('findings')))
    .summary('list what to fix, the most important first')
    .description('List what to fix, ranked by the traffic and link rank at stake.')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(option('--kind <kind>', 'only this kind').choices(FINDING_KINDS))
    .addOption(
      option('--limit <count>', `the most to list (default: ${USUAL_LIMIT}, or all with --json)`).argParser(
        positiveInteger,
      ),
    )
    .addOption(jsonOption())
    .action((options: Options, command: Command) => withClient(command, 'read', (client) => findings(client, options)));

async function findings(client: Client, options: Options): Promise<void> {
  const { collection, kind, format, json, limit = json ? Infinity : USUAL_LIMIT } = options;
  const query = { ...ruleQuery(options), kind };
  await warnOfScans(client, collection);
  if (format !== undefined) return writeOut(options.output, await client.exportFindings(collection, format, query));
  const list = await gather((paging) => client.listFindings(collection, { ...query, ...paging }), limit);
  if (json) return printJson(list);
  list.items.forEach((finding, i) => print(...linesOf(finding, i + 1)));
  print(...summaryOf(list, kind), ...list.notes);
}

function linesOf(finding: Finding, place: number): string[] {
  const { kind, cause, conflict, text, views, advice } = finding;
  const detail = conflict ?? cause ?? (text === undefined ? undefined : `"${text}"`);
  const rows = evidenceRowsOf(finding);
  const shown = firstRows(rows, PRINTED_ROWS);
  const more = pagesAfter(finding, rows, shown.length);
  return [
    `${place}. ${kind}${detail ? `: ${detail}` : ''}${views > 0 ? `, ${counted(views, 'view')}` : ''}`,
    `   ${advice}`,
    ...factsOf(finding).map(([name, values]) => `   ${name}: ${values.join(', ')}`),
    ...quotesOf(finding)
      .slice(0, PRINTED_QUOTES)
      .flatMap(({ label, url, lines }) => [`   ${label} ${labelOf(url)}`, ...lines.map((line) => `     ${line}`)]),
    ...shown.map(lineOf),
    ...(more > 0 ? [`           and ${counted(more, 'more page')}`] : []),
    '',
  ];
}

const lineOf = ({ role, url, notes = [] }: EvidenceRow): string =>
  `   ${role.padStart(6)}  ${labelOf(url)}${notes.length > 0 ? `  (${notes.join('; ')})` : ''}`;

function summaryOf({ items, total, counts }: FindingList, kind: FindingKind | undefined): string[] {
  const noun = kind === undefined ? 'finding' : `${kind} finding`;
  if (total === 0) return [`No ${noun}s.`];
  const kinds = FINDING_KINDS.filter((one) => counts[one] > 0).map(
    (one) => `${counts[one].toLocaleString('en')} ${one}`,
  );
  const all = `${counted(total, noun)}${kind === undefined ? `: ${kinds.join(', ')}` : ''}.`;
  return items.length < total ? [`The first ${items.length} of ${all}`, '--limit lists more.'] : [all];
}
