// The export of a whole installation: its keys, and each collection with the work that is done or under way in it.
// It is a format of its own, so that the import of one collection, which a route offers, can never be handed a key.
import { z } from 'zod';
import { count } from './answers.js';
import { Key } from './keys.js';
import { RENDER_MODES } from './render.js';
import { OUTCOMES, SCAN_STATUSES, ScanError, ScanFigures, ScannedUrl } from './scan.js';
import { CollectionName } from './settings.js';
import { CONTENT_RECORDS, record, sha256, webhookRecord, type ImportResult } from './transfer.js';
import { TIERS, WatchChange } from './watch.js';
import { Delivery } from './webhooks.js';

export const INSTALLATION_FORMAT = 'pageprint-installation';

/** Raise it with any record or field that an earlier release would refuse or lose, those of a collection too. */
export const INSTALLATION_VERSION = 3;

const time = z.number();
const text = z.string();
const texts = z.array(text);
const outcome = z.enum(OUTCOMES);
const via = z.enum(['list', 'root', 'link', 'barrenLink', 'redirect', 'earlierScan']);
const credentials = z.record(text, text).nullable();

const plan = z.object({
  ...{ url: text.nullable(), source: text.nullable(), origin: text.nullable(), listed: text },
  ...{ concurrency: count, maxPages: count.nullable(), followLinks: z.boolean(), include: texts, exclude: texts },
  ...{ userAgent: text, ignoreRobots: z.boolean(), confirmRemovals: z.boolean().optional() },
  ...{ render: z.enum(RENDER_MODES).optional(), hasCredentials: z.boolean().optional() },
});

const site = z.object({
  root: z.object({ url: text, isDiverted: z.boolean(), path: text }).nullable(),
  ...{ followsLinks: z.boolean(), listsOwnSite: z.boolean(), errors: z.array(ScanError), notes: texts },
});

const scan = record('scan', {
  ...{ id: text, status: z.enum(SCAN_STATUSES), runner: z.enum(['service', 'command', 'watch']), plan, credentials },
  progress: site.extend({
    phase: z.enum(['finding', 'fetching', 'rechecking']),
    counts: z.record(outcome, z.int()),
    sitemaps: z.object({ read: z.int(), pending: z.int() }),
    ...{ fetched: z.int(), indexable: z.int(), thin: z.int(), nextPlace: count, omittedErrors: count },
    ...{ withheld: count.optional(), unavailable: count.optional(), isDown: z.boolean().optional() },
    figures: ScanFigures.optional(),
  }),
  ...{ createdAt: time, startedAt: time.nullable(), finishedAt: time.nullable() },
});

const watch = record('watch', {
  ...{ plan, credentials, dailyBudget: count, dueAt: time, createdAt: time },
  round: text.nullable().describe('The id of a scan that came before.'),
  state: z.object({
    purse: z.object({ credit: z.number(), spentToday: z.number(), countedAt: time }),
    ...{ price: z.number(), urls: z.int(), plannedAt: time, mayBeCured: z.boolean() },
    ...{ responseMs: z.number(), respondedAt: time, msPerUrl: z.number(), lastmodTrust: z.number() },
    ...{ listedAt: time.nullable(), nextListingAt: time, wholeAt: time, site },
    ...{ isDown: z.boolean().optional(), fewestErrors: count.optional(), listingShare: z.number().optional() },
    reserved: count.optional(),
  }),
});

const backlog = record('backlog', {
  ...{ url: text, via, depth: count, outcome, detail: text.nullable(), failures: count, since: time },
  ...{ changes: z.number(), exposure: z.number(), lastmod: text.nullable(), falseHints: count },
  hint: z.enum(['new', 'claimed', 'owed', 'unlisted']).nullable(),
  ...{ importance: z.number(), tier: z.enum(TIERS), merit: z.number(), headStart: z.number(), dueAt: time },
  trackedSince: time.nullable().default(null),
});

export const InstallationRecord = z.discriminatedUnion('type', [
  record('header', { format: z.literal(INSTALLATION_FORMAT), version: z.int().min(1), release: text }),
  record('installation', { collections: z.array(CollectionName) }),
  record('key', { ...Key.shape, digest: sha256 }),
  ...CONTENT_RECORDS,
  scan,
  record('scanUrls', {
    scan: text,
    urls: z.array(z.object({ ...ScannedUrl.shape, place: count, via, depth: count, lastmod: text.nullable() })),
  }),
  record('scanSitemaps', {
    scan: text,
    sitemaps: z.array(z.object({ url: text, place: count, depth: count, isRead: z.boolean() })),
  }),
  record('scanResult', { scan: text, part: z.base64(), isLast: z.boolean() }),
  watch,
  backlog,
  record('watchChange', { ...WatchChange.shape, foundAt: time }),
  webhookRecord.extend({ secret: webhookRecord.shape.secret.unwrap() }),
  record('delivery', {
    ...Delivery.pick({ id: true, status: true, attempts: true, detail: true }).shape,
    ...{ webhook: text, event: text, body: text, createdAt: time, dueAt: time.nullable() },
  }),
  record('end', { records: count, sha256: sha256.describe('Of the lines before this one.') }),
]);

export type InstallationRecord = z.output<typeof InstallationRecord>;
export type Moved<Type extends InstallationRecord['type']> = Extract<InstallationRecord, { type: Type }>;

export interface MovedCollection extends Omit<ImportResult, 'warnings'> {
  scans: number;
  deliveries: number;
}

export interface MoveResult {
  collections: MovedCollection[];
  keys: number;
  warnings: string[];
}
