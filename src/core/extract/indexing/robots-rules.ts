import { instantOf } from '../../../formats/date.js';

/** The value of such a rule may be "none". */
const RULE_WITH_VALUE = /\b(?:max-[a-z-]{1,30}|unavailable_after)\s*:\s*[^\s,;]*/g;
const CRAWLER = /^\s*(?!max-|unavailable_after)([a-z][\w./-]*)\s*:/;

/** A date's only comma follows its weekday. */
const EXPIRY = /\bunavailable_after\s{0,9}:\s{0,9}(?:[a-z]{3,9},)?([^,;]{0,60})/gi;

/** For the `content` of a robots meta tag. */
export const saysNoindex = (rules: string): boolean =>
  /(?:^|[\s,;])(?:noindex|none)(?:$|[\s,;])/.test(rules.toLowerCase().replace(RULE_WITH_VALUE, ''));

/** The instants of its `unavailable_after` rules. Google ignores one without a valid date. They sort as text. */
export const expiriesIn = (rules: string): string[] =>
  [...rules.matchAll(EXPIRY)]
    .flatMap(([, date]) => instantOf(date.trim()) ?? [])
    .filter((instant) => /^\d/.test(instant));

/** Of one value of `X-Robots-Tag`, where a crawler's name governs the rules after it, up to the next name. */
export function rulesForGoogle(value: string): string {
  let applies = true;
  return value
    .toLowerCase()
    .split(',')
    .flatMap((rule) => {
      const crawler = CRAWLER.exec(rule);
      if (crawler !== null) applies = crawler[1] === 'googlebot';
      return applies ? rule.slice(crawler?.[0].length ?? 0) : [];
    })
    .join(',');
}
