import { hasStatusByLocale, isRecord, scopeOf, type Collection, type Doc, type Id, type Request } from './host.js';
import { inLocale, localesOf, type Locale } from './locales.js';
import type { Operation } from './operation.js';
import type { Page, PageReader } from './pages.js';
import { withShared } from './shared-fields.js';

/** One document on its way to the database. */
export interface Write {
  req: Request;
  collection: Collection;
  operation: Operation;
  reader: PageReader;
  /** Undefined for a new document. */
  id: Id | undefined;
  /** All of it: Payload has filled in what a partial update left out. */
  data: Doc;
}

/** Publishing in one locale also publishes the drafts of the others, unless the site or the editor chose otherwise. */
function localesPublished({ req, collection, operation: { kind, args } }: Write): Locale[] {
  const isEachAlone = hasStatusByLocale(collection) && !args.publishAllLocales;
  const isAlone = kind !== 'restoreVersion' && req.locale !== 'all' && (isEachAlone || args.publishSpecificLocale);
  return localesOf(req.payload).filter((locale) => !isAlone || locale === undefined || locale === req.locale);
}

/** Another locale of the document, as the write will find it. */
async function storedIn(write: Write, locale: string, isPublished: boolean): Promise<Doc | null> {
  const { req, collection, operation, reader, id } = write;
  if (id === undefined) return null;
  const { kind, args } = operation;
  if (kind === 'restoreVersion' && args.id !== undefined) {
    const how = { locale, fallbackLocale: false, depth: 0, req: scopeOf(req) } as const;
    return (await req.payload.findVersionByID({ collection: collection.slug, id: String(args.id), ...how }))
      .version as Doc;
  }
  // A bulk update builds on the published version, unless it is told to take the drafts.
  return reader.read(id, locale, isPublished && (args.id !== undefined || args.draft === true), scopeOf(req));
}

async function docIn(write: Write, locale: Locale, isPublished: boolean): Promise<Doc> {
  const { req, collection, data } = write;
  if (locale === undefined || locale === req.locale) return data;
  if (req.locale === 'all') return inLocale(data, locale, localesOf(req.payload)) as Doc;
  const stored = await storedIn(write, locale, isPublished);
  return withShared(collection.fields, stored ?? {}, data, req.payload.config.blocks ?? []);
}

/** The pages that a write would put before readers. */
export async function candidatesOf(write: Write, live: Page[]): Promise<{ locale: Locale; page: Page }[]> {
  const { req, collection, operation, reader, id, data } = write;
  const published = localesPublished(write);
  const namesStatuses =
    hasStatusByLocale(collection) && (operation.kind === 'restoreVersion' || isRecord(data._status));
  const candidates = [];
  let isFirst = true;
  for (const locale of localesOf(req.payload)) {
    const isPublished = published.includes(locale);
    const before = live.find((page) => page.id === reader.pageId(id ?? '', locale));
    // Publishing any locale publishes what they all share, and that is in the first page.
    if (!isPublished && !(isFirst && before)) continue;
    const doc = await docIn(write, locale, isPublished);
    if (namesStatuses && doc._status !== 'published') continue;
    const page = await reader.pageOf(id ?? '', { ...doc, id: id ?? doc.id }, locale, isFirst);
    if (page === undefined) continue;
    isFirst = false;
    if (isPublished || page.text !== before?.text) candidates.push({ locale, page });
  }
  return candidates;
}
