import { z } from 'zod';
import { CONFIDENCES } from '../core/migration/match.js';
import { LONGEST_URL } from '../util/url.js';
import { count, listSchemaOf } from './answers.js';

export const MigrationRow = z
  .object({
    from: z.string().describe('An old page.'),
    to: z.string().nullable().describe('Its successor. It equals `from` for a page that stays at its address.'),
    confidence: z.enum(CONFIDENCES).describe('A confirmed row is `sure`, and a dropped one `none`.'),
    choice: z.enum(['confirmed', 'dropped']).nullable().describe('What a person has said of it.'),
    reason: z.string(),
    alternatives: z.array(z.string()).describe('The next best new pages.'),
    title: z.string().nullable().describe('Of the old page, as are `views` and `linkRank`.'),
    views: z.number(),
    linkRank: z.number(),
  })
  .meta({ id: 'MigrationRow' });

export const MigrationList = listSchemaOf(MigrationRow)
  .extend({
    total: count.describe('The rows that pass the filters.'),
    counts: z.object({ sure: count, likely: count, none: count, chosen: count }).describe('Of all rows.'),
    newSite: z.string().nullable().describe('The address below which the targets are.'),
    notes: z.array(z.string()).describe('What the map may lack, and why.'),
  })
  .meta({ id: 'MigrationList' });

export const SuccessorChoice = z
  .strictObject({
    to: z
      .string()
      .trim()
      .min(1)
      .max(LONGEST_URL)
      .nullable()
      .describe("A new page's URL or path, a URL on another site, or null for nowhere."),
  })
  .meta({ id: 'SuccessorChoice' });

export type MigrationRow = z.infer<typeof MigrationRow>;
export type MigrationList = z.infer<typeof MigrationList>;
