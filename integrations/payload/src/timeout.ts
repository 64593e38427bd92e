import { setTimeout as sleep } from 'node:timers/promises';

/** Undefined if the work takes longer. It then goes on unwatched. */
export async function withTimeout<Result>(work: Promise<Result>, ms: number): Promise<Result | undefined> {
  const done = new AbortController();
  try {
    return await Promise.race([work, sleep(ms, undefined, { signal: done.signal })]);
  } finally {
    done.abort();
  }
}
