import { LRUCache } from 'lru-cache';

const KEPT_ANSWERS = 64;

/** Long enough for a waiting view to come back for its answer. One that is reloaded later asks anew. */
const FRESH_MS = 5000;

export interface Latest<Value> {
  /** While it is pending, the answer from before, if there is one. */
  value: Value | undefined;
  isPending: boolean;
}

interface Run {
  /** Infinity while it waits for the run before. */
  startedAt: number;
  endedAt?: number;
  answer: Promise<unknown>;
}

const isOld = ({ endedAt = Infinity }: Run): boolean => Date.now() - endedAt > FRESH_MS;

/** Lets a view be shown at once while a large collection's answer is worked out. One question has one run at a time. */
export class SlowAnswers {
  readonly #questions = new LRUCache<string, { newest?: Run; ended?: Run }>({ max: KEPT_ANSWERS });
  readonly #waitMs: number;

  constructor(waitMs: number) {
    this.#waitMs = waitMs;
  }

  /** The answer of a run that started after `since`, if it comes soon. */
  async get<Value>(key: string, since: number, ask: () => Promise<Value>): Promise<Latest<Value>> {
    const runs = this.#questions.get(key) ?? {};
    this.#questions.set(key, runs);
    if (runs.newest === undefined || runs.newest.startedAt <= since || isOld(runs.newest)) {
      const turn = Promise.allSettled([runs.newest?.answer]);
      const run: Run = {
        startedAt: Infinity,
        answer: turn.then(() => {
          run.startedAt = Date.now();
          return ask().finally(() => (runs.ended = Object.assign(run, { endedAt: Date.now() })));
        }),
      };
      runs.newest = run;
    }
    const { answer } = runs.newest;
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), this.#waitMs)));
    const timely = await Promise.race([answer.then((value) => ({ value })), late]).finally(() => clearTimeout(timer));
    if (timely !== undefined) return { value: timely.value as Value, isPending: false };
    return { value: (await runs.ended?.answer.catch(() => undefined)) as Value | undefined, isPending: true };
  }
}
