import { z } from 'zod';
import { DECISIONS } from '../core/prepublish/policy.js';
import { Check, Match } from './answers.js';
import { Instant } from './page.js';
import { CollectionName } from './settings.js';

const MOST_SISTERS = 20;
const MOST_PREFIXES = 100;

const commaSeparated = z
  .string()
  .transform((items) => [...new Set(items.split(',').map((item) => item.trim()))].filter((item) => item !== ''));

/** What only these calls take, as a query string carries it. */
export const prepublishOptions = {
  also: commaSeparated
    .pipe(z.array(CollectionName).max(MOST_SISTERS))
    .optional()
    .describe('Other collections to check against too, separated by commas.'),
  idPrefixes: commaSeparated
    .pipe(z.array(z.string()).max(MOST_PREFIXES))
    .optional()
    .describe("How the CMS's ids begin, separated by commas. Another such page counts even at the draft's `url`."),
};

export const publishOptions = {
  ...prepublishOptions,
  since: Instant.optional().describe(
    'When its text went out. A page with a later `publishedAt` gives at most a warning.',
  ),
};

export const Source = Match.pick({ id: true, url: true, title: true })
  .extend({
    collection: z.string(),
    share: z.number().min(0).max(1).describe('How much of the draft is on this page.'),
  })
  .meta({ id: 'Source' });

export const Judgement = z
  .object({
    decision: z.enum(DECISIONS).describe("By the collection's policy."),
    message: z.string().describe('For an editor, as plain text.'),
    sources: z.array(Source).describe('Up to 20 pages that `message` speaks of, the largest share first.'),
    ...Check.shape,
    matches: z.array(Match.extend({ collection: z.string() })).describe('Best first.'),
  })
  .meta({ id: 'Judgement' });

export type Source = z.infer<typeof Source>;
export type Judgement = z.infer<typeof Judgement>;
