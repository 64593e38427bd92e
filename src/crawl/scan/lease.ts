// One process at a time runs a scan. Every write checks the holder, so a wrong guess here costs only repeated fetches.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { StoredScan } from '../../store/scans.js';

export const SCAN_LEASE_MS = 15_000;
export const RENEWAL_MS = 2000;

export const newHolder = (): string => `${randomUUID()} ${process.pid} ${hostname()}`;

/** A process of this machine that has died need not be waited for. */
export function isUnheld({ holder, heldUntil }: StoredScan): boolean {
  if (holder === null || heldUntil < Date.now()) return true;
  const [, pid, ...host] = holder.split(' ');
  return host.join(' ') === hostname() && !isAlive(Number(pid));
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

export function hold(scan: StoredScan, holder: string): void {
  const now = Date.now();
  Object.assign(scan, { status: 'running', holder, heldUntil: now + SCAN_LEASE_MS, startedAt: scan.startedAt ?? now });
}
