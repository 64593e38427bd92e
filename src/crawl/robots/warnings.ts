import { decode } from '../../formats/encoding.js';
import { counted } from '../../util/figures.js';
import { typedUrl } from '../../util/typed-url.js';
import { directivesOf } from './lines.js';
import { ROBOTS_LIMIT_BYTES } from './parse.js';

/** Why a robots.txt may allow more than its writer thinks. */
export function warningsOn(file: Uint8Array): string[] {
  const bytes = file.subarray(0, ROBOTS_LIMIT_BYTES);
  const directives = [...directivesOf(bytes, false)];
  if (directives.length === 0) {
    const text = decode(bytes).trim();
    if (text === '') return ['The robots.txt is empty, which allows everything.'];
    if (typedUrl(text) !== undefined && !/\s/.test(text))
      return ['This is an address, and not the text of a robots.txt. Open it, and use what it shows.'];
    return [`No line is a rule, which allows everything.${text.startsWith('<') ? ' It looks like a web page.' : ''}`];
  }
  const firstAgent = directives.find(({ field }) => field === 'user-agent')?.line ?? Infinity;
  const strays = directives.filter(({ field, line }) => line < firstAgent && field !== 'sitemap');
  if (strays.length === 0) return [];
  return [
    `Crawlers ignore ${counted(strays.length, 'rule')} from line ${strays[0].line}, with no "User-agent:" line above. "User-agent: *" is for all.`,
  ];
}
