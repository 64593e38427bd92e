import { z } from 'zod';
import { SCRIPT_CHANGES } from '../core/extract/markup.js';
import { GROUNDS } from '../core/clusters/primary.js';
import { RESOLVERS } from '../core/clusters/resolution.js';
import { BLOCK_REASONS } from '../core/extract/blocks/reasons.js';
import { RELATIONS } from '../core/match/similarity.js';
import { VERDICTS } from '../core/match/verdict.js';
import { ProblemDocument } from './problem.js';
import { Settings } from './settings.js';

export const share = z.number().min(0).max(1);
export const count = z.int().min(0);
const md5 = z.string().regex(/^[0-9a-f]{32}$/);

export const stretches = z.array(z.object({ start: count, end: count }).meta({ id: 'Stretch' }));
const template = stretches.describe("Where the page's `text` is template, in UTF-16 offsets.");

const indexing = {
  canonical: z.string().nullable().describe('The URL that it names as canonical; null for none, or for several.'),
  noindex: z
    .boolean()
    .describe(
      'Whether a robots meta tag or `X-Robots-Tag` keeps it out of search results, also by an `unavailable_after` that has passed.',
    ),
};

const resolved = z
  .boolean()
  .describe(
    'Whether search engines are already told to let at most one page of the cluster compete, or a user has accepted it.',
  );

const Analysis = z
  .object({
    title: z.string().nullable(),
    headline: z.string().nullable().describe('Its main heading, whether or not that is in `text`.'),
    lang: z.string().describe('The shortest ISO 639 code, or `und`.'),
    words: count.describe('In scripts without spaces, each character counts.'),
    linkShare: share.describe('How much of the main text is in links. Above a half, the page is an index.'),
    truncated: z.boolean().describe('Whether content past 15 MB was ignored.'),
    rendered: z
      .array(z.enum(SCRIPT_CHANGES))
      .optional()
      .describe('Given if a scan rendered it in a browser: what differs from the HTML that its server sent.'),
    ...indexing,
    hreflang: z
      .array(z.object({ lang: z.string(), url: z.string() }).meta({ id: 'LanguageVersion' }))
      .describe('The first 300 language versions that it names, their codes in lower case.'),
    text: z.string().describe('The main text, a block a line.'),
    ignored: stretches.describe('Where `text` has phrases to ignore, in UTF-16 offsets. They are not among its words.'),
    doubtful: stretches.describe(
      'Where `text` has blocks that may be comments or teasers. They weigh little in `similarity`.',
    ),
    summary: z.string().describe("The meta description, else the text's first 512 bytes."),
    keywords: z.array(z.object({ term: z.string(), word: z.string(), weight: share }).meta({ id: 'Keyword' })),
    fingerprints: z.object({ summary: md5, keywordOrder: md5, keywordSet: md5 }).meta({ id: 'Fingerprints' }),
    segments: z.array(md5),
  })
  .meta({ id: 'Analysis' });

export const Block = z
  .object({
    text: z.string(),
    kept: z.boolean().describe('Whether it is a line of the main text.'),
    reason: z.enum(BLOCK_REASONS),
    element: z.string().describe('Where it stands, as a CSS selector.'),
  })
  .meta({ id: 'Block' });

export const FullAnalysis = Analysis.extend({
  template: template.optional().describe("With `collection`: where `text` is that collection's template."),
  blocks: z.array(Block).optional().describe('With `blocks=true`: every block of the page, in order.'),
}).meta({ id: 'FullAnalysis' });

const identity = { id: z.string(), url: z.string().nullable() };
const dateAndViews = { publishedAt: z.string().nullable(), views: z.number().nullable() };

export const AnalysedPage = z.object({ ...identity, ...dateAndViews, ...Analysis.shape }).meta({ id: 'AnalysedPage' });

export const PageSummary = AnalysedPage.pick({
  id: true,
  url: true,
  title: true,
  lang: true,
  words: true,
  publishedAt: true,
  views: true,
}).meta({
  id: 'PageSummary',
});

const signals = z
  .object({
    segments: z.object({ shared: count, total: count.describe('The segments of the page that has fewer.') }),
    summary: z.boolean(),
    keywordOrder: z.boolean(),
    keywordSet: z.boolean(),
    keywordOrderWeighted: z.boolean(),
    keywordSetWeighted: z.boolean(),
    weightDistance: z.number(),
  })
  .meta({ id: 'Signals' });

const ByWords = z.object({
  duplicate: z.boolean().describe('By the method in force.'),
  relation: z.enum(RELATIONS),
  similarity: share.describe("The share of both pages' words that match, inside shared passages."),
  coverage: share.describe('That share of the first page alone.'),
  matchCoverage: share.describe('That share of the other page alone.'),
  signals,
  passages: z
    .array(
      z
        .object({ start: count, end: count, matchStart: count, matchEnd: count, excerpt: z.string() })
        .meta({ id: 'Passage' }),
    )
    .describe("UTF-16 offsets into each page's `text`, the ends excluded."),
  omittedPassages: count.describe('Passages beyond the 1,000 longest.'),
});

export const RewordedSentences = z
  .array(
    z
      .object({
        start: count,
        end: count,
        matchStart: count,
        matchEnd: count,
        excerpt: z.string(),
        matchExcerpt: z.string().optional().describe("Left out for a key that may only check the source's collection."),
      })
      .meta({ id: 'RewordedSentence' }),
  )
  .describe(
    "Each reworded sentence and its source, with UTF-16 offsets into each page's `text`. Copied ones are not here.",
  );

const Rewording = z.object({
  coverage: share.describe('The share of the checked page that says what the other says, in the same or other words.'),
  translated: z.boolean().describe('Whether the two are in different languages.'),
  passages: RewordedSentences,
});

export const Rewrite = z
  .object({ collection: z.string(), ...identity, title: z.string().nullable(), ...Rewording.shape })
  .meta({ id: 'Rewrite' });

export const Comparison = ByWords.extend({
  rewrite: Rewording.nullable()
    .optional()
    .describe('With `meaning`: what the first page rewords of the other, or null. Absent if that was not looked for.'),
  rewritesGap: z.string().optional().describe('With `meaning`: why `rewrite` is absent, or may lack sentences.'),
}).meta({ id: 'Comparison' });

export const Match = z.object({ ...identity, title: z.string().nullable(), ...ByWords.shape }).meta({ id: 'Match' });

export const Check = z
  .object({
    verdict: z.enum(VERDICTS),
    originality: share.describe("The share of the page's words found in no other stored page."),
    template,
    page: AnalysedPage,
    matches: z.array(Match).describe('Best first.'),
    rewrites: z
      .array(Rewrite)
      .optional()
      .describe('With `meaning`: the pages that it rewords or translates, best first. Absent if none were looked for.'),
    rewritesGap: z.string().optional().describe('With `meaning`: why `rewrites` is absent, or may lack some.'),
    omitted: z
      .object({
        matches: count.describe('Matches that were found, beyond `limit`.'),
        candidates: count.describe('Pages with a phrase in common that were not compared.'),
        commonPhrases: count.describe('Phrases or signatures on so many pages that only some of those were looked at.'),
        stalePages: count.describe('Stored pages that wait to be reindexed, and may have been missed.'),
      })
      .describe('What the caps left out. All are 0 when the answer is complete.'),
  })
  .meta({ id: 'Check' });

export const StoredCheck = z
  .object({ status: z.enum(['created', 'updated', 'unchanged']), ...Check.shape })
  .meta({ id: 'StoredCheck' });

export const Health = z.object({ status: z.literal('ok'), version: z.string() }).meta({ id: 'Health' });

export const BatchResult = z
  .object({
    stored: count.describe('The sum of `created`, `updated` and `unchanged`.'),
    created: count,
    updated: count,
    unchanged: count,
    failed: count,
    errors: z
      .array(z.object({ line: count, code: ProblemDocument.shape.code, detail: z.string() }))
      .describe('The first 1,000.'),
  })
  .meta({ id: 'BatchResult' });

export const Collection = z
  .object({
    name: z.string(),
    pages: count,
    settings: Settings,
    rederiving: z
      .object({
        done: count,
        total: count,
        detail: z.string().optional().describe("The model's download, or its failure."),
      })
      .nullable()
      .describe('The progress of reindexing the stored pages, and of embedding them; null when all are up to date.'),
  })
  .meta({ id: 'Collection' });

export const ChangedCollection = Collection.extend({
  warnings: z.array(z.string()).describe('What the change cannot do.'),
}).meta({ id: 'ChangedCollection' });

export const RepeatedBlock = z
  .object({
    id: z.string(),
    site: z.string().nullable().describe('The host, without "www."; null for the pages that have no URL.'),
    text: z.string(),
    words: count,
    pages: count.describe("How many of the site's pages hold it."),
    template: z.boolean().describe('Whether it is left out of comparisons.'),
    decidedBy: z.enum(['pages', 'user']),
    example: z.object(identity).nullable().describe('A page that holds it.'),
  })
  .meta({ id: 'RepeatedBlock' });

export const ClusterPage = z
  .object({
    ...identity,
    title: z.string().nullable(),
    primary: z.boolean(),
    similarity: share.describe('To the primary, by shared passages.'),
    signals: signals.optional().describe('With the primary, under any other method than `passages`.'),
    ...indexing,
  })
  .meta({ id: 'ClusterPage' });

export const Cluster = z
  .object({
    id: z.string(),
    version: z.string().describe('Changes when a page joins or leaves.'),
    size: count,
    primary: z.string().describe('The id of the page to keep.'),
    primaryBy: z.enum(GROUNDS).describe('What decided for it.'),
    reason: z.string().describe('The same, in a sentence.'),
    views: z.number().describe('Of all its pages.'),
    resolved,
    resolvedBy: z.array(z.enum(RESOLVERS)).describe('What resolves it; empty if it is not resolved.'),
    pages: z.array(ClusterPage).describe('The first 100, the primary first.'),
  })
  .meta({ id: 'Cluster' });

export const ClusterOrder = z
  .enum(['size', 'similarity', 'traffic', 'address'])
  .describe(
    "The largest first; the closest copy of its primary; the most views, then link rank; or the primary's URL.",
  );

export const ClusterChange = z
  .strictObject({
    primary: z.string().nullable().optional().describe('The id or URL of the page to pin; null takes the pin away.'),
    accepted: z.boolean().optional().describe('Whether these pages are meant to be alike.'),
    version: z.string().optional().describe("The cluster's as it was read. If it has changed since, nothing is done."),
  })
  .refine(({ primary, accepted }) => primary !== undefined || accepted !== undefined, 'needs `primary` or `accepted`')
  .meta({ id: 'ClusterChange' });

export const ClusterRow = z.object({ cluster: z.string(), resolved, ...ClusterPage.shape }).meta({ id: 'ClusterRow' });

export const listSchemaOf = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> =>
  z.object({
    items: z.array(item),
    next: z.string().nullable().describe('The `cursor` of what follows; null at the end.'),
  });

export const PageList = listSchemaOf(PageSummary).meta({ id: 'PageList' });

export const CollectionList = listSchemaOf(Collection).meta({ id: 'CollectionList' });

export const ClusterList = listSchemaOf(Cluster)
  .extend({
    total: count.describe('The clusters that pass the filters.'),
    resolvedClusters: count.describe('The resolved clusters, whatever the filters say.'),
    sampledPages: count.describe('Pages that were compared with only a sample of the many that share their text.'),
  })
  .meta({ id: 'ClusterList' });

export const RepeatedBlockList = listSchemaOf(RepeatedBlock)
  .extend({
    total: count,
    truncated: z.boolean().describe('Whether rarer blocks were left out. Naming a site lists more of them.'),
  })
  .meta({ id: 'RepeatedBlockList' });

export const ClusterDetail = Cluster.extend(listSchemaOf(ClusterPage).shape).meta({ id: 'ClusterDetail' });

export interface List<Item> {
  items: Item[];
  next: string | null;
}

export type AnalysedPage = z.infer<typeof AnalysedPage>;
export type Rewording = z.infer<typeof Rewording>;
export type Rewrite = z.infer<typeof Rewrite>;
export type PageSummary = z.infer<typeof PageSummary>;
export type Comparison = z.infer<typeof Comparison>;
export type Match = z.infer<typeof Match>;
export type Check = z.infer<typeof Check>;
export type StoredCheck = z.infer<typeof StoredCheck>;
export type BatchResult = z.infer<typeof BatchResult>;
export type Collection = z.infer<typeof Collection>;
export type ClusterPage = z.infer<typeof ClusterPage>;
export type Cluster = z.infer<typeof Cluster>;
export type ClusterOrder = z.infer<typeof ClusterOrder>;
export type ClusterChange = z.infer<typeof ClusterChange>;
export type ClusterRow = z.infer<typeof ClusterRow>;
export type ClusterList = z.infer<typeof ClusterList>;
export type ClusterDetail = z.infer<typeof ClusterDetail>;
export type FullAnalysis = z.infer<typeof FullAnalysis>;
export type ChangedCollection = z.infer<typeof ChangedCollection>;
export type RepeatedBlock = z.infer<typeof RepeatedBlock>;
export type RepeatedBlockList = z.infer<typeof RepeatedBlockList>;
