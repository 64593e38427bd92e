import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { ServiceError } from 'pageprint/client';
import type { Connection } from './connection.js';
import { inTransaction, type Scope } from './host.js';
import { questionOf, type Question } from './inquiry.js';
import { assertNoCopy } from './installation.js';
import { storeAndJudge } from './late.js';
import { PageReader, messageOf, type Page } from './pages.js';
import { dequeue, queued, timeOf, type Address, type Change } from './queue.js';
import { INDEX_TIMEOUT_MS, isPagesFault, type Answer } from './service.js';
import { withTimeout } from './timeout.js';

const COMMIT_POLL_MS = 20;
const COMMIT_PATIENCE_MS = 600_000;
const LONGEST_PAUSE_MS = 3_600_000;

const questionsOf = (pages: Page[], before: Address[]): Question[] =>
  pages.map((page) => questionOf(page, pages, before));

/** Works off the queue, one change at a time, and comes back to it for as long as that fails. */
export class Indexer {
  readonly #connection: Connection;
  readonly #stopping = new AbortController();
  readonly #calls = { signal: this.#stopping.signal, timeoutMs: INDEX_TIMEOUT_MS };
  #latest: Promise<void> = Promise.resolve();
  #isWaiting = false;
  #isFailing = false;
  #retry: NodeJS.Timeout | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Resolves after a pass over all that is queued by now. It never rejects. */
  run(): Promise<void> {
    if (this.#isWaiting) return this.#latest;
    this.#isWaiting = true;
    return (this.#latest = this.#latest.then(() => {
      this.#isWaiting = false;
      return this.#pass();
    }));
  }

  /** Payload has no hook after a commit, but takes the transaction's id off the request when it ends. */
  runAfterCommit(req: Scope): void {
    void (async (): Promise<void> => {
      for (let waited = 0; inTransaction(req) && waited < COMMIT_PATIENCE_MS; waited += COMMIT_POLL_MS)
        await sleep(COMMIT_POLL_MS, undefined, { ref: waited < this.#connection.settings.timeoutMs });
      await this.run();
    })();
  }

  /** Waits for the work in hand, but only as long as an editor can be asked to, and not for a failing service. */
  async settle(): Promise<void> {
    if (!this.#isFailing) await withTimeout(this.#latest, this.#connection.settings.timeoutMs);
  }

  /** Tries the queue now, for an editor whom the service has just answered. */
  async hurry(): Promise<void> {
    await withTimeout(this.run(), this.#connection.settings.timeoutMs);
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    clearTimeout(this.#retry);
    await this.#latest;
  }

  async #pass(): Promise<void> {
    if (this.#stopping.signal.aborted) return;
    clearTimeout(this.#retry);
    const { payload, writer } = this.#connection;
    const failures: unknown[] = [];
    try {
      await assertNoCopy(this.#connection);
      for await (const { id, position, change } of queued(payload)) {
        try {
          await this.#apply(change, timeOf(position));
          await writer.write(() => dequeue(payload, id));
        } catch (error) {
          if ((error instanceof ServiceError && error.status !== 500) || this.#stopping.signal.aborted) throw error;
          // A document that cannot be read, or that breaks the service, must not hold up the others.
          failures.push(error);
        }
      }
      this.#isFailing = false;
    } catch (error) {
      this.#isFailing = true;
      failures.unshift(error);
    }
    if (failures.length > 0 && !this.#stopping.signal.aborted) this.#retryAfter(failures[0]);
  }

  #retryAfter(error: unknown): void {
    this.#connection.payload.logger.warn(
      `pageprint: the index is behind, and will catch up later. ${messageOf(error)}`,
    );
    const asked = error instanceof ServiceError ? (error.retryAfter ?? 0) * 1000 : 0;
    const pause = Math.max(this.#connection.settings.retryMs, Math.min(asked, LONGEST_PAUSE_MS));
    this.#retry = setTimeout(() => void this.run(), pause).unref();
  }

  async #apply(change: Change, since: string): Promise<void> {
    const { payload, settings } = this.#connection;
    const { collection, id, before } = change;
    if (!Object.hasOwn(settings.collections, collection)) return void (await this.#send([], before, since));
    const reader = new PageReader(payload, settings, collection);
    const pages = await reader.livePages(id);
    const questions = questionsOf(pages, before);
    await storeAndJudge(this.#connection, change, questions, () => this.#send(questions, before, since), this.#calls);
    // Another process may have sent a later version meanwhile, which this one has just overwritten.
    const latest = await reader.livePages(id);
    if (!isDeepStrictEqual(latest, pages)) await this.#send(questionsOf(latest, pages), pages, since);
  }

  async #send(pages: Question[], before: Address[], since: string): Promise<Answer[]> {
    const { payload, service } = this.#connection;
    for (const { id, url } of before)
      if (!pages.some((page) => page.id === id)) await service.remove(id, url, this.#calls);
    const answers: Answer[] = [];
    for (const page of pages) {
      try {
        answers.push(await service.store(page, since, this.#calls));
      } catch (error) {
        if (!isPagesFault(error)) throw error;
        payload.logger.error(`pageprint: ${page.id} cannot be indexed. ${messageOf(error)}`);
        // Its earlier text is no longer on the site.
        await service.remove(page.id, undefined, this.#calls);
      }
    }
    return answers;
  }
}
