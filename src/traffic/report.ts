import type { TrafficErrorCode, TrafficResult } from '../contract/traffic.js';
import { firstCharacters } from '../util/strings.js';

const MOST_ERRORS = 100;
const MOST_SAMPLES = 10;
const LONGEST_QUOTE = 200;

/** Whatever could be an IPv4 or IPv6 address, also with dashes as in a host's name, or percent-encoded. */
const ADDRESS = /\d{1,3}(?:(?:[.-]|%2e)\d{1,3}){3}|[\da-f]{0,4}(?:(?::|%3a)[\da-f]{0,4}){2,7}/gi;

/** A piece of the file that is safe to show. A path may have its visitor's address in it. */
export function shown(text: string): string {
  const masked = text.slice(0, 2 * LONGEST_QUOTE).replace(ADDRESS, '…');
  return masked.length > LONGEST_QUOTE ? `${firstCharacters(masked, LONGEST_QUOTE)}…` : masked.toWellFormed();
}

/** The answer of an import as it grows, within bounds. Each line is counted under one outcome. */
export class TrafficReport {
  readonly result: TrafficResult;

  constructor(kind: TrafficResult['kind']) {
    this.result = {
      kind,
      matched: 0,
      unmatched: 0,
      ignored: 0,
      failed: 0,
      repeated: 0,
      totals: { views: 0, crawls: 0, clicks: 0, impressions: 0 },
      errors: [],
      warnings: [],
      unmatchedSamples: [],
    };
  }

  /** `detail` reads on after "The line". */
  fail(line: number, code: TrafficErrorCode, detail: string): void {
    this.result.failed += 1;
    this.error(line, code, detail);
  }

  error(line: number, code: TrafficErrorCode, detail: string): void {
    const { errors } = this.result;
    if (errors.length < MOST_ERRORS) errors.push({ line, code, detail: `The line ${detail}.` });
  }

  failAsTooLong(line: number): void {
    this.fail(line, 'line_too_long', 'is longer than 128 KB');
  }

  /** This error is never left out, and comes first. */
  cutAt(line: number, cause: string): void {
    this.result.errors.unshift({ line, code: 'cut_short', detail: `The file was read only in part: ${cause}.` });
  }

  sample(unmatched: string): void {
    const samples = this.result.unmatchedSamples;
    if (samples.length < MOST_SAMPLES && !samples.includes(shown(unmatched))) samples.push(shown(unmatched));
  }

  warn(warning: string): void {
    if (!this.result.warnings.includes(warning)) this.result.warnings.push(warning);
  }
}
