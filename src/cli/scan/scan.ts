import { resolve } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { Problem, parse } from '../../contract/problem.js';
import { isUnfinished } from '../../contract/scan.js';
import { CollectionName, clusterOverrides } from '../../contract/settings.js';
import { assertOwnNetwork, withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { assertOutput } from '../output.js';
import { warn } from '../print.js';
import { readBaseline } from './baseline.js';
import { failingKindsOf } from './fail-on.js';
import { readKnownFindings } from './known-findings.js';
import { performScan } from './perform.js';
import { reportFormatOf, report, urlsFormatOf, type Known, type ReportOptions } from './report.js';
import { requestOf, type RequestOptions } from './request.js';
import { targetOf, type TargetOptions } from './target.js';

export interface ScanOptions extends TargetOptions, RequestOptions, ReportOptions {
  allowHost?: string[];
  browser?: string;
  restart?: boolean;
  baseline?: string;
}

export async function scan(site: string, options: ScanOptions, command: Command): Promise<void> {
  const { collection, allowHost = [], browser, restart = false } = options;
  await checkReportOptions(options);
  const known = await knownIn(options);
  const target = await targetOf(site, options);
  const request = await requestOf(target, options);
  process.exitCode = await withClient(command, 'ingest', async (client, catchUp, catalog) => {
    assertOwnNetwork(command, catalog);
    const ended = await performScan(client, catalog, { collection, request, target, allowHost, browser, restart });
    if (isUnfinished(ended) || ended.status === 'cancelled') {
      warn(isUnfinished(ended) ? 'Interrupted. The same command goes on from here.' : 'The scan was cancelled.');
      return EXIT.interrupted;
    }
    await catchUp();
    return report(client, { ...ended, errors: [...target.errors, ...ended.errors] }, known, options);
  });
}

async function knownIn({ baseline, failOn }: ScanOptions): Promise<Known | undefined> {
  if (baseline === undefined) return undefined;
  const clusters = await readBaseline(baseline);
  return { clusters, findings: failingKindsOf(failOn).length === 0 ? [] : await readKnownFindings(baseline) };
}

/** A mistake in these must not show only after an hour of scanning. */
async function checkReportOptions(options: ReportOptions): Promise<void> {
  reportFormatOf(options);
  if (options.urls !== undefined) urlsFormatOf(options.urls);
  if (options.report !== undefined && !/\.html?$/i.test(options.report))
    throw new Problem('invalid_request', '--report: name an .html file.');
  const flagOfFile = new Map<string, string>();
  for (const flag of ['output', 'urls', 'report'] as const) {
    const path = options[flag];
    if (path === undefined) continue;
    const rival = flagOfFile.get(resolve(path));
    if (rival !== undefined) throw new Problem('invalid_request', `--${flag}: must name another file than --${rival}.`);
    flagOfFile.set(resolve(path), flag);
    await assertOutput(path);
  }
  parse(z.object({ collection: CollectionName, ...clusterOverrides }), options, 'options');
}
