/** Node runs a timer that is any longer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

const watchers = new WeakMap<AbortSignal, Set<() => void>>();

function tellWatchers(this: AbortSignal): void {
  for (const watcher of watchers.get(this) ?? []) watcher();
}

/**
 * Calls back with the reason of any signal that aborts later, until the returned function is called.
 * All the watchers of a signal share one listener, since Node warns of a leak above ten.
 */
export function onAbort(signals: AbortSignal[], callback: (reason: Error) => void): () => void {
  const stops = signals.map((signal) => {
    const all = watchers.get(signal) ?? new Set();
    const watcher = (): void => callback(signal.reason as Error);
    if (all.size === 0) signal.addEventListener('abort', tellWatchers);
    watchers.set(signal, all.add(watcher));
    return (): void => {
      if (all.delete(watcher) && all.size === 0) signal.removeEventListener('abort', tellWatchers);
    };
  });
  return () => stops.forEach((stop) => stop());
}

/** Settles as `work` does, unless a signal aborts first. */
export function unlessAborted<Result>(work: Promise<Result>, signals: AbortSignal[]): Promise<Result> {
  return new Promise((resolve, reject) => {
    const aborted = signals.find((signal) => signal.aborted);
    if (aborted !== undefined) reject(aborted.reason as Error);
    const stopWatching = onAbort(signals, (reason) => {
      stopWatching();
      reject(reason);
    });
    if (aborted !== undefined) stopWatching();
    void work.finally(stopWatching).then(resolve, reject);
  });
}

export async function sleep(ms: number, signals: AbortSignal[]): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  try {
    await unlessAborted(new Promise((resolve) => (timer = setTimeout(resolve, ms))), signals);
  } finally {
    clearTimeout(timer);
  }
}

/** A length of time as a message gives it. */
export function waitInWords(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${Math.round(ms / 1000)} s`;
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} minutes` : `${Math.round(ms / 3_600_000)} hours`;
}
