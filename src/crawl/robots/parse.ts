import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { directivesOf } from './lines.js';
import { spellPattern } from './spelling.js';

export const ROBOTS_LIMIT_BYTES = 500 * 1024;

export interface RobotsRule {
  allows: boolean;
  pattern: string;
  /** The line as it is written, without its comment. */
  text: string;
  line: number;
}

/** User-agent lines that follow each other, and the first Crawl-delay after them. */
export interface Audience {
  agents: string[];
  crawlDelay?: number;
}

/** A Crawl-delay does not end a group, so audiences with different delays can share their rules. */
interface Group {
  audiences: Audience[];
  rules: RobotsRule[];
}

export interface Robots {
  groups: Group[];
  /** As they are written, each once. */
  sitemaps: string[];
  /** Whether the file reached the limit. */
  truncated: boolean;
}

/** A file that fills the limit may have been cut there, so its last line counts only if it is seen to end. */
export function parseRobots(bytes: Uint8Array): Robots {
  const truncated = bytes.length >= ROBOTS_LIMIT_BYTES;
  const groups: Group[] = [];
  const sitemaps = new Set<string>();
  // The byte after the limit can only end the last line.
  const read = bytes.subarray(0, ROBOTS_LIMIT_BYTES + 1);
  for (const { field, value, text, line } of directivesOf(read, truncated)) {
    if (field === 'user-agent') addAgent(groups, value);
    else if (field === 'sitemap') sitemaps.add(readable(value));
    else if (field === 'crawl-delay') addDelay(groups.at(-1)?.audiences.at(-1), value);
    else
      groups
        .at(-1)
        ?.rules.push({ allows: field === 'allow', pattern: spellPattern(value), text: readable(text), line });
  }
  sitemaps.delete('');
  return { groups, sitemaps: [...sitemaps], truncated };
}

function addAgent(groups: Group[], agent: string): void {
  const group = groups.at(-1);
  if (group === undefined || group.rules.length > 0) {
    groups.push({ audiences: [{ agents: [agent] }], rules: [] });
    return;
  }
  const audience = group.audiences[group.audiences.length - 1];
  if (audience.crawlDelay === undefined) audience.agents.push(agent);
  else group.audiences.push({ agents: [agent] });
}

function addDelay(audience: Audience | undefined, value: string): void {
  const seconds = /^[\d.,]/.test(value) ? parseFloat(value.replace(',', '.')) : NaN;
  if (audience !== undefined && Number.isFinite(seconds)) audience.crawlDelay ??= seconds;
}

function readable(byteText: string): string {
  if (!/[\x80-\xff]/.test(byteText)) return byteText;
  const bytes = Buffer.from(byteText, 'latin1');
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}
