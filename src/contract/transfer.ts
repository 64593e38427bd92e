// The export of a collection: a JSON object a line. It holds what users sent and decided, and no fingerprint or key of
// a store, so any store and any later method can read it.
import { z } from 'zod';
import { SCRIPT_CHANGES } from '../core/extract/markup.js';
import { CUTS } from '../core/extract/size.js';
import { DOCUMENT_FORMATS } from '../formats/documents/document.js';
import { count } from './answers.js';
import { Instant, PageIdSchema } from './page.js';
import { OUTCOMES } from './scan.js';
import { CollectionName, Settings } from './settings.js';
import { WatchRequest } from './watch.js';
import { WebhookRequest } from './webhooks.js';

export const EXPORT_FORMAT = 'pageprint-export';

/** Raise it with any record or field that an earlier release would refuse or lose. */
export const EXPORT_VERSION = 2;

/** In milliseconds since 1970, up to the last that a Date can hold. */
const time = count.max(8.64e15);
export const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256');
const texts = z.array(z.string());

/** As it was stored: normalising it again could make it another page's. */
const url = z.string().refine((address) => URL.canParse(address), 'must be an absolute URL');

export const record = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict> =>
  z.strictObject({ type: z.literal(type), ...shape });

const alternates = z.array(z.object({ lang: z.string(), url: z.string(), inBody: z.literal(true).optional() }));

const markup = z
  .object({
    ...{ bodyCanonical: url, pager: z.array(url), unavailableAfter: z.iso.datetime() },
    ...{
      wall: z.literal(true),
      password: z.literal(true),
      challenge: z.literal(true),
      maintenance: z.literal(true),
      mount: z.literal(true),
    },
    ...{ rendered: z.array(z.enum(SCRIPT_CHANGES)), drawn: z.literal(true), rawCanonical: url },
    ...{ document: z.enum(DOCUMENT_FORMATS), bytes: count, cut: z.array(z.enum(CUTS)) },
  })
  .partial();

const page = record('page', {
  id: PageIdSchema,
  url: url.nullable(),
  publishedAt: Instant.nullable(),
  views: z.number().min(0).nullable(),
  stated: z
    .object({
      format: z.enum(['html', 'text']),
      document: z.enum(DOCUMENT_FORMATS).optional(),
      title: z.string().optional(),
      description: z.string().optional(),
      lang: z.string().optional(),
      headers: z.object({ link: texts.optional(), robotsTag: texts.optional() }).optional(),
      wasSent: z.boolean().optional(),
    })
    .describe('What its sender said of it.'),
  extracted: z
    .object({
      title: z.string().nullable(),
      headline: z.string().nullable().default(null),
      doubtful: z.array(z.object({ start: z.int(), end: z.int() })).default([]),
      summary: z.string(),
      lang: z.string(),
      linkShare: z.number(),
      truncated: z.boolean(),
      canonical: z.string().nullable(),
      noindex: z.boolean(),
      hreflang: alternates,
      markup: markup.default({}),
    })
    .describe('What cannot be learned again without its HTML.'),
  references: z
    .object({ base: z.string(), links: texts, weights: z.array(z.number()), resources: texts, canonicals: texts })
    .refine(({ links, weights }) => links.length === weights.length, 'must have a weight for each link')
    .optional(),
  hasHtml: z.boolean().describe('Whether `content` is its kept HTML, or else its text.'),
  content: z.string(),
});

/** What a collection holds, in its own export and in that of a whole installation. */
export const CONTENT_RECORDS = [
  record('collection', { name: CollectionName, settings: Settings.partial() }),
  record('ruling', { id: z.string(), isTemplate: z.boolean(), site: z.string().nullable(), text: z.string() }),
  record('part', { content: z.string().describe("Goes before the next page's, so that no line is too long.") }),
  page,
  record('lost', {
    what: z.string().describe('What could not be read, because the database was damaged.'),
    page: z.string().optional().describe('Its id, if it is a page.'),
  }),
  record('choice', { page: z.string(), pin: count.nullable(), acceptance: z.string().nullable() }),
  record('successor', {
    url,
    target: z.string().nullable().describe("A path from the new site's root, a URL, or null for nowhere."),
  }),
  record('traffic', {
    ...{ url, views: count, crawls: count, variantCrawls: count },
    ...{ clicks: count.nullable(), impressions: count.nullable() },
  }),
  record('requests', {
    marks: z
      .array(z.tuple([z.int(), z.int()]).meta({ type: 'array', items: { type: 'integer' }, minItems: 2, maxItems: 2 }))
      .describe('The log lines that were counted.'),
  }),
  record('address', {
    ...{ url, listedBy: z.string().nullable() },
    ...{ outcome: z.enum(OUTCOMES), redirectsTo: z.string().nullable() },
  }),
  record('alternates', { url, alternates: alternates.describe('Those that a sitemap gives an earlier `address`.') }),
  record('probe', {
    ...{ origin: z.string(), fetchedAt: time },
    page: z
      .object({
        ...{ url, title: z.string().nullable(), headline: z.string().nullable() },
        ...{ words: count, vocabulary: z.string(), canonical: url.nullable() },
      })
      .nullable()
      .describe('What the origin gave for an address that cannot exist.'),
  }),
  record('robots', { origin: z.string(), base64: z.base64(), fetchedAt: time }),
  record('fetch', {
    ...{ url, source: z.string().nullable(), etag: z.string().nullable(), lastModified: z.string().nullable() },
    ...{ basis: z.string(), directives: z.string(), links: texts.nullable() },
    ...{ fetchedAt: time, awaySince: time.nullable() },
  }),
] as const;

export const webhookRecord = record('webhook', {
  ...WebhookRequest.shape,
  ...{ id: z.string().min(1), active: z.boolean(), createdAt: time },
  secret: z.string().startsWith('whsec_').nullable(),
});

export const ExportRecord = z
  .discriminatedUnion('type', [
    record('header', { format: z.literal(EXPORT_FORMAT), version: z.int().min(1), release: z.string() }),
    ...CONTENT_RECORDS,
    record('watch', { request: WatchRequest, lacksSecrets: z.boolean() }),
    webhookRecord,
    record('end', {
      records: count.describe('How many came before this one.'),
      sha256: sha256.optional().describe('Of the lines before this one. Version 1 has none.'),
    }),
  ])
  .meta({ id: 'ExportRecord' });

export const ImportResult = z
  .object({
    collection: z.string(),
    pages: count,
    rulings: count,
    choices: count.describe('The pages that are pinned or accepted.'),
    traffic: count.describe('The URLs that have traffic.'),
    webhooks: count,
    watch: z.boolean(),
    warnings: texts,
  })
  .meta({ id: 'ImportResult' });

export type ExportRecord = z.output<typeof ExportRecord>;
export type RecordOf<Type extends ExportRecord['type']> = Extract<ExportRecord, { type: Type }>;
export type ContentRecord = z.output<(typeof CONTENT_RECORDS)[number]>;
export type ImportResult = z.infer<typeof ImportResult>;
