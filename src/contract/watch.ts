import { z } from 'zod';
import { count, listSchemaOf } from './answers.js';
import { Url } from './page.js';
import { CrawlOptions, OUTCOMES, ScanError, StartUrl, crawlFields } from './scan.js';

/** From the most often fetched to the least. */
export const TIERS = [
  'hourly',
  'fourHourly',
  'twiceDaily',
  'daily',
  'twiceWeekly',
  'weekly',
  'fortnightly',
  'monthly',
] as const;

const WAITS = ['turn', 'tier', 'threshold', 'slowServer', 'budget', 'retry', 'unwatched'] as const;

export const WATCH_CHANGE_KINDS = ['added', 'changed', 'gone', 'redirected'] as const;

export type WatchChangeKind = (typeof WATCH_CHANGE_KINDS)[number];
export type Tier = (typeof TIERS)[number];
export type Wait = (typeof WAITS)[number];

/** A watch keeps this many of its newest changes. */
export const KEPT_WATCH_CHANGES = 10_000;

/** Room for robots.txt, a sitemap, and a page behind a few redirects. */
const LEAST_BUDGET = 10;

export const WatchRequest = z
  .strictObject({
    url: StartUrl.describe("A sitemap, a sitemap index, a feed, a list of URLs, or a site's root."),
    dailyBudget: z
      .int()
      .min(LEAST_BUDGET)
      .max(10_000_000)
      .default(1000)
      .describe('The most requests in a UTC day, those for sitemaps, robots.txt, redirects and retries included.'),
    ...crawlFields,
  })
  .meta({ id: 'WatchInput', example: { url: 'https://example.com/sitemap.xml' } });

export const Watch = z
  .object({
    url: z.string(),
    dailyBudget: count,
    ...CrawlOptions.shape,
    spentToday: count.describe('The requests of this UTC day, with those set aside for the round under way.'),
    reserved: count.describe(
      'Of `spentToday`, those set aside for the round under way. It gives back what it does not use.',
    ),
    working: z.boolean().describe('Whether a round is under way or about to start.'),
    urls: count.describe('The URLs in the backlog.'),
    due: count.describe('Those whose time has come.'),
    threshold: z.number().describe('URLs of a lower priority wait.'),
    responseMs: count.describe('How long the server has lately taken to answer.'),
    lastmodTrust: z
      .number()
      .describe("How often the sitemap's `lastmod` has lately proved true. From 0.5 it is heeded."),
    listedAt: z.string().nullable().describe('When the sitemaps were last read.'),
    nextListingAt: z.string(),
    errors: z.array(ScanError).describe('What the last listing could not read, and whether the site seems down.'),
    notes: z.array(z.string()),
    createdAt: z.string(),
  })
  .meta({ id: 'Watch' });

export const BacklogUrl = z
  .object({
    url: z.string(),
    priority: z.number().describe('From its importance, its chance of change, and the time since its last fetch.'),
    linkRank: z.number().describe("Its PageRank. Those of a collection's pages add up to 1."),
    views: z.number().describe("The largest of the Page's `views`, its logged views and its clicks."),
    viewsAtMost: z.number().nullable().describe('Set if `views` is unknown, because an export was cut above the page.'),
    tier: z.enum(TIERS),
    nextFetchAt: z
      .string()
      .nullable()
      .describe('When its next fetch is expected, as things stand; null if it is not watched.'),
    waiting: z.enum(WAITS).describe('What it waits for.'),
    why: z.string().describe('The same, in a sentence.'),
    clicks: count.nullable(),
    impressions: count.nullable(),
    ctr: z.number().nullable().describe('Clicks over impressions.'),
    googlebotVisits: count,
    inlinks: count.describe('The pages that link to it.'),
    outcome: z.enum(OUTCOMES).describe('Of its last fetch.'),
    fetchedAt: z.string().nullable().describe('When it last answered the watch, or a scan before that.'),
  })
  .meta({ id: 'BacklogUrl' });

export const BacklogList = listSchemaOf(BacklogUrl).extend({ total: count }).meta({ id: 'BacklogList' });

export const WatchChange = z
  .object({
    foundAt: z.string().describe('When the watch saw it. The site changed between then and the fetch before.'),
    kind: z.enum(WATCH_CHANGE_KINDS),
    url: z.string(),
    title: z.string().nullable().describe('Of a page that is gone or redirected, the last that it had.'),
    detail: z.string().describe('What changed, in words.'),
    redirectsTo: z.string().nullable(),
  })
  .meta({ id: 'WatchChange' });

export const WatchChangeList = listSchemaOf(WatchChange)
  .extend({
    counts: z.record(z.enum(WATCH_CHANGE_KINDS), count).describe('The kept changes, whatever `kind` asks for.'),
  })
  .meta({ id: 'WatchChangeList' });

export const FetchNowRequest = z
  .strictObject({ url: Url.describe('A URL of the backlog.') })
  .meta({ id: 'FetchNowInput', example: { url: 'https://example.com/tides' } });

export const FetchNowResult = z
  .object({
    url: z.string(),
    outcome: z.enum(OUTCOMES),
    detail: z.string().nullable().describe("As of a scan's URL."),
    message: z.string().describe('The result, in words.'),
    change: WatchChange.nullable().describe('What the fetch has added to the changes of this URL.'),
    nextFetchAt: z.string().nullable().describe('Null if the URL is no longer watched.'),
  })
  .meta({ id: 'FetchNowResult' });

export type WatchInput = z.input<typeof WatchRequest>;
export type WatchRequest = z.output<typeof WatchRequest>;
export type Watch = z.infer<typeof Watch>;
export type BacklogUrl = z.infer<typeof BacklogUrl>;
export type BacklogList = z.infer<typeof BacklogList>;
export type WatchChange = z.infer<typeof WatchChange>;
export type WatchChangeList = z.infer<typeof WatchChangeList>;
export type FetchNowResult = z.infer<typeof FetchNowResult>;
