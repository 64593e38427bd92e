// A collection as the records of an export.
import { EXPORT_FORMAT, EXPORT_VERSION, type ContentRecord, type ExportRecord } from '../contract/transfer.js';
import { VERSION } from '../contract/version.js';
import { optionsOf } from '../crawl/scan/described.js';
import type { SalvagedCollection } from '../store/salvage.js';
import type { Reader } from '../store/store.js';
import { withHiddenQuery } from '../util/url.js';
import { walk } from '../util/walk.js';
import { orLost } from './damage.js';
import { pageRecords } from './page-records.js';

const MARKS_IN_RECORD = 2000;

type Records<Record = ContentRecord> = AsyncGenerator<Record>;

export async function* recordsOf(
  reader: Reader,
  collection: SalvagedCollection,
  secrets: boolean,
): Records<ExportRecord> {
  const { key, name } = collection;
  yield { type: 'header', format: EXPORT_FORMAT, version: EXPORT_VERSION, release: VERSION };
  yield* contentOf(reader, collection, secrets);
  yield* orLost(`any watch of "${name}"`, watchRecords(reader, key, secrets));
  yield* orLost(`any further webhooks of "${name}"`, webhookRecords(reader, key, secrets));
}

/** Settings and rulings come first, so that each page is analysed only once. */
export async function* contentOf(reader: Reader, collection: SalvagedCollection, secrets: boolean): Records {
  const { key, name, settings } = collection;
  yield { type: 'collection', name, settings: settings ?? {} };
  if (settings === undefined) yield { type: 'lost', what: `the settings of "${name}"` };
  yield* orLost(`any further template rulings of "${name}"`, rulingRecords(reader, key));
  yield* pageRecords(reader, collection);
  yield* orLost(`any further pins, accepted clusters and migration choices of "${name}"`, choiceRecords(reader, key));
  yield* orLost(`any further traffic of "${name}"`, trafficRecords(reader, key));
  yield* orLost(`anything further that scans learned of "${name}"`, siteRecords(reader, key, secrets));
}

async function* rulingRecords(reader: Reader, collection: number): Records {
  for (const { id, isTemplate, site, text } of await reader.rulings(collection))
    yield { type: 'ruling', id, isTemplate, site, text };
}

async function* choiceRecords({ sites }: Reader, collection: number): Records {
  for (const choice of await sites.choices(collection)) yield { type: 'choice', ...choice };
  for (const successor of await sites.successors(collection)) yield { type: 'successor', ...successor };
}

async function* trafficRecords({ traffic }: Reader, collection: number): Records {
  for await (const rows of walk(traffic.all.bind(traffic, collection), ({ url }) => url))
    for (const { url, views, crawls, variantCrawls, clicks, impressions } of rows)
      yield { type: 'traffic', url, views, crawls, variantCrawls, clicks, impressions };
  let marks = await traffic.marks(collection, undefined, MARKS_IN_RECORD);
  for (; marks.length > 0; marks = await traffic.marks(collection, marks.at(-1), MARKS_IN_RECORD))
    yield { type: 'requests', marks };
}

async function* siteRecords({ sites, scans }: Reader, collection: number, secrets: boolean): Records {
  const shown = (source: string | null): string | null => (secrets ? source : source && withHiddenQuery(source));
  for await (const rows of walk(sites.addresses.bind(sites, collection), ({ url }) => url))
    for (const { url, listedBy, outcome, redirectsTo } of rows)
      yield { type: 'address', url, listedBy: shown(listedBy), outcome, redirectsTo };
  for await (const rows of walk(sites.listedAlternates.bind(sites, collection), ({ url }) => url))
    for (const { url, alternates } of rows) yield { type: 'alternates', url, alternates };
  for (const { origin, fetchedAt, page } of await sites.probes(collection))
    yield { type: 'probe', origin, fetchedAt, page };
  for (const origin of await sites.robotsOrigins(collection)) {
    const file = await sites.robots(collection, origin);
    if (file !== undefined)
      yield { type: 'robots', origin, base64: Buffer.from(file.bytes).toString('base64'), fetchedAt: file.fetchedAt };
  }
  for await (const rows of walk(scans.fetchedUrls.bind(scans, collection), ({ url }) => url)) {
    for (const { url } of rows) {
      const fetched = await scans.fetchRecord(collection, url);
      if (fetched === undefined) continue;
      const { source, etag, lastModified, basis, directives, links, fetchedAt, awaySince } = fetched;
      yield {
        type: 'fetch',
        url,
        source: shown(source),
        etag,
        lastModified,
        basis,
        directives,
        links,
        fetchedAt,
        awaySince,
      };
    }
  }
}

async function* watchRecords({ watches }: Reader, collection: number, secrets: boolean): Records<ExportRecord> {
  const watch = await watches.of(collection);
  if (watch === undefined) return;
  const { plan, credentials, dailyBudget } = watch;
  const { userAgent, hasCredentials: _told, ...options } = optionsOf(plan);
  const headers = secrets ? (credentials ?? undefined) : undefined;
  const url = secrets ? plan.url : plan.url && withHiddenQuery(plan.url);
  yield {
    type: 'watch',
    request: { url: url ?? '', dailyBudget, ...options, userAgent: userAgent ?? undefined, headers },
    lacksSecrets: !secrets && (credentials !== null || url !== plan.url),
  };
}

async function* webhookRecords({ webhooks }: Reader, collection: number, secrets: boolean): Records<ExportRecord> {
  for (const { id, url, events, active, createdAt, secret } of await webhooks.of(collection)) {
    // Many receivers have their token in the path or the query.
    const shown = secrets ? { url, secret } : { url: new URL(url).origin, secret: null };
    yield { type: 'webhook', id, url: shown.url, events, active, createdAt, secret: shown.secret };
  }
}
