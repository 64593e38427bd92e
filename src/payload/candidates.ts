import { draftsOf, scopeOf, type Collection, type Doc, type Id, type Request } from './host.js';
import { inLocale, localesOf, type Locale } from './locales.js';
import type { Operation } from './operation.js';
import type { Page, PageReader } from './pages.js';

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
  const drafts = draftsOf(collection);
  const isEachAlone = typeof drafts === 'object' && drafts.localizeStatus && !args.publishAllLocales;
  const isAlone = kind !== 'restoreVersion' && req.locale !== 'all' && (isEachAlone || args.publishSpecificLocale);
  return localesOf(req.payload).filter((locale) => !isAlone || locale === undefined || locale === req.locale);
}

async function docIn({ req, collection, operation, reader, id, data }: Write, locale: Locale): Promise<Doc | null> {
  if (locale === undefined || locale === req.locale) return data;
  if (req.locale === 'all') return inLocale(data, locale, localesOf(req.payload)) as Doc;
  if (id === undefined) return null;
  const { kind, args } = operation;
  if (kind === 'restoreVersion' && args.id !== undefined) {
    const how = { locale, fallbackLocale: false, depth: 0, req: scopeOf(req) } as const;
    return (await req.payload.findVersionByID({ collection: collection.slug, id: String(args.id), ...how }))
      .version as Doc;
  }
  // A bulk update builds on the published version, unless it is told to take the drafts.
  return reader.read(id, locale, args.id !== undefined || args.draft === true, scopeOf(req));
}

/** The pages that a write would put before readers. */
export async function candidatesOf(write: Write): Promise<{ locale: Locale; page: Page }[]> {
  const { reader, id } = write;
  const candidates = [];
  for (const locale of localesPublished(write)) {
    const doc = await docIn(write, locale);
    const page = doc && (await reader.pageOf(id ?? '', { id, ...doc }, locale));
    if (page) candidates.push({ locale, page });
  }
  return candidates;
}
