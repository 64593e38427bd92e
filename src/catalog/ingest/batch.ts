import type { BatchResult } from '../../contract/answers.js';
import type { JsonLine } from '../../contract/ndjson.js';
import { Page } from '../../contract/page.js';
import { Problem, parse } from '../../contract/problem.js';
import type { Catalog } from '../catalog.js';
import { withDocumentRead } from '../documents/read-document.js';
import { poolFor } from '../pools.js';
import { commitPages } from './commit.js';
import type { PackedPages } from './packed-pages.js';
import { preparePages } from './prepare.js';
import { submissionOf, type Submission } from './submission.js';

/** Pages are analysed and committed in groups, which bounds the memory of a batch of any size. */
const GROUP_PAGES = 250;
const GROUP_BYTES = 4 * 1024 * 1024;
const GROUPS_IN_FLIGHT = 3;

/** A new thread costs seconds of compiling and much memory, so a batch takes more once the writer has waited so long. */
const WRITER_IDLE_MS = 4000;

const MOST_ERRORS = 1000;

/** Stores a page for each line, in order. A bad line costs only itself. */
export async function addBatch(catalog: Catalog, name: string, lines: AsyncIterable<JsonLine>): Promise<BatchResult> {
  const result: BatchResult = { stored: 0, created: 0, updated: 0, unchanged: 0, failed: 0, errors: [] };
  const commits: Promise<void>[] = [];
  let idleMs = 0;
  let prepared: Promise<Group[]> | undefined;
  try {
    for await (const group of groupsOf(lines, result)) {
      // Later groups are prepared while earlier ones are written.
      const next = (): Promise<Group[]> => prepare(catalog, name, group, result);
      prepared = prepared && idleMs < WRITER_IDLE_MS ? prepared.then(next) : next();
      const groups = prepared;
      const stored = Promise.resolve(commits.at(-1)).then(async () => {
        const waitingSince = performance.now();
        await groups;
        idleMs += performance.now() - waitingSince;
        return commit(catalog, name, await groups, result);
      });
      // A failure surfaces where the commit is awaited, which may be later than it happens.
      for (const step of [groups, stored]) step.catch(() => {});
      commits.push(stored);
      if (commits.length === GROUPS_IN_FLIGHT) await commits.shift();
    }
  } finally {
    await Promise.allSettled(commits);
  }
  await Promise.all(commits);
  result.errors.sort((a, b) => a.line - b.line);
  return result;
}

function noteFailure(result: BatchResult, line: number, { code, message }: Problem): void {
  result.failed += 1;
  if (result.errors.length < MOST_ERRORS) result.errors.push({ line, code, detail: message });
}

type Line = Submission & { line: number };

async function* groupsOf(lines: AsyncIterable<JsonLine>, result: BatchResult): AsyncGenerator<Line[]> {
  let group: Line[] = [];
  let bytes = 0;
  for await (const line of lines) {
    try {
      if ('problem' in line) throw line.problem;
      const page = await withDocumentRead(parse(Page, line.value, 'page'), 'bulk');
      group.push(Object.assign(submissionOf(page), { line: line.line }));
      bytes += page.document === undefined ? line.bytes : (page.text?.length ?? 0);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      noteFailure(result, line.line, error);
    }
    if (group.length < GROUP_PAGES && bytes < GROUP_BYTES) continue;
    yield group;
    [group, bytes] = [[], 0];
  }
  if (group.length > 0) yield group;
}

interface Group {
  lines: Line[];
  pages: PackedPages;
}

/** Of a group that is too costly, each page is tried alone. */
async function prepare(catalog: Catalog, name: string, lines: Line[], result: BatchResult): Promise<Group[]> {
  const pool = poolFor(lines.map(({ source }) => source));
  try {
    return [{ lines, pages: await catalog.workers.analyse(pool, preparePages, name, lines) }];
  } catch (error) {
    if (!(error instanceof Problem && error.code === 'too_costly')) throw error;
    const parts: Group[] = [];
    if (lines.length === 1) noteFailure(result, lines[0].line, error);
    else for (const line of lines) parts.push(...(await prepare(catalog, name, [line], result)));
    return parts;
  }
}

async function commit(catalog: Catalog, name: string, groups: Group[], result: BatchResult): Promise<void> {
  for (const { lines, pages } of groups) {
    const committed = await catalog.workers.write(commitPages, name, pages);
    if (committed === 'outdated') await commit(catalog, name, await prepare(catalog, name, lines, result), result);
    else {
      for (const status of committed.statuses) result[status] += 1;
      result.stored += committed.statuses.length;
    }
  }
}
