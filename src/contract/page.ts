import { z } from 'zod';
import { LONGEST_DESCRIPTION, LONGEST_TITLE } from '../core/extract/metadata.js';
import { parseDate } from '../formats/date.js';
import type { DocumentFormat } from '../formats/documents/document.js';
import { LONGEST_URL, normaliseUrl } from '../util/url.js';

/** A page's URL stands in for its id. */
const LONGEST_ID = LONGEST_URL;
const MOST_PREVIOUS_URLS = 100;
const MOST_TRANSLATIONS = 300;

/** Exports and CMSs write a missing value as null or as an empty string. */
const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<z.ZodOptional<Schema>> =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional());

/** A number as a query string carries it. Anything else is left for the schema to refuse. */
export const numeric = <Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<Schema> =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^-?(\d+(\.\d*)?|\.\d+)(e-?\d+)?$/i.test(value) ? Number(value) : value),
    schema,
  );

export const PageIdSchema = z
  .string()
  .max(LONGEST_ID)
  .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), 'must not hold control characters')
  .refine((id) => id !== '.' && id !== '..', 'must not be "." or "..", which no URL path can carry');

/** In JSON, an id may also be a CMS's number. */
export const SentId = z.preprocess((id) => (Number.isSafeInteger(id) ? String(id) : id), PageIdSchema);

export const Url = z.string().transform((address, context) => {
  // Parsing a long international host takes quadratic time.
  const url = address.length > LONGEST_ID ? address : normaliseUrl(address);
  if (url !== undefined && url.length <= LONGEST_ID) return url;
  const message =
    url === undefined ? 'must be an absolute http or https URL' : `must be at most ${LONGEST_ID} characters`;
  context.issues.push({ code: 'custom', message, input: address });
  return z.NEVER;
});

/** A zone can push the first or the last day out of the years that have four digits. */
const [EARLIEST, LATEST] = ['0000-01-01T00:00:00.000Z', '9999-12-31T23:59:59.999Z'].map(Date.parse);

export const Instant = z.string().transform((written, context) => {
  const instant = /^\d{4}-\d\d-\d\d/.test(written) ? parseDate(written) : undefined;
  if (instant !== undefined) return new Date(Math.min(LATEST, Math.max(EARLIEST, instant))).toISOString();
  context.issues.push({
    code: 'custom',
    message: 'must be an ISO 8601 date, such as 2026-03-31 or 2026-03-31T09:30:00Z',
    input: written,
  });
  return z.NEVER;
});

/** All that can be said of a page besides its content. With a raw body, these travel in the query string. */
export const pageFields = {
  id: optional(SentId).describe('Defaults to the normalised `url`, else is generated.'),
  url: optional(Url).describe('An absolute http or https URL.'),
  title: optional(z.string().max(LONGEST_TITLE)),
  description: optional(z.string().max(LONGEST_DESCRIPTION)).describe('Stands in for the meta description.'),
  lang: optional(
    z.string().regex(/^[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8}){0,4}$/, 'must be a language tag, such as "en" or "pt-BR"'),
  ).describe('Trusted. Without it, the language is detected.'),
  publishedAt: optional(Instant).describe('ISO 8601; UTC unless it says otherwise.'),
  views: optional(numeric(z.number().min(0).max(Number.MAX_SAFE_INTEGER))),
};

/** A CMS's export may have a field of the same name, such as a flag, beside its `html`. */
const ifString = z.preprocess((value) => (typeof value === 'string' ? value : undefined), z.string().optional());

export const Page = z
  .object({
    html: z.string().nullish().describe("A whole document or a CMS's fragment."),
    text: z.string().nullish().describe('Plain text, used as it is.'),
    markdown: ifString.describe('Markdown or MDX, with any front matter. `html` and `text` outrank it.'),
    documentBase64: ifString.describe('A PDF or a Word file (.docx). The other three outrank it.'),
    ...pageFields,
    previousUrls: optional(z.array(Url).max(MOST_PREVIOUS_URLS)).describe(
      'Its earlier addresses. What a scan stored under one of them is this page.',
    ),
    translations: optional(z.array(SentId).max(MOST_TRANSLATIONS)).describe(
      'The ids or URLs of its own translations, which are no rewrites. Its `hreflang` says the same.',
    ),
  })
  .refine(
    ({ html, text, markdown, documentBase64 }) =>
      [html, text, markdown, documentBase64].some((one) => typeof one === 'string'),
    'needs `html` or `text`, or else `markdown` or `documentBase64`',
  )
  .refine(({ html, text }) => !(html && text), 'takes `html` or `text`, not both')
  .meta({ id: 'Page', example: { url: 'https://example.com/tides', html: '<p>The tide turns twice a day.</p>' } });

/** `document` is what its `text` was read from. No sender can state that. */
export type Page = z.output<typeof Page> & { document?: DocumentFormat };

export const PagePair = z.object({ a: Page, b: Page }).meta({ id: 'PagePair' });
