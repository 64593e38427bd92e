import type { ProblemDocument } from '../contract/problem.js';
import { Deadline } from './deadline.js';
import { ServiceError, circumstancesOf } from './errors.js';
import type { CallOptions, ClientOptions, FileInput } from './inputs.js';

const DEFAULT_TIMEOUT_MS = 30_000;

export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Its segments, not yet encoded. */
  path: (string | number)[];
  query?: object;
  json?: object;
  ndjson?: string;
  /** Sent as it is, and a stream as it is read. */
  file?: FileInput;
  options?: CallOptions;
}

const hasType = (response: Response, type: string): boolean =>
  response.headers.get('content-type')?.startsWith(type) ?? false;

function encoded(segment: string | number): string {
  // A URL's parser would resolve these, and the call would reach another route: a page's collection, say.
  if (/^\.{0,2}$/.test(String(segment ?? '')))
    throw new ServiceError('invalid_request', `"${segment}" cannot be a name or an id.`);
  return encodeURIComponent(segment);
}

function reasonOf(error: unknown): string {
  if (!(error instanceof Error && error.cause instanceof Error)) return String(error);
  // For a host with several addresses, as localhost often has, Node gives an error for each and no message.
  const causes = error.cause instanceof AggregateError ? (error.cause.errors as Error[]) : [error.cause];
  return causes.map(({ message }) => message).join('; ');
}

/** Makes a call a request, and its answer a value or a ServiceError. */
export class ApiTransport {
  readonly #base: URL;
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    this.#base = new URL(options.url.replace(/\/*$/, '/'));
    // The messages of `fetch` would quote these secrets.
    if (!/^https?:$/.test(this.#base.protocol) || this.#base.username !== '' || this.#base.password !== '')
      throw new TypeError('url must start with http:// or https://, and hold no user name or password.');
    if (!/^[!-~]*$/.test(options.apiKey ?? '')) throw new TypeError('apiKey must be printable ASCII without spaces.');
    this.#options = options;
  }

  json<Answer>(call: Call): Promise<Answer> {
    return this.#whole(call, (response, deadline) => this.#parse<Answer>(response, 'application/json', deadline));
  }

  text(call: Call): Promise<string> {
    return this.#whole(call, async (response, deadline) => {
      if (!hasType(response, 'text/plain')) throw this.#strange(response);
      return this.#overNetwork(deadline, () => response.text());
    });
  }

  nothing(call: Call): Promise<void> {
    return this.#whole(call, async (response) => {
      if (response.status !== 204) throw this.#strange(response);
    });
  }

  /** `type` is a part of the answer's media type. */
  async stream(call: Call, format: string | undefined, type = format ?? ''): Promise<ReadableStream<Uint8Array>> {
    const deadline = new Deadline(this.#base.origin, call.options?.timeoutMs ?? Infinity, call.options?.signal);
    try {
      const response = await this.#send({ ...call, query: { ...call.query, format } }, deadline);
      if (response.body === null || !response.headers.get('content-type')?.includes(type))
        throw this.#strange(response);
      return this.#guarded(response.body.getReader(), deadline);
    } catch (error) {
      deadline.release();
      throw error;
    }
  }

  #guarded(reader: ReadableStreamDefaultReader<Uint8Array>, deadline: Deadline): ReadableStream<Uint8Array> {
    async function cancel(): Promise<void> {
      deadline.release();
      await reader.cancel().catch(() => {});
    }
    return new ReadableStream({
      pull: async (controller) => {
        try {
          const { done, value } = await this.#overNetwork(deadline, () => reader.read());
          if (!done) return controller.enqueue(value);
          deadline.release();
          controller.close();
        } catch (error) {
          controller.error(error);
          await cancel();
        }
      },
      cancel,
    });
  }

  async #whole<Answer>(call: Call, read: (response: Response, deadline: Deadline) => Promise<Answer>): Promise<Answer> {
    const timeoutMs = call.options?.timeoutMs ?? this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const deadline = new Deadline(this.#base.origin, timeoutMs, call.options?.signal);
    try {
      return await read(await this.#send(call, deadline), deadline);
    } finally {
      deadline.release();
    }
  }

  async #send(call: Call, deadline: Deadline): Promise<Response> {
    const { fetch: send = fetch } = this.#options;
    const request = this.#request(call, deadline.signal);
    const response = await this.#overNetwork(deadline, () => send(request));
    // A Request follows its signal only for as long as something refers to it.
    deadline.signal.addEventListener('abort', () => request);
    if (response.ok) return response;
    const { code, detail } = await this.#parse<Partial<ProblemDocument>>(
      response,
      'application/problem+json',
      deadline,
    );
    if (typeof code !== 'string' || typeof detail !== 'string') throw this.#strange(response);
    throw new ServiceError(code, detail, circumstancesOf(response));
  }

  #request({ method, path, query = {}, json, ndjson, file }: Call, signal: AbortSignal): Request {
    const url = new URL(path.map(encoded).join('/'), this.#base);
    for (const [name, value] of Object.entries(query)) {
      const written = String(value ?? '');
      if (value !== undefined && value !== null && !(Array.isArray(value) && written === ''))
        url.searchParams.set(name, written);
    }
    const { apiKey } = this.#options;
    const headers = {
      ...(json !== undefined && { 'content-type': 'application/json' }),
      ...(ndjson !== undefined && { 'content-type': 'application/x-ndjson' }),
      ...(file !== undefined && { 'content-type': 'application/octet-stream' }),
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    };
    // Following a 301 turns a POST into a GET, whose answer would pass for that of a write.
    const redirect = method === 'GET' ? 'follow' : 'manual';
    // Under any other terms, Node's fetch keeps a copy of a streamed file, in case it has to send it again.
    const streaming = file !== undefined && { redirect: 'error', window: null, duplex: 'half' };
    const body = file ?? ndjson ?? JSON.stringify(json);
    return new Request(url, { method, headers, body, redirect, signal, ...streaming } as RequestInit);
  }

  async #parse<Answer>(response: Response, type: string, deadline: Deadline): Promise<Answer> {
    if (!hasType(response, type)) throw this.#strange(response);
    const text = await this.#overNetwork(deadline, () => response.text());
    let answer: unknown;
    try {
      answer = JSON.parse(text);
    } catch {
      throw this.#strange(response);
    }
    if (typeof answer !== 'object' || answer === null) throw this.#strange(response);
    return answer as Answer;
  }

  async #overNetwork<Result>(deadline: Deadline, step: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await deadline.within(step);
    } catch (error) {
      deadline.signal.throwIfAborted();
      throw new ServiceError('unreachable', `No answer from ${this.#base.origin}: ${reasonOf(error)}`, {
        cause: error,
      });
    }
  }

  #strange(response: Response): ServiceError {
    // An unread body holds its connection.
    response.body?.cancel().catch(() => {});
    return new ServiceError(
      'unreachable',
      `${this.#base.origin} answered ${response.status}, and not as pageprint does. Is it the right address?`,
      circumstancesOf(response),
    );
  }
}
