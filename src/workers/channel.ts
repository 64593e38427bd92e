// Calls between two threads. Data is copied. A function or an instance of a class stays where it is, and the other
// thread gets a proxy, whose methods give promises.
import type { MessagePort, Worker } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { Problem, type ProblemCode } from '../contract/problem.js';

type Sent = { value: unknown } | { reference: number };

interface SentError {
  error: Error;
  code: ProblemCode | undefined;
  /** The call that it failed on the receiver's side, if it came from there. */
  origin: number | undefined;
}

interface Call {
  call: number;
  target: number;
  path: string[];
  args: Sent[];
}

type Message = Call | { reply: number; outcome: Sent | SentError } | { release: number };

const ROOT = 0;
const DATA = new Set<unknown>([null, Object.prototype, Array.prototype, Map.prototype, Set.prototype]);

const isData = (value: unknown): boolean =>
  value !== Object(value) || ArrayBuffer.isView(value) || DATA.has(Object.getPrototypeOf(value));

export class Channel<Remote> {
  /** What the other thread offers. */
  readonly remote = this.#proxy({ reference: ROOT }) as Remote;
  /** How many results that stayed on the other thread, such as an export's rows, may still be used here. */
  heldResults = 0;
  readonly #port: MessagePort | Worker;
  readonly #offered = new Map<number, unknown>();
  readonly #pending = new Map<number, { resolve: (value: unknown) => void; reject: (error: unknown) => void }>();
  /** A copy of an error has lost its class, so one that comes back is replaced by the original. */
  readonly #thrown = new LRUCache<number, Error>({ max: 100 });
  readonly #origins = new WeakMap<Error, number>();
  readonly #unused = new FinalizationRegistry<number>((release) => {
    this.heldResults -= 1;
    this.#post({ release });
  });

  #lastId = ROOT;
  #failure: Error | undefined;

  constructor(port: MessagePort | Worker, root: object) {
    this.#port = port;
    this.#offered.set(ROOT, root);
    port.on('message', (message: Message) => {
      if ('call' in message) void this.#answer(message);
      else if ('reply' in message) this.#settle(message.reply, message.outcome);
      else this.#offered.delete(message.release);
    });
  }

  /** Fails the calls that are under way, and all later ones. */
  fail(error: Error): void {
    this.#failure ??= error;
    for (const { reject } of this.#pending.values()) reject(this.#failure);
  }

  /** The other thread can use an argument until the call ends. */
  async #call(target: number, path: string[], values: unknown[]): Promise<unknown> {
    if (this.#failure !== undefined) throw this.#failure;
    const [call, args] = [++this.#lastId, values.map((value) => this.#sent(value))];
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(call, { resolve, reject });
        this.#post({ call, target, path, args });
      });
    } finally {
      this.#pending.delete(call);
      for (const arg of args) if ('reference' in arg) this.#offered.delete(arg.reference);
    }
  }

  async #answer({ call, target, path, args }: Call): Promise<void> {
    try {
      let [owner, method]: unknown[] = [undefined, this.#offered.get(target)];
      if (method === undefined) throw new Error('The call that passed this argument has ended.');
      for (const name of path) [owner, method] = [method, (method as Record<string, unknown>)[name]];
      const values = args.map((arg) => ('value' in arg ? arg.value : this.#proxy(arg)));
      this.#post({ reply: call, outcome: this.#sent(await Reflect.apply(method as () => unknown, owner, values)) });
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      this.#thrown.set(call, error);
      // Its cause may be nothing that can be copied.
      const copy = Object.assign(new Error(error.message), { stack: error.stack });
      const code = error instanceof Problem ? error.code : undefined;
      this.#post({ reply: call, outcome: { error: copy, code, origin: this.#origins.get(error) } });
    }
  }

  #settle(call: number, outcome: Sent | SentError): void {
    const pending = this.#pending.get(call);
    if ('value' in outcome) return pending?.resolve(outcome.value);
    if ('reference' in outcome) {
      this.heldResults += 1;
      this.#unused.register(outcome, outcome.reference);
      return pending?.resolve(this.#proxy(outcome));
    }
    const { error, code, origin } = outcome;
    const original = origin === undefined ? undefined : this.#thrown.get(origin);
    const copy = code === undefined ? error : new Problem(code, error.message, { cause: error });
    this.#origins.set(copy, call);
    pending?.reject(original ?? copy);
  }

  #sent(value: unknown): Sent {
    if (isData(value)) return { value };
    this.#offered.set(++this.#lastId, value);
    return { reference: this.#lastId };
  }

  #proxy(target: { reference: number }, path: string[] = []): unknown {
    return new Proxy(() => {}, {
      apply: (_function, _this, args: unknown[]) => this.#call(target.reference, path, args),
      get: (anyFunction, name, proxy): unknown => {
        if (name === Symbol.asyncIterator) return (): unknown => proxy;
        // With a `then`, it would be taken for a promise.
        const isLocal = typeof name === 'symbol' || name === 'then' || name in anyFunction;
        return isLocal ? Reflect.get(anyFunction, name) : this.#proxy(target, [...path, name]);
      },
    });
  }

  #post(message: Message): void {
    this.#port.postMessage(message);
  }
}
