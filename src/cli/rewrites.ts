// What `check` and `compare` say of rewrites, and how those decide the exit code.
import type { Option } from 'commander';
import type { Rewording } from '../contract/answers.js';
import { counted } from '../util/figures.js';
import { collapseWhitespace } from '../util/strings.js';
import { EXIT } from './exit.js';
import { option } from './options.js';
import { warn } from './print.js';

export const failOnRewriteOption = (): Option =>
  option('--fail-on-rewrite', 'also exit with 1 on a rewrite, and with 3 if one may have been missed');

/** A gate must not pass a page that was not looked at. `found` is undefined if rewrites were not looked for. */
export function exitCodeByRewrites(found: boolean | undefined, gap: string | undefined): number {
  if (found) return EXIT.duplicate;
  if (gap === undefined && found === false) return EXIT.ok;
  warn(gap ?? '--fail-on-rewrite needs a --collection with the setting meaning=true.');
  return gap === undefined ? EXIT.badInput : EXIT.unavailable;
}

export const gapLines = (gap: string | undefined): string[] =>
  gap === undefined ? [] : ['', `Rewrites may be missing. ${gap}`];

/** The first sentences, each above its source. */
export function rewordedLines({ passages }: Rewording, most: number): string[] {
  const lines = passages
    .slice(0, most)
    .flatMap(({ start, end, excerpt, matchExcerpt = '(a page that this key may not read)' }) => {
      const place = `[${start}-${end}]`;
      return [
        `  ${place} ${collapseWhitespace(excerpt)}`,
        `  ${'from'.padStart(place.length)} ${collapseWhitespace(matchExcerpt)}`,
      ];
    });
  const more = passages.length - most;
  return more > 0 ? [...lines, `  and ${counted(more, 'more sentence')}, which --json lists`] : lines;
}
