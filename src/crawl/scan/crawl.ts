import { EventEmitter, once } from 'node:events';
import type { ScanUrl } from '../../store/scans.js';
import { Postponed } from '../fetch/transport.js';
import type { ScanJob } from './job.js';
import { Follower } from './record/follower.js';
import { Recorder } from './record/recorder.js';
import type { ScanTools } from './tools.js';
import { fetchContextOf } from './visit/context.js';
import { Visitor, type UrlVisit } from './visit/visitor.js';

/** More than any host takes at once, so that visits which wait to try again hold up no others. */
const OPEN_VISITS = 64;
const QUEUED_AHEAD = 1000;

/** Visits are committed in groups. At most two groups and the open visits are in memory, or lost in a crash. */
const GROUP_VISITS = 200;
const GROUP_CHARACTERS = 4_000_000;
const GROUP_WAIT_MS = 1000;

/** Visits a scan's pending URLs, and those that they add, until only held losses are left or `maxPages` is reached. */
export class Crawl {
  readonly #job: ScanJob;
  readonly #signal: AbortSignal;
  readonly #transactionMs: number;
  readonly #furthestPlace: number;
  readonly #visitor: Visitor;
  readonly #follower: Follower;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #queued: ScanUrl[] = [];
  #lastPlace = 0;
  #open = 0;
  #group: UrlVisit[] = [];
  #groupCharacters = 0;
  #allowance: number;
  #failure: { error: unknown } | undefined;

  /** URLs beyond `furthestPlace` stay pending. */
  constructor(job: ScanJob, tools: ScanTools, furthestPlace = Infinity) {
    const context = fetchContextOf(job, tools);
    this.#furthestPlace = furthestPlace;
    this.#job = job;
    this.#signal = tools.signal;
    this.#transactionMs = tools.share.transactionMs;
    this.#follower = new Follower(job);
    this.#allowance = (job.plan.maxPages ?? Infinity) - job.progress.fetched - job.losses.held.size;
    this.#visitor = new Visitor({
      ...context,
      inTurn: async (work) => {
        while (this.#groupCharacters >= GROUP_CHARACTERS) await this.#nextChange();
        return context.inTurn(work);
      },
    });
  }

  /** If it fails, the caller aborts the signal, which ends the visits that are still open. */
  async run(): Promise<void> {
    for (;;) {
      await this.#readAhead();
      this.#startVisits();
      if (this.#open === 0 && this.#group.length === 0) break;
      await this.#groupReady();
      const group = this.#group;
      [this.#group, this.#groupCharacters] = [[], 0];
      this.#startVisits();
      this.#changes.emit('change');
      while (group.length > 0) await this.#commitSome(group);
    }
    this.#assertGoingOn();
  }

  #assertGoingOn(): void {
    this.#signal.throwIfAborted();
    if (this.#failure !== undefined) throw this.#failure.error;
  }

  async #readAhead(): Promise<void> {
    const { catalog, key, losses } = this.#job;
    while (this.#queued.length < QUEUED_AHEAD) {
      const rows = await catalog.store.read(({ scans }) => scans.pendingUrls(key, this.#lastPlace, QUEUED_AHEAD));
      this.#lastPlace = rows.at(-1)?.place ?? this.#lastPlace;
      const due = rows.filter(({ url, place }) => place <= this.#furthestPlace && !losses.held.has(url));
      this.#queued = [...this.#queued, ...due];
      if (rows.length < QUEUED_AHEAD) return;
    }
  }

  #startVisits(): void {
    if (this.#signal.aborted || this.#failure !== undefined) return;
    while (this.#open < OPEN_VISITS && this.#group.length < GROUP_VISITS && this.#allowance > 0) {
      const row = this.#queued.shift();
      if (row === undefined) return;
      const detail = this.#follower.refusal(row);
      const answer = { kind: 'other', outcome: 'skipped', detail: detail ?? null, wasAsked: false } as const;
      if (detail === undefined) void this.#visit(row);
      else this.#group.push({ row, trail: [row.url], answer, hasMoved: false, wasAsked: false });
    }
  }

  async #visit(row: ScanUrl): Promise<void> {
    this.#open += 1;
    this.#allowance -= 1;
    try {
      const visit = await this.#visitor.visit(row);
      if (!visit.wasAsked) this.#allowance += 1;
      if (visit.answer.kind === 'page') this.#groupCharacters += visit.answer.page.source.content.length;
      this.#group.push(visit);
    } catch (error) {
      if (!(error instanceof Postponed)) this.#failure ??= { error };
    }
    this.#open -= 1;
    this.#startVisits();
    this.#changes.emit('change');
  }

  async #groupReady(): Promise<void> {
    const ticks = setInterval(() => this.#changes.emit('change', 'overdue'), GROUP_WAIT_MS);
    try {
      for (let isOverdue = false; ; isOverdue = (await this.#nextChange()) || isOverdue) {
        this.#assertGoingOn();
        const isFull = this.#group.length >= GROUP_VISITS || this.#groupCharacters >= GROUP_CHARACTERS;
        if (isFull || this.#open === 0 || (isOverdue && this.#group.length > 0)) return;
      }
    } finally {
      clearInterval(ticks);
    }
  }

  /** Gives whether it was only time that passed. */
  async #nextChange(): Promise<boolean> {
    return (await once(this.#changes, 'change', { signal: this.#signal })).length > 0;
  }

  /** Takes those that it commits out of the group. */
  async #commitSome(group: UrlVisit[]): Promise<void> {
    this.#assertGoingOn();
    let recorded = 0;
    await this.#job.edit(async (transaction, pages, settings) => {
      const recorder = new Recorder(this.#job, transaction, pages, settings);
      const deadline = performance.now() + this.#transactionMs;
      for (const visit of group) {
        if (await recorder.record(visit)) await this.#follower.follow(transaction, visit);
        if (visit.wasAsked && !this.#job.losses.held.has(visit.row.url)) transaction.progress.fetched += 1;
        recorded += 1;
        if (performance.now() > deadline) break;
      }
    });
    for (const { trail } of group.splice(0, recorded)) this.#visitor.forget(trail);
  }
}
