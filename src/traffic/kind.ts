import { looksBinary } from '../formats/encoding.js';
import type { FileLine } from './lines.js';
import { logParser } from './log/line.js';
import { fieldNamesIn, isDirective } from './log/w3c.js';
import { unusable } from './unusable.js';

const KNOWN_FORMATS = 'Import a log in the common, combined or W3C format, or as JSON lines';

/** What a file is, if a line near its start looks so and none is a request. */
const OTHER_FILES: [RegExp, string][] = [
  [
    /^\d{4}\/\d\d\/\d\d [\d:]{8} \[[a-z]+\] |^\[\w{3} \w{3} [ \d]\d [\d:.]+ \d{4}\] \[/,
    "is a server's error log. Import its access log, which is often named access.log",
  ],
  [
    /^\d{4}-\d\d-\d\d\s\d\d:\d\d:\d\d\s.*\b(?:GET|POST|HEAD)\s/,
    'looks like a W3C log without its #Fields line. Put that line back before the requests',
  ],
  [
    /\[\d\d\/\w{3}\/\d{4}:[\d:]{8}"?[,;\t]/,
    'is an access log that a spreadsheet has split into columns. Import the log as the server wrote it',
  ],
  [
    /^\s*(?:\{\s*(?:"|$)|\[\s*(?:\{|$))/,
    'is JSON, but not an access log with an object on each line, as Caddy and CloudFront write it, or with $time_local or $time_iso8601, $request and $status under those names',
  ],
  [/^\s*<(?:\?xml|!doctype|html)/i, 'is HTML or XML. Import a Search Console export or an access log'],
  [
    /\b(?:GET|POST|HEAD)[\s",;]{1,4}(?:\/|https?:)/,
    `is a log in an unknown format: a line needs a [time], a quoted "request" and a status, in that order. ${KNOWN_FORMATS}`,
  ],
];

const TELLING_LINES = 20;

/** A second request, a second object, a directive, or an address that sticks to the end of the row before. */
const JOINED_LINES =
  / HTTP\/[\d.]+" \d{3} .* HTTP\/[\d.]+" \d{3} |\}\{"|.#Fields: |[,;\t][^,;\t=]{1,40}(?<=[\p{L}\d])(?<!%20|%2520)https?:\/\//su;

/** Tells by the first lines. Whatever is not a log or a known mistake is tried as an export. */
export function kindOf(sample: FileLine[]): 'log' | 'export' {
  if (sample.length === 0) throw unusable('is empty');
  if (sample.length === 1 && (sample[0].flaw === 'long' || JOINED_LINES.test(sample[0].text)))
    throw unusable("has no line breaks. curl's --data takes them out: send it with --data-binary");
  const parsed = sample.map(logParser());
  // An export's title may look like a directive.
  if (parsed.some((line, index) => !('flaw' in line) && !isDirective(sample[index].text))) return 'log';
  if (sample.some(({ text }) => fieldNamesIn(text) !== undefined)) {
    const flawed = parsed.find((line) => 'flaw' in line);
    if (flawed === undefined) return 'log';
    throw unusable(
      `is a W3C log, but line ${sample[parsed.indexOf(flawed)].number} ${flawed.flaw}. A line needs date, time, cs-method, cs-uri-stem and sc-status`,
    );
  }
  const start = sample.slice(0, TELLING_LINES).map(({ text }) => text);
  if (looksBinary(start.join('\n'))) throw unusable('is binary data. Import a Search Console export or an access log');
  const other = OTHER_FILES.find(([sign]) => start.some((text) => sign.test(text)));
  if (other !== undefined) throw unusable(other[1]);
  return 'export';
}
