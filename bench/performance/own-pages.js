import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decodePage } from '../../dist/core/extract/decode.js';

function linesOf(file) {
  const bytes = readFileSync(file);
  const text = new TextDecoder().decode(file.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  return text.split('\n').flatMap((line, i) => {
    try {
      return line.trim() === '' ? [] : [JSON.parse(line)];
    } catch (error) {
      throw new Error(`${file}, line ${i + 1}: ${error.message}`, { cause: error });
    }
  });
}

function pagesIn(file) {
  if (/\.html?$/i.test(file)) return [{ html: decodePage(readFileSync(file), 'html') }];
  return /\.(jsonl|ndjson)(\.gz)?$/i.test(file) ? linesOf(file) : [];
}

/** The pages of HTML in a file of JSON lines, or in a folder of such files and of HTML files. */
export function readPages(path) {
  const isFolder = statSync(path).isDirectory();
  const files = isFolder ? readdirSync(path, { recursive: true }).map((name) => join(path, name)) : [];
  const found = isFolder
    ? files
        .filter((file) => statSync(file).isFile())
        .sort()
        .flatMap(pagesIn)
    : linesOf(path);
  const pages = found.filter((page) => typeof page?.html === 'string');
  if (pages.length === 0) throw new Error(`${path} holds no HTML file, and no JSON line with an "html" field.`);
  return pages.map(({ url, html }, i) => ({ id: `page-${i}`, url, html }));
}
