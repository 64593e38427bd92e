import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LEASE_MS, underLease } from '../../src/store/lease.js';
import { LocalCoordinator } from '../../src/store/local-coordinator.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a lease is kept for as long as its work takes, and given back when that fails', async () => {
  const coordinator = new LocalCoordinator();
  const work = async () => {
    await vi.advanceTimersByTimeAsync(5 * LEASE_MS);
    throw new Error(`a second ran: ${await underLease(coordinator, 'a', async () => {})}`);
  };
  await expect(underLease(coordinator, 'a', work)).rejects.toThrow('a second ran: false');
  expect([await underLease(coordinator, 'a', async () => {}), vi.getTimerCount()]).toEqual([true, 0]);
});

test('work learns that its lease could not be renewed before another can take it', async () => {
  const coordinator = new LocalCoordinator();
  coordinator.renew = coordinator.release = () => Promise.reject(new Error('away'));
  const seen = [];
  await underLease(coordinator, 'a', async (lease) => {
    seen.push(lease.isHeld);
    await vi.advanceTimersByTimeAsync(LEASE_MS - 1);
    seen.push(lease.isHeld);
  });
  expect(seen).toEqual([true, false]);
});
