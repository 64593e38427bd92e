import type { BatchResult } from '../contract/answers.js';
import type { PageInput } from './inputs.js';

const REQUEST_PAGES = 1000;
const REQUEST_CHARACTERS = 8_000_000;
const MOST_ERRORS = 1000;

export type Pages = Iterable<PageInput> | AsyncIterable<PageInput>;

async function* groupsOf(pages: Pages): AsyncGenerator<string[]> {
  let lines: string[] = [];
  let characters = 0;
  for await (const page of pages) {
    const line = JSON.stringify(page ?? null);
    lines.push(line);
    characters += line.length;
    if (lines.length < REQUEST_PAGES && characters < REQUEST_CHARACTERS) continue;
    yield lines;
    [lines, characters] = [[], 0];
  }
  if (lines.length > 0) yield lines;
}

/** Several bounded requests, because not every `fetch` can stream a body, nor every proxy take one of any size. */
export async function sendInGroups(pages: Pages, send: (ndjson: string) => Promise<BatchResult>): Promise<BatchResult> {
  const total: BatchResult = { stored: 0, created: 0, updated: 0, unchanged: 0, failed: 0, errors: [] };
  let sent = 0;
  for await (const lines of groupsOf(pages)) {
    const result = await send(lines.join('\n'));
    for (const count of ['stored', 'created', 'updated', 'unchanged', 'failed'] as const) total[count] += result[count];
    for (const error of result.errors.slice(0, MOST_ERRORS - total.errors.length))
      total.errors.push({ ...error, line: sent + error.line });
    sent += lines.length;
  }
  return total;
}
