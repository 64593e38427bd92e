import { z } from 'zod';
import { normaliseUrl } from '../util/url.js';

const LONGEST_URL = 8192;
const LONGEST_USER_AGENT = 1024;

/** Rules see only the path and the query, so any origin will do for an address that has none. */
const ANY_ORIGIN = 'http://site.invalid';

const Address = z
  .string()
  .max(LONGEST_URL)
  .transform((address, context) => {
    const url = normaliseUrl(/^(?:\/|$)/.test(address) ? ANY_ORIGIN + address : address);
    if (url !== undefined) return url;
    const message = 'must be an absolute http or https URL, or a path that starts with "/"';
    context.issues.push({ code: 'custom', message, input: address });
    return z.NEVER;
  });

/** The `base64` command wraps its lines. */
const Base64 = z.preprocess((value) => (typeof value === 'string' ? value.replace(/\s/g, '') : value), z.base64());

export const RobotsTest = z
  .object({
    robots: z.string().optional().describe('The text of a robots.txt.'),
    robotsBase64: Base64.optional().describe('Its bytes, for a file that may not be UTF-8.'),
    userAgent: z
      .string()
      .max(LONGEST_USER_AGENT)
      .default('pageprint')
      .describe("A crawler's name, such as `Googlebot`, or its whole User-Agent header."),
    url: Address.describe('An absolute http or https URL, or a path.'),
  })
  .refine((test) => test.robots !== undefined || test.robotsBase64 !== undefined, 'needs `robots` or `robotsBase64`')
  .refine(
    (test) => test.robots === undefined || test.robotsBase64 === undefined,
    'takes `robots` or `robotsBase64`, not both',
  )
  .meta({
    id: 'RobotsInput',
    example: { robots: 'User-agent: *\nDisallow: /cart/', userAgent: 'Googlebot', url: 'https://example.com/cart/1' },
  });

export type RobotsTest = z.output<typeof RobotsTest>;

export const RobotsVerdict = z
  .object({
    allowed: z.boolean(),
    rule: z.string().nullable().describe('The deciding line, without its comment. Null if no rule matches.'),
    line: z.int().min(1).nullable().describe('Its number, from 1.'),
    crawlDelay: z.number().min(0).nullable().describe('The seconds that this crawler is asked to wait between pages.'),
    sitemaps: z.array(z.string()).describe('The sitemaps that the file names, as they are written.'),
    truncated: z.boolean().describe('Whether the file reached 500 KiB, past which nothing is read.'),
    warnings: z.array(z.string()).describe('Why the file may allow more than was meant.'),
  })
  .meta({ id: 'RobotsVerdict' });

export type RobotsVerdict = z.output<typeof RobotsVerdict>;
