import { z } from 'zod';
import { count, listOf, share } from './answers.js';

/** The most URLs, files or lines that one finding lists. */
export const MOST_LISTED = 1000;

export const FINDING_KINDS = [
  'duplicate',
  'stitched',
  'canonical-conflict',
  'duplicate-title',
  'duplicate-description',
  'thin',
  'orphan',
  'over-15mb',
  'blocked-resource',
  'crawl-waste',
] as const;

export const REDIRECT_FORMATS = ['nginx', 'apache', 'netlify', '_redirects'] as const;

const strings = z.array(z.string());

export const FindingKind = z.enum(FINDING_KINDS);

const Cause = z.enum(['parameters', 'slash', 'case', 'scheme', 'host', 'print', 'copy']);
const Cure = z.enum(['redirect', 'canonical', 'rewrite']);
const Conflict = z.enum([
  'several',
  'loop',
  'chain',
  'gone',
  'redirects',
  'noindex',
  'unrelated',
  'unlisted',
  'disagreement',
]);

/** What only some kinds have. */
const Evidence = z
  .object({
    cause: Cause.describe('Of `duplicate`: how the addresses differ. Of `crawl-waste`: `parameters`, for tracking.'),
    cure: Cure.describe('Of `duplicate`: what to do with the pages after the first.'),
    cluster: z.string().describe("Of `duplicate` and `crawl-waste`: the cluster's id."),
    duplicates: z
      .array(z.object({ url: z.string(), similarity: share }))
      .describe('Of `duplicate`: how alike each page is to the first.'),
    borrowed: share.describe('Of `stitched`: how much of the text is from its sources.'),
    sources: z.array(z.object({ url: z.string(), share })).describe('Of `stitched`: what each gave, the most first.'),
    conflict: Conflict.describe('Of `canonical-conflict`: what is wrong.'),
    canonicals: strings.describe('Of `canonical-conflict`: the URLs that are named, then where they lead.'),
    text: z.string().describe('Of `duplicate-title` and `duplicate-description`: what the pages share.'),
    words: count.describe('Of `thin`: its words outside the template.'),
    robots: z.string().describe('Of `blocked-resource`: the URL of the robots.txt.'),
    rule: z.string().describe('Of `blocked-resource`: the line that denies the files.'),
    line: count.describe("Of `blocked-resource`: that line's number, from 1."),
    allow: strings.describe('Of `blocked-resource`: the lines to add above it.'),
    resources: strings.describe('Of `blocked-resource`: the first 1,000 files.'),
    omittedResources: count.describe('Of `blocked-resource`: the files beyond those.'),
    original: z.string().describe('Of `crawl-waste`: the page to keep, if the visits went to the duplicates of one.'),
    wastedCrawls: count.describe("Of `crawl-waste`: Googlebot's visits to the duplicates."),
    crawlShare: share.describe('Of `crawl-waste`: their share of all its logged visits.'),
  })
  .partial();

export const Finding = z
  .object({
    id: z.string().describe('The same from one scan to the next.'),
    kind: FindingKind,
    urls: strings.describe('The first 1,000 pages, the one to keep or to fix first. A page with no URL has its id.'),
    omittedUrls: count.describe('The pages beyond those.'),
    advice: z.string(),
    stake: z.number().describe("What it is ranked by: its pages' importance, weighed by the gravity of its kind."),
    views: z.number().describe('Of the pages at stake.'),
    linkRank: z.number().describe('Of the pages at stake.'),
    ...Evidence.shape,
  })
  .meta({ id: 'Finding' });

export const FindingList = listOf(Finding)
  .extend({
    total: count.describe('The findings that pass the `kind` filter.'),
    counts: z.record(FindingKind, count).describe('The findings of each kind, whatever that filter says.'),
    notes: strings.describe('What could not be judged, and why.'),
  })
  .meta({ id: 'FindingList' });

export type Cause = z.infer<typeof Cause>;
export type Cure = z.infer<typeof Cure>;
export type Conflict = z.infer<typeof Conflict>;
export type Evidence = z.infer<typeof Evidence>;
export type Finding = z.infer<typeof Finding>;
export type FindingKind = z.infer<typeof FindingKind>;
export type FindingList = z.infer<typeof FindingList>;
export type RedirectFormat = (typeof REDIRECT_FORMATS)[number];
