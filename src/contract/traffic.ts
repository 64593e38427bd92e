import { z } from 'zod';
import { parseWebUrl } from '../util/url.js';

const LONGEST_SITE = 300;

/** A host alone, or the site's root as a browser shows it. */
function isSite(site: string): boolean {
  const url = parseWebUrl(site.includes('://') ? site : `http://${site}`);
  return url !== undefined && url.href === `${url.origin}/`;
}

export const Site = z.string().refine((site) => site.length <= LONGEST_SITE && isSite(site), {
  error: 'must be a host such as example.com, or an origin such as https://example.com',
});

export const trafficOptions = {
  site: Site.optional().describe(
    'The site of the paths that the file has without a host. Needed if the collection has several sites.',
  ),
};

const TrafficErrorCode = z.enum([
  'unreadable_line',
  'line_too_long',
  'invalid_url',
  'invalid_number',
  'ambiguous_number',
  'ambiguous_site',
  'cut_short',
]);

export type TrafficErrorCode = z.infer<typeof TrafficErrorCode>;

const trafficTotals = z.object({ views: z.int(), crawls: z.int(), clicks: z.int(), impressions: z.int() });

export const TrafficResult = z
  .object({
    kind: z.enum(['export', 'log']).describe('What the file turned out to be.'),
    matched: z.int().describe("The rows, or the views and Googlebot's visits, whose URL the collection knows."),
    unmatched: z.int().describe("Those of any other URL. An export's are kept for pages that are stored later."),
    ignored: z.int().describe("An export's notes and totals; a log's lines that are neither views nor Googlebot's."),
    failed: z.int().describe('The lines that could not be read.'),
    repeated: z.int().describe("Those of a log's matched lines that had been counted before."),
    totals: trafficTotals.describe('What this import stored.'),
    errors: z
      .array(z.object({ line: z.int(), code: TrafficErrorCode, detail: z.string() }))
      .describe('The first 100, after any `cut_short`. Lines count from 1.'),
    warnings: z.array(z.string()),
    unmatchedSamples: z.array(z.string()).describe('Up to 10 of the unmatched URLs or paths.'),
  })
  .meta({ id: 'TrafficResult' });

export const TrafficSummary = z
  .object({
    urls: z.int().describe('The known URLs that have traffic.'),
    totals: trafficTotals.describe('Of those URLs. `crawls` includes the visits with tracking or session parameters.'),
    unmatchedUrls: z.int().describe('The other URLs of exports, kept for pages that are stored later.'),
    loggedSince: z.string().nullable().describe('The time of the earliest request that was counted.'),
  })
  .meta({ id: 'TrafficSummary' });

export type TrafficSummary = z.infer<typeof TrafficSummary>;
export type TrafficResult = z.infer<typeof TrafficResult>;
