import { z } from 'zod';
import { count, listSchemaOf, share } from './answers.js';

/** The most URLs, files or lines that one finding lists. */
export const MOST_LISTED = 1000;

export const FINDING_KINDS = [
  'duplicate',
  'mirror',
  'pattern',
  'stitched',
  'competing',
  'canonical-conflict',
  'hreflang',
  'soft-404',
  'placeholder',
  'duplicate-title',
  'duplicate-description',
  'thin',
  'orphan',
  'over-2mb',
  'over-15mb',
  'blocked-resource',
  'crawl-waste',
] as const;

/** The manual's reference and the OpenAPI document both show these. */
export const KIND_MEANINGS: Record<(typeof FINDING_KINDS)[number], string> = {
  duplicate: 'One page, or one subject, at several addresses',
  mirror: 'A host or folder that repeats another',
  pattern: 'Five pages or more with one wording for different subjects',
  stitched: 'A page with a third of its text from two other pages or more',
  competing: 'Two pages that answer one need in different words; it needs `meaning`',
  'canonical-conflict': 'Canonicals that disagree, loop, chain, or name a page that is gone, noindex or unrelated',
  hreflang: 'Language editions that lack `hreflang`, or have faults in it',
  'soft-404': '"Not found" with status 200',
  placeholder: "A login wall, a bot challenge, a maintenance page or a script's empty shell",
  'duplicate-title': 'Different pages of one site with one title',
  'duplicate-description': 'The same for the description',
  thin: 'Under 30 words outside the template, and no list',
  orphan: 'A listed page that no other page links to',
  'over-2mb': 'HTML past what Googlebot reads',
  'over-15mb': 'HTML past what pageprint reads',
  'blocked-resource': 'Scripts and style sheets that robots.txt denies to Googlebot',
  'crawl-waste': "Googlebot's logged visits to duplicates and to URLs with tracking parameters",
};

const strings = z.array(z.string());

export const FindingKind = z.enum(FINDING_KINDS);

const Cause = z.enum([
  ...(['slash', 'case', 'scheme', 'host', 'parameters', 'print', 'variant', 'folder', 'copy'] as const),
  ...(['syndication', 'list', 'pagination', 'download'] as const),
  ...(['staging', 'backup', 'untranslated', 'release'] as const),
  ...(['missing', 'return-link', 'code', 'canonical', 'body', 'translation'] as const),
  ...(['login', 'challenge', 'maintenance', 'shell'] as const),
]);
const Cure = z.enum(['redirect', 'canonical', 'noindex', 'rewrite']);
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
  'pagination',
  'body',
  'kept',
  'sister',
  'script',
]);

const FindingPair = z.object({
  url: z.string().describe('The page to fix.'),
  of: z.string().describe('The page that it repeats, or the URL that its canonical or `hreflang` is about.'),
  similarity: share.optional().describe('Given if the two are duplicates.'),
  canonical: z.string().nullable().optional().describe('What the page to fix names now.'),
});

/** What only some kinds have. */
const Evidence = z
  .object({
    cause: Cause.describe('Of `duplicate`, `mirror`, `hreflang`, `placeholder` and `crawl-waste`: what is behind it.'),
    cure: Cure.describe('Of `duplicate`, `mirror` and `pattern`: what to do with the pages to fix.'),
    pairs: z
      .array(FindingPair)
      .describe('Of `duplicate`, `mirror`, `pattern`, `hreflang` and `canonical-conflict`: the first 1,000 to fix.'),
    omittedPairs: count.describe('The pairs beyond those.'),
    folders: strings.describe('Of `mirror`: the hosts or folders that repeat another.'),
    originalFolder: z.string().describe('Of `mirror`: the host or folder that they repeat.'),
    differences: z
      .array(z.object({ url: z.string(), words: strings }))
      .describe('Of `pattern`: the words in which each page differs.'),
    distinctions: z
      .array(z.object({ url: z.string(), sentences: strings }))
      .describe('Of `competing`: up to three sentences of each page that the other has nothing like.'),
    tags: z
      .array(z.object({ urls: strings, html: z.string() }))
      .describe(
        'Of `hreflang`, for translations: the first 1,000 sets of pages, each with the tags for all their heads.',
      ),
    codes: strings.describe('Of `hreflang`: the codes that Google does not take.'),
    bytes: count.describe('Of `over-2mb` and `over-15mb`: the size of the largest page, as far as it was read.'),
    cut: z
      .array(z.enum(['text', 'canonical', 'links']))
      .describe('Of `over-2mb` and `over-15mb`: what lies past the first 2 MB.'),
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
    kind: FindingKind.describe(FINDING_KINDS.map((kind) => `\`${kind}\`: ${KIND_MEANINGS[kind]}.`).join('\n\n')),
    urls: strings.describe('The first 1,000 pages, the one to keep or to fix first. A page with no URL has its id.'),
    omittedUrls: count.describe('The pages beyond those.'),
    advice: z.string(),
    stake: z.number().describe("What it is ranked by: its pages' importance, weighed by the gravity of its kind."),
    views: z.number().describe('Of the pages at stake.'),
    linkRank: z.number().describe('Of the pages at stake.'),
    ...Evidence.shape,
  })
  .meta({ id: 'Finding' });

export const FindingList = listSchemaOf(Finding)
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
export type FindingPair = z.infer<typeof FindingPair>;
export type FindingKind = z.infer<typeof FindingKind>;
export type FindingList = z.infer<typeof FindingList>;
