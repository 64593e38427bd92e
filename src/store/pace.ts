import { setImmediate } from 'node:timers/promises';

const TURN_MS = 2;

let turnStart = performance.now();

/** Lets other requests in if this thread has been busy for a while. Long loops call it at each step. */
export async function pace(): Promise<void> {
  if (performance.now() - turnStart < TURN_MS) return;
  await setImmediate();
  turnStart = performance.now();
}
