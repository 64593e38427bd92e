import { parseJsonLine } from './json-line.js';
import type { ParsedLine } from './request.js';
import { parseTextLine } from './text-line.js';

const FIRST_CELL = /^"[^"]*(?:""[^"]*)+"([,;\t]|$)/;

/** Each line is read on its own, because a log's format may have been changed while it was written. */
export function parseLogLine(line: string): ParsedLine {
  const text = line.startsWith('"') ? outOfCells(line) : line;
  return /^\s*\{/.test(text) ? parseJsonLine(text) : parseTextLine(text);
}

/** A spreadsheet splits a line at its commas or semicolons, and saves the parts that hold a quote in quotes. */
function outOfCells(line: string): string {
  const first = FIRST_CELL.exec(line);
  if (first === null) return line;
  const delimiter = first[1] || ',';
  const cell = new RegExp(`(?<=^|${delimiter})"([^"]*(?:""[^"]*)*)"(?=${delimiter}|$)`, 'g');
  return line.replace(cell, (_cell, content: string) => content.replaceAll('""', '"'));
}
