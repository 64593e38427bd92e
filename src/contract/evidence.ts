// The answers that show why: a collection's figures, two texts side by side, and what was made of a stored page.
import { z } from 'zod';
import { AnalysedPage, Block, Comparison, count, stretches } from './answers.js';
import { Page, SentId } from './page.js';

export const Overview = z
  .object({
    pages: z.object({
      total: count,
      unique: count.describe('In no cluster.'),
      duplicates: count.describe('In a cluster, and not its primary.'),
    }),
    words: z.object({
      total: count.describe('Of the main texts: the sum of the other three.'),
      unique: count.describe('Outside the template, on unique pages and primaries.'),
      duplicated: count.describe('Outside the template, on duplicates.'),
      template: count,
    }),
    clusters: z.object({ total: count, resolved: count }),
    similarity: z
      .array(z.object({ from: z.number(), pages: count }))
      .describe(
        'The pages by their similarity to the closest other page, by shared passages. A band ends at the next.',
      ),
    sampledPages: count.describe('Pages that were compared with only a sample of the many that share their text.'),
  })
  .meta({ id: 'Overview' });

const StoredOrSent = z.union([SentId, Page], "must be a page, or a stored page's id or URL");

export const SideBySideRequest = z
  .object({
    a: StoredOrSent.describe("A Page, or a stored page's id or URL, which needs the role `write`."),
    b: StoredOrSent,
  })
  .meta({ id: 'SideBySideInput' });

const Side = AnalysedPage.extend({
  id: z.string().nullable().describe('Null for a page that was sent.'),
  template: stretches,
  shared: stretches.describe('Its passages that are in the other text.'),
  changed: stretches.describe('The words inside those that do not match.'),
  segmentPlaces: stretches.describe('Where each of `segments` stands.'),
}).meta({ id: 'Side', description: 'Stretches are UTF-16 offsets into `text`, in order, the ends excluded.' });

export const SideBySide = z.object({ a: Side, b: Side, comparison: Comparison }).meta({ id: 'SideBySide' });

export const PageBlocks = z
  .object({
    blocks: z.array(Block).describe('In order.'),
    hasHtml: z.boolean().describe('Without kept HTML, these are only the lines of its main text.'),
  })
  .meta({ id: 'PageBlocks' });

export const PageLinks = z
  .object({
    links: z
      .array(
        z.object({
          url: z.string(),
          page: z.string().nullable().describe('The id of the stored page that it leads to.'),
          kind: z.enum(['mainText', 'elsewhere', 'nofollow']),
        }),
      )
      .describe('The first 1,000 addresses that it links to.'),
    omittedLinks: count,
    inlinks: count.describe('The pages that link to it.'),
    linkedFrom: z.array(z.object({ id: z.string(), url: z.string().nullable() })).describe('Up to 10 of those.'),
  })
  .meta({ id: 'PageLinks' });

export type Overview = z.infer<typeof Overview>;
export type SideBySideRequest = z.output<typeof SideBySideRequest>;
export type Side = z.infer<typeof Side>;
export type SideBySide = z.infer<typeof SideBySide>;
export type PageBlocks = z.infer<typeof PageBlocks>;
export type PageLinks = z.infer<typeof PageLinks>;
