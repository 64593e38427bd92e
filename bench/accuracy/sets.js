import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { fail } from './options.js';

export const toLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

export const fromLines = (text) =>
  text
    .split('\n')
    .filter((line) => line !== '')
    .map((line) => JSON.parse(line));

/** Each file of gzipped JSON lines in a folder, as `{name, rows}`. */
export function readSets(folder) {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.jsonl.gz')) : [];
  if (files.length === 0) fail(`${folder} has no .jsonl.gz file.`);
  return files.sort().map((file) => ({
    name: file.slice(0, -'.jsonl.gz'.length),
    rows: fromLines(gunzipSync(readFileSync(join(folder, file))).toString()),
  }));
}
