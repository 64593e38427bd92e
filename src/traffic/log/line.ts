import type { FileLine } from '../lines.js';
import { parseConsoleLine } from './caddy.js';
import { parseJsonLine } from './json-line.js';
import { NO_REQUEST, type ParsedLine } from './request.js';
import { parseTextLine } from './text-line.js';
import { fieldNamesIn, isDirective, parseW3cLine } from './w3c.js';

const FIRST_CELL = /^"[^"]*(?:""[^"]*)+"([,;\t]|$)/;
/** What syslog and Docker Compose put before a line. */
const BEFORE_JSON = /^[^{"]{1,200}[:|] +(?=\{\s*")/;

/** A parser for the lines of one file, in their order. A `#Fields:` line holds until the next. */
export function logParser(): (line: FileLine) => ParsedLine {
  let names: string[] | undefined;
  return (line) => {
    if (isDirective(line.text)) {
      names = fieldNamesIn(line.text) ?? names;
      return NO_REQUEST;
    }
    if (names === undefined) return parseLogLine(line.text);
    const parsed = parseW3cLine(line, names);
    if (!('flaw' in parsed)) return parsed;
    const other = parseLogLine(line.text);
    return 'flaw' in other ? parsed : other;
  };
}

/** Each line is read on its own, because a log's format may have been changed while it was written. */
export function parseLogLine(line: string): ParsedLine {
  const text = line.startsWith('"') ? outOfCells(line) : line;
  if (/^\s*\{/.test(text)) return parseJsonLine(text, parseLogLine);
  const parsed = parseTextLine(text);
  if (!('flaw' in parsed)) return parsed;
  if (text.startsWith('\x1f') && text[2] === '\b')
    return { flaw: 'starts gzip data. Import plain and gzipped files one by one, or join them with "zcat -f"' };
  const prefix = BEFORE_JSON.exec(text);
  if (prefix === null) return parseConsoleLine(text) ?? parsed;
  return parseJsonLine(text.slice(prefix[0].length), parseLogLine);
}

/** A spreadsheet splits a line at its commas or semicolons, and saves the parts that hold a quote in quotes. */
function outOfCells(line: string): string {
  const first = FIRST_CELL.exec(line);
  if (first === null) return line;
  const delimiter = first[1] || ',';
  const cell = new RegExp(`(?<=^|${delimiter})"([^"]*(?:""[^"]*)*)"(?=${delimiter}|$)`, 'g');
  return line.replace(cell, (_cell, content: string) => content.replaceAll('""', '"'));
}
