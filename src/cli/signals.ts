import { constants } from 'node:os';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** If a signal comes during `work`, it ends the process only once `cleanUp` is done. */
export async function withCleanUp<Result>(work: () => Promise<Result>, cleanUp: () => unknown): Promise<Result> {
  let stopping: Promise<never> | undefined;
  // The listeners stay until then: under npm, Ctrl-C arrives twice.
  const onSignal = (signal: NodeJS.Signals): void => void (stopping ??= stop(signal));
  const unlisten = (): void => STOP_SIGNALS.forEach((signal) => process.off(signal, onSignal));
  async function stop(signal: NodeJS.Signals): Promise<never> {
    await Promise.allSettled([cleanUp()]);
    unlisten();
    process.kill(process.pid, signal);
    // A container's first process outlives that.
    process.exit(128 + constants.signals[signal]);
  }
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  try {
    return await work();
  } finally {
    await stopping;
    unlisten();
  }
}
