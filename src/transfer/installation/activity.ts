// A collection's scans, watch and webhooks as records, with all that they have done and have yet to do.
import type { Moved } from '../../contract/installation.js';
import type { SalvagedCollection } from '../../store/salvage.js';
import type { StoredScan } from '../../store/scans.js';
import type { Reader } from '../../store/store.js';
import { walk } from '../../util/walk.js';
import { orLost, type Lost } from '../damage.js';

/** Few enough for one line, however long their addresses and details are. */
const ROWS_AT_ONCE = 250;
const BYTES_AT_ONCE = 1024 * 1024;

export type Activity = Moved<
  'scan' | 'scanUrls' | 'scanSitemaps' | 'scanResult' | 'watch' | 'backlog' | 'watchChange' | 'webhook' | 'delivery'
>;

type Records = AsyncGenerator<Activity>;

export async function* activityOf(reader: Reader, { key, name }: SalvagedCollection): AsyncGenerator<Activity | Lost> {
  yield* orLost(`any further scans of "${name}"`, everyScan(reader, key));
  yield* orLost(`any watch of "${name}", or its further history`, watchRecords(reader, key));
  yield* orLost(`any further webhooks of "${name}"`, webhookRecords(reader, key));
  yield* orLost(`any further webhook events of "${name}"`, deliveryRecords(reader, key));
}

async function* everyScan(reader: Reader, collection: number): Records {
  for await (const scan of oldestFirst(reader.scans.list.bind(reader.scans, collection)))
    yield* scanRecords(reader, scan);
}

async function* scanRecords({ scans }: Reader, scan: StoredScan): Records {
  const { key, id, status, runner, plan, credentials, progress, createdAt, startedAt, finishedAt } = scan;
  yield { type: 'scan', id, status, runner, plan, credentials, progress, createdAt, startedAt, finishedAt };
  for await (const urls of inSlices(scans.urls.bind(scans, key))) yield { type: 'scanUrls', scan: id, urls };
  for await (const sitemaps of inSlices(scans.sitemaps.bind(scans, key)))
    yield { type: 'scanSitemaps', scan: id, sitemaps };
  const packed = Buffer.from((await scans.result(key)) ?? []);
  for (let start = 0; start < packed.length; start += BYTES_AT_ONCE) {
    const end = start + BYTES_AT_ONCE;
    yield { type: 'scanResult', scan: id, part: packed.toString('base64', start, end), isLast: end >= packed.length };
  }
}

async function* watchRecords(reader: Reader, collection: number): Records {
  const { watches, scans } = reader;
  const watch = await watches.of(collection);
  if (watch === undefined) return;
  // The backlog has yet to learn what a round under way has fetched and found.
  const round = watch.round === null ? undefined : await scans.get(watch.round);
  if (round !== undefined) yield* scanRecords(reader, round);
  const { plan, credentials, dailyBudget, dueAt, createdAt } = watch;
  const { plannedRevision: _revision, ...state } = watch.state;
  yield { type: 'watch', plan, credentials, dailyBudget, state, round: round?.id ?? null, dueAt, createdAt };
  for await (const entries of walk(watches.entries.bind(watches, collection), ({ url }) => url))
    for (const entry of entries) yield { type: 'backlog', ...entry };
  for await (const { key: _key, ...change } of oldestFirst(watches.changes.bind(watches, collection)))
    yield { type: 'watchChange', ...change };
}

async function* webhookRecords({ webhooks }: Reader, collection: number): Records {
  for (const { id, url, events, active, createdAt, secret } of await webhooks.of(collection))
    yield { type: 'webhook', id, url, events, active, createdAt, secret };
}

async function* deliveryRecords({ webhooks }: Reader, collection: number): Records {
  for (const { key, id: webhook } of await webhooks.of(collection)) {
    for await (const delivery of oldestFirst(webhooks.deliveries.bind(webhooks, key))) {
      const { id, type: event, status, attempts, detail, body, dueAt } = delivery;
      yield {
        type: 'delivery',
        webhook,
        id,
        event,
        status,
        attempts,
        detail,
        body,
        createdAt: delivery.createdAt,
        dueAt,
      };
    }
  }
}

async function* inSlices<Row extends { url: string }>(
  following: (after: string, limit: number) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  for await (const rows of walk(following, ({ url }) => url))
    for (let i = 0; i < rows.length; i += ROWS_AT_ONCE) yield rows.slice(i, i + ROWS_AT_ONCE);
}

/** The store lists the newest first. A first pass notes where each slice starts, so that only one is ever held. */
async function* oldestFirst<Row extends { key: number }>(
  before: (key: number, limit: number) => Promise<Row[]>,
): AsyncGenerator<Row> {
  const starts = [Number.MAX_SAFE_INTEGER];
  let rows = await before(starts[0], ROWS_AT_ONCE);
  while (rows.length === ROWS_AT_ONCE) {
    const { key } = rows[ROWS_AT_ONCE - 1];
    starts.push(key);
    rows = await before(key, ROWS_AT_ONCE);
  }
  for (const start of starts.reverse()) yield* (await before(start, ROWS_AT_ONCE)).reverse();
}
