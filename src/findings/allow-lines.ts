// The Allow lines that open some files to a crawler. Of the rules that match a URL, the longest decides.
import { spellPattern } from '../crawl/robots/spelling.js';
import { appendTo } from '../util/lists.js';
import { commonFolder } from './folders.js';

/** More files than this are opened by folder and type: a bundler's hundred names change with every release. */
const MOST_NAMED = 5;

/** Such a file is the same under any query, which only gives its version. */
const STATIC_TYPE = /\.(?:m?js|css)$/;

interface Opening {
  path: string;
  /** What a static file's path ends in. */
  type: string | undefined;
  /** Matches what follows the path. */
  ending: string;
}

/** Lines that outrank the Disallow line `rule` for these normalised URLs. They belong in its group. */
export function allowLines(urls: string[], rule: string): string[] {
  const openings = urls.map(openingOf);
  const named = [...new Set(openings.map(({ path, ending }) => path + ending))];
  const patterns = named.length <= MOST_NAMED ? named : byType(openings);
  return patterns.map((pattern) => `Allow: ${padded(pattern, rule)}`);
}

const literal = (text: string): string => text.replaceAll('*', '%2A').replaceAll('$', '%24');

function openingOf(url: string): Opening {
  const { pathname, search } = new URL(url);
  const type = STATIC_TYPE.exec(pathname)?.[0];
  return { path: literal(pathname), type, ending: type !== undefined && search !== '' ? '?' : `${literal(search)}$` };
}

function byType(openings: Opening[]): string[] {
  const patterns = new Set<string>();
  const paths = new Map<string, string[]>();
  for (const { path, type, ending } of openings) {
    if (type === undefined) patterns.add(path + ending);
    else appendTo(paths, type + ending, path);
  }
  for (const [ending, some] of paths)
    patterns.add(new Set(some).size === 1 ? some[0] + ending.slice(-1) : `${commonFolder(some)}*${ending}`);
  return [...patterns];
}

/** Only wildcards can lengthen a pattern. They go where they let in least: at an open end, or by one it has. */
function padded(pattern: string, rule: string): string {
  const written = Buffer.from(rule.replace(/^[a-z]+\s*:?\s*/i, '')).toString('latin1');
  // Some parsers measure a pattern as it is written, and others as it is spelled.
  const missing = Math.max(
    written.length - pattern.length,
    spellPattern(written).length - spellPattern(pattern).length,
  );
  const stars = '*'.repeat(Math.max(0, missing + 1));
  if (!pattern.endsWith('$')) return pattern + stars;
  return pattern.replace(pattern.includes('*') ? /\*/ : /(?:%[\dA-F]{2}|.)\$$/, (found) => stars + found);
}
