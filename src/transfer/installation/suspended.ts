import type { Moved } from '../../contract/installation.js';
import type { StoredScan } from '../../store/scans.js';
import type { Writer } from '../../store/store.js';
import type { StoredWatch } from '../../store/watches.js';
import { refusal } from '../read.js';
import type { Activity } from './activity.js';

const NEVER = Number.MAX_SAFE_INTEGER;

/**
 * The scans, watch and webhooks of a collection that is being imported. A service on the same database looks for work
 * in hidden collections too, so they are stored as ended, never due and inactive until the collection is published.
 */
export class SuspendedWork {
  /** Keys by id. */
  readonly #scans = new Map<string, number>();
  readonly #hooks = new Map<string, number>();
  readonly #unfinished: StoredScan[] = [];
  readonly #activeHooks: number[] = [];
  readonly #resultParts: Buffer[] = [];
  #watch: StoredWatch | undefined;

  /** Without the round of a watch, which is no scan to its users. */
  get scans(): number {
    return this.#scans.size - Number(typeof this.#watch?.round === 'number');
  }

  async put(writer: Writer, collection: number, record: Activity): Promise<void> {
    const { scans, watches, webhooks } = writer;
    switch (record.type) {
      case 'scan':
        return this.#putScan(writer, collection, record);
      case 'scanUrls':
        return void (await scans.addUrls(keyOf(this.#scans, 'scan', record.scan), record.urls));
      case 'scanSitemaps': {
        const scan = keyOf(this.#scans, 'scan', record.scan);
        await scans.addSitemaps(scan, record.sitemaps);
        for (const { url, isRead } of record.sitemaps) if (isRead) await scans.markRead(scan, url);
        return;
      }
      case 'scanResult':
        this.#resultParts.push(Buffer.from(record.part, 'base64'));
        if (!record.isLast) return;
        return scans.putResult(keyOf(this.#scans, 'scan', record.scan), Buffer.concat(this.#resultParts.splice(0)));
      case 'watch':
        return this.#putWatch(writer, collection, record);
      case 'backlog': {
        const { type: _type, ...entry } = record;
        return watches.putEntry(collection, entry);
      }
      case 'watchChange': {
        const { type: _type, ...change } = record;
        return watches.addChange(collection, change);
      }
      case 'webhook':
        return this.#putHook(writer, collection, record);
      case 'delivery': {
        const { type: _type, webhook, event, ...delivery } = record;
        // Earlier releases kept the sent events, which name pages by their titles.
        const body = delivery.dueAt === null ? '' : delivery.body;
        return webhooks.enqueue({ ...delivery, body, type: event, hook: keyOf(this.#hooks, 'webhook', webhook) });
      }
    }
  }

  async wake({ scans, watches, webhooks }: Writer): Promise<void> {
    for (const scan of this.#unfinished) await scans.save(scan);
    for (const hook of this.#activeHooks) await webhooks.setActive(hook, true);
    if (this.#watch !== undefined) await watches.save(this.#watch);
  }

  async #putScan({ scans }: Writer, collection: number, { type: _type, ...record }: Moved<'scan'>): Promise<void> {
    if (this.#scans.has(record.id)) throw refusal(`The export has the scan ${record.id} twice.`);
    const scan = { ...record, collection, holder: null, heldUntil: 0 };
    const isUnfinished = scan.finishedAt === null;
    const { key } = await scans.create(isUnfinished ? { ...scan, status: 'cancelled', finishedAt: Date.now() } : scan);
    this.#scans.set(scan.id, key);
    if (isUnfinished) this.#unfinished.push({ ...scan, key });
  }

  #putWatch({ watches }: Writer, collection: number, { type: _type, ...record }: Moved<'watch'>): Promise<void> {
    const round = record.round === null ? null : keyOf(this.#scans, 'scan', record.round);
    // Revisions are counted anew here, so the plan is made again.
    this.#watch = { ...record, collection, round, state: { ...record.state, plannedRevision: -1 } };
    return watches.save({ ...this.#watch, dueAt: NEVER });
  }

  async #putHook({ webhooks }: Writer, collection: number, { type: _type, ...hook }: Moved<'webhook'>): Promise<void> {
    if (this.#hooks.has(hook.id)) throw refusal(`The export has the webhook ${hook.id} twice.`);
    await webhooks.create({ ...hook, collection, active: false });
    for (const { id, key } of await webhooks.of(collection)) this.#hooks.set(id, key);
    if (hook.active) this.#activeHooks.push(keyOf(this.#hooks, 'webhook', hook.id));
  }
}

function keyOf(keys: Map<string, number>, what: string, id: string): number {
  const key = keys.get(id);
  if (key === undefined) throw refusal(`The export refers to the ${what} ${id}, but lacks it.`);
  return key;
}
