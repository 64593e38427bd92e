import {
  ServiceError,
  paginate,
  type BatchResult,
  type CallOptions,
  type Client,
  type ErrorCode,
  type Judgement,
  type PageInput,
  type PrepublishQuery,
} from 'pageprint/client';
import type { Payload } from './host.js';
import type { Settings } from './options.js';

/** No editor waits this long: the index is updated in the background if it is slow. */
export const INDEX_TIMEOUT_MS = 60_000;

export type Answer = Judgement & { isWithoutSisters?: boolean };

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is ServiceError =>
  error instanceof ServiceError && codes.includes(error.code);

/** Whether the page itself was refused, so that sending it again is of no use, but sending another is. */
export const isPagesFault = (error: unknown): boolean =>
  hasCode(error, 'invalid_request', 'too_large', 'not_text') || (error instanceof ServiceError && error.status === 413);

/** The site's own collection in the service. */
export class Service {
  readonly #client: Client;
  readonly #settings: Settings;
  readonly #payload: Payload;

  constructor(client: Client, payload: Payload, settings: Settings) {
    this.#client = client;
    this.#settings = settings;
    this.#payload = payload;
  }

  judge(page: PageInput, options?: CallOptions): Promise<Answer> {
    return this.#withSisters((also) => this.#prepublish(page, also, options));
  }

  /** Also judges the page, as of the time at which it went out. */
  store(page: PageInput, since: string, options: CallOptions): Promise<Answer> {
    const { collection } = this.#settings;
    return this.#withSisters((also) =>
      this.#client.publish(collection, page, { ...this.#query(also), since }, options),
    );
  }

  storeAll(pages: PageInput[]): Promise<BatchResult> {
    return this.#client.addBatch(this.#settings.collection, pages);
  }

  async remove(id: string, url: string | undefined, options?: CallOptions): Promise<void> {
    try {
      await this.#client.deletePage(this.#settings.collection, id, { url }, options);
    } catch (error) {
      if (!hasCode(error, 'page_not_found', 'collection_not_found')) throw error;
    }
  }

  async *pageIds(options: CallOptions): AsyncGenerator<string> {
    const { collection } = this.#settings;
    const pages = paginate((cursor) => this.#client.listPages(collection, { cursor, limit: 1000 }, options));
    try {
      for await (const { id } of pages) yield id;
    } catch (error) {
      if (!hasCode(error, 'collection_not_found')) throw error;
    }
  }

  /** Rejects unless the key can write to the site's collection, and check against it and its sisters. */
  async test(): Promise<void> {
    await this.#client.putCollection(this.#settings.collection);
    await this.#prepublish({ text: 'A test of the connection.' }, this.#settings.also);
  }

  /** One mistyped or forbidden sister must not switch off the check of the site's own pages. */
  async #withSisters(ask: (also: string[]) => Promise<Judgement>): Promise<Answer> {
    const { also = [] } = this.#settings;
    try {
      return await ask(also);
    } catch (error) {
      if (also.length === 0 || !hasCode(error, 'collection_not_found', 'forbidden', 'invalid_request')) throw error;
      const judgement = await ask([]);
      this.#payload.logger.warn(`pageprint: the collections in \`also\` could not be checked. ${error.message}`);
      return { ...judgement, isWithoutSisters: true };
    }
  }

  #query(also: string[] | undefined): PrepublishQuery {
    return { also, idPrefixes: Object.keys(this.#settings.collections).map((slug) => `${slug}:`) };
  }

  async #prepublish(page: PageInput, also: string[] | undefined, options?: CallOptions): Promise<Judgement> {
    const [{ collection }, query] = [this.#settings, this.#query(also)];
    try {
      return await this.#client.prepublish(collection, page, query, options);
    } catch (error) {
      if (!hasCode(error, 'collection_not_found')) throw error;
      await this.#client.putCollection(collection, {}, options);
      return this.#client.prepublish(collection, page, query, options);
    }
  }
}
