import type { BatchResult } from '../contract/answers.js';
import type { JsonLine } from '../contract/ndjson.js';
import { Page } from '../contract/page.js';
import { Problem, parse } from '../contract/problem.js';
import { derivationKey, type Derivation } from '../fingerprint/analysis.js';
import type { Analyst } from './analyst.js';
import type { Catalog } from './catalog.js';
import { settingsOf, writableCollection } from './collections.js';
import { editing } from './editing.js';
import { analysedInTurn, arrivalOf, asKept, type Arrival, type Incoming } from './intake.js';
import { pace } from '../store/pace.js';

/** Pages are analysed and committed in groups, which bounds the memory of a batch of any size. */
const GROUP_PAGES = 250;
const GROUP_BYTES = 4 * 1024 * 1024;
const GROUPS_IN_FLIGHT = 3;

/** A new thread spends seconds of CPU on compiling the analysis, so a batch takes more than one only after so long. */
const ONE_THREAD_MS = 8000;

const MOST_ERRORS = 1000;

/** Stores a page for each line, in order. A bad line costs only itself. */
export async function addBatch(catalog: Catalog, name: string, lines: AsyncIterable<JsonLine>): Promise<BatchResult> {
  const result: BatchResult = { stored: 0, created: 0, updated: 0, unchanged: 0, failed: 0, errors: [] };
  const commits: Promise<void>[] = [];
  const start = performance.now();
  let analysis: Promise<Group> | undefined;
  try {
    for await (const group of groupsOf(lines, result)) {
      // Later groups are analysed while earlier ones are written.
      const analyse = (): Promise<Group> => analyseGroup(catalog, name, group, result);
      analysis = analysis && performance.now() - start < ONE_THREAD_MS ? analysis.then(analyse) : analyse();
      const commit = Promise.all([analysis, commits.at(-1)]).then(([analysed]) =>
        storeGroup(catalog, name, analysed, result),
      );
      // A failure surfaces where the commit is awaited, which may be later than it happens.
      commit.catch(() => {});
      commits.push(commit);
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

type Line = Arrival & { line: number };

async function* groupsOf(lines: AsyncIterable<JsonLine>, result: BatchResult): AsyncGenerator<Line[]> {
  let group: Line[] = [];
  let bytes = 0;
  for await (const line of lines) {
    await pace();
    try {
      if ('problem' in line) throw line.problem;
      group.push(Object.assign(arrivalOf(parse(Page, line.value, 'page')), { line: line.line }));
      bytes += line.bytes;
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
  /** Those that could be analysed. */
  lines: Line[];
  derivation: string;
  pages: Iterable<Incoming>;
}

async function analyseGroup(catalog: Catalog, name: string, lines: Line[], result: BatchResult): Promise<Group> {
  const settings = settingsOf(await catalog.store.read((reader) => reader.collection(name)));
  return groupOf(catalog.analyst, lines, settings, result);
}

/** Of a group that is too costly, each page is tried alone. */
async function groupOf(analyst: Analyst, lines: Line[], settings: Derivation, result: BatchResult): Promise<Group> {
  const derivation = derivationKey(settings);
  try {
    return { lines, derivation, pages: await analysedInTurn(analyst, lines, settings) };
  } catch (error) {
    if (!(error instanceof Problem && error.code === 'too_costly')) throw error;
    const parts: Group[] = [];
    if (lines.length === 1) noteFailure(result, lines[0].line, error);
    else for (const line of lines) parts.push(await groupOf(analyst, [line], settings, result));
    return { lines: parts.flatMap((part) => part.lines), derivation, pages: parts.flatMap((part) => [...part.pages]) };
  }
}

function storeGroup(catalog: Catalog, name: string, group: Group, result: BatchResult): Promise<void> {
  return editing(catalog, name, writableCollection, async (editor, _writer, collection) => {
    const settings = settingsOf(collection);
    const isCurrent = group.derivation === derivationKey(settings);
    const { pages } = isCurrent ? group : await groupOf(catalog.analyst, group.lines, settings, result);
    for (const page of pages) {
      const { status } = await editor.submit(asKept(page, settings));
      result[status] += 1;
      result.stored += 1;
      await pace();
    }
  });
}
