// A collection as the records of an export.
import { fromHtml } from '../catalog/rederive.js';
import { walk } from '../catalog/walk.js';
import type { ContentRecord, ExportRecord, RecordOf } from '../contract/transfer.js';
import { optionsOf } from '../crawl/scan/described.js';
import type { PageRow, Reader, StoredCollection } from '../store/store.js';
import type { StoredWatch } from '../store/watches.js';

const PAGES_AT_ONCE = 500;
const MARKS_IN_RECORD = 2000;

/** JSON writes a character as up to six bytes, and a line may have 32 MiB. */
const PART_CHARACTERS = 1024 * 1024;

type Records = AsyncGenerator<ContentRecord>;

export async function* recordsOf(
  reader: Reader,
  collection: StoredCollection,
  secrets: boolean,
): AsyncGenerator<ExportRecord> {
  const { key } = collection;
  yield* contentOf(reader, collection);
  const watch = await reader.watches.of(key);
  if (watch !== undefined) yield watchRecord(watch, secrets);
  for (const { id, url, events, active, createdAt, secret } of await reader.webhooks.of(key))
    yield { type: 'webhook', id, url, events, active, createdAt, secret: secrets ? secret : null };
}

/** Settings and rulings come first, so that each page is derived only once. */
export async function* contentOf(reader: Reader, collection: StoredCollection): Records {
  const { key, name, settings } = collection;
  yield { type: 'collection', name, settings };
  for (const { id, isTemplate, site, text } of await reader.rulings(key))
    yield { type: 'ruling', id, isTemplate, site, text };
  const keys = await keysAsFirstSeen(reader, key);
  for (let i = 0; i < keys.length; i += PAGES_AT_ONCE)
    for (const row of await reader.pageRows(keys.slice(i, i + PAGES_AT_ONCE))) yield* pageRecords(reader, row);
  for (const choice of await reader.sites.choices(key)) yield { type: 'choice', ...choice };
  yield* trafficRecords(reader, key);
  yield* siteRecords(reader, key);
}

/** Storing the pages in this order tells again which of two was there first. */
async function keysAsFirstSeen(reader: Reader, collection: number): Promise<number[]> {
  const [keys, firstKeys]: number[][] = [[], []];
  for await (const rows of walk(reader.pages.bind(reader, collection), ({ id }) => id)) {
    keys.push(...rows.map(({ key }) => key));
    firstKeys.push(...rows.map(({ firstKey }) => firstKey));
  }
  return [...keys.keys()].sort((a, b) => firstKeys[a] - firstKeys[b]).map((place) => keys[place]);
}

async function* pageRecords(reader: Reader, { key, id, url, publishedAt, views }: PageRow): Records {
  const { stated, html } = await reader.source(key);
  const analysis = await reader.analysis(key);
  const { title, summary, lang } = analysis;
  let content = html ?? analysis.text;
  for (; content.length > PART_CHARACTERS; content = content.slice(PART_CHARACTERS))
    yield { type: 'part', content: content.slice(0, PART_CHARACTERS) };
  yield {
    ...{ type: 'page', id, url, publishedAt, views, stated },
    extracted: { title, summary, lang, ...fromHtml(analysis) },
    references: html === undefined ? await reader.sites.references(key) : undefined,
    hasHtml: html !== undefined,
    content,
  };
}

async function* trafficRecords({ traffic }: Reader, collection: number): Records {
  for await (const rows of walk(traffic.all.bind(traffic, collection), ({ url }) => url))
    for (const { url, views, crawls, variantCrawls, clicks, impressions } of rows)
      yield { type: 'traffic', url, views, crawls, variantCrawls, clicks, impressions };
  let marks = await traffic.marks(collection, undefined, MARKS_IN_RECORD);
  for (; marks.length > 0; marks = await traffic.marks(collection, marks.at(-1), MARKS_IN_RECORD))
    yield { type: 'requests', marks };
}

async function* siteRecords({ sites, scans }: Reader, collection: number): Records {
  for await (const rows of walk(sites.addresses.bind(sites, collection), ({ url }) => url))
    for (const { url, listedBy, outcome, redirectsTo } of rows)
      yield { type: 'address', url, listedBy, outcome, redirectsTo };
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
      yield { type: 'fetch', url, source, etag, lastModified, basis, directives, links, fetchedAt, awaySince };
    }
  }
}

function watchRecord({ plan, credentials, dailyBudget }: StoredWatch, secrets: boolean): RecordOf<'watch'> {
  const { userAgent, ...options } = optionsOf(plan);
  const headers = secrets ? (credentials ?? undefined) : undefined;
  return {
    type: 'watch',
    request: { url: plan.url ?? '', dailyBudget, ...options, userAgent: userAgent ?? undefined, headers },
    lacksSecrets: credentials !== null && !secrets,
  };
}
