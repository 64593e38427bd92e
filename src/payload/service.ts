import {
  Client,
  ServiceError,
  type BatchResult,
  type ErrorCode,
  type Judgement,
  type PageInput,
} from '../client/index.js';
import type { Settings } from './options.js';

/** No editor waits this long: the index is updated in the background if it is slow. */
const INDEX_TIMEOUT_MS = 60_000;

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is ServiceError =>
  error instanceof ServiceError && codes.includes(error.code);

/** Whether the page itself was refused, so that sending it again is of no use, but sending another is. */
export const isPagesFault = (error: unknown): boolean =>
  hasCode(error, 'invalid_request', 'too_large', 'not_text') || (error instanceof ServiceError && error.status === 413);

/** The site's own collection in the service. */
export class Service {
  readonly #client: Client;
  readonly #settings: Settings;

  constructor(settings: Settings) {
    const { url, apiKey, timeoutMs } = settings;
    this.#client = new Client({ url, apiKey, timeoutMs });
    this.#settings = settings;
  }

  async judge(page: PageInput): Promise<Judgement> {
    const { collection, also } = this.#settings;
    try {
      return await this.#client.prepublish(collection, page, { also });
    } catch (error) {
      if (!hasCode(error, 'collection_not_found')) throw error;
      await this.#client.putCollection(collection);
      return this.#client.prepublish(collection, page, { also });
    }
  }

  async store(page: PageInput, signal: AbortSignal): Promise<void> {
    await this.#client.addPage(this.#settings.collection, page, { limit: 1 }, { signal, timeoutMs: INDEX_TIMEOUT_MS });
  }

  storeAll(pages: PageInput[]): Promise<BatchResult> {
    return this.#client.addBatch(this.#settings.collection, pages);
  }

  async remove(id: string, url: string | undefined, signal: AbortSignal): Promise<void> {
    try {
      await this.#client.deletePage(this.#settings.collection, id, { url }, { signal, timeoutMs: INDEX_TIMEOUT_MS });
    } catch (error) {
      if (!hasCode(error, 'page_not_found', 'collection_not_found')) throw error;
    }
  }

  /** Rejects unless the key can write to the site's collection, and check against it and its sisters. */
  async test(): Promise<void> {
    await this.#client.putCollection(this.#settings.collection);
    await this.judge({ text: 'A test of the connection.' });
  }
}
