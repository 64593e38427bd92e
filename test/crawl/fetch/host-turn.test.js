import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Problem } from '../../../src/contract/problem.js';
import { HostGates, LongPause } from '../../../src/crawl/fetch/host-gate.js';
import { PoliteTransport } from '../../../src/crawl/fetch/polite.js';
import { LEASE_MS } from '../../../src/store/lease.js';
import { LocalCoordinator } from '../../../src/store/local-coordinator.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const AWAY = new Problem('store_unavailable', 'The database cannot be reached.');
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** One host, and replicas that share a coordinator. `answer` gets each request's number. */
function setUp(answer = () => ({})) {
  const shared = new LocalCoordinator();
  const sent = [];
  const start = performance.now();
  let active = 0;
  function replica(name, { concurrency = 4, delay } = {}) {
    const link = { isCut: false, calls: 0 };
    const call =
      (method) =>
      async (...args) => {
        link.calls += 1;
        await wait(1);
        if (link.isCut) throw AWAY;
        return shared[method](...args);
      };
    const gates = new HostGates({ take: call('take'), renew: call('renew'), release: call('release') });
    const inner = {
      async get(_, read) {
        const { status = 200, ms = 100, retryAfter } = answer(sent.length);
        sent.push({ name, at: performance.now() - start, active: (active += 1) });
        await wait(ms);
        active -= 1;
        return read({ status, header: (field) => (field === 'retry-after' && retryAfter ? [retryAfter] : []) });
      },
    };
    const polite = new PoliteTransport(inner, gates, { concurrency, retryDelaysMs: [] });
    polite.setCrawlDelay('http://a.test/', delay);
    const halt = new AbortController();
    const get = () =>
      polite.get({ url: 'http://a.test/', signal: halt.signal }, async () => 200).catch((error) => error);
    return { link, gates, halt, many: (count) => Promise.all(Array.from({ length: count }, get)) };
  }
  return { sent, replica, of: (name) => sent.filter((request) => request.name === name) };
}

async function finished(...work) {
  await vi.runAllTimersAsync();
  return (await Promise.all(work)).flat();
}

const gaps = (requests) => requests.slice(1).map(({ at }, i) => at - requests[i].at);

test('three replicas keep to one concurrency, and each has its turns', async () => {
  const { sent, replica, of } = setUp((i) => ({ ms: 50 + ((i * 37) % 100) }));
  const names = ['a', 'b', 'c'];
  expect(await finished(...names.map((name) => replica(name).many(600)))).toEqual(Array(1800).fill(200));
  expect(Math.max(...sent.map(({ active }) => active))).toBe(4);
  for (const name of names) expect(Math.max(...gaps([{ at: 0 }, ...of(name)]))).toBeLessThan(6000);
});

test('a request costs no call to the coordinator', async () => {
  const { link, many } = setUp(() => ({ ms: 1 })).replica('a');
  await finished(many(2000));
  expect(link.calls).toBeLessThan(10);
});

test.each([0.3, 8])('a Crawl-delay of %d s holds from one replica to the next, and starves neither', async (delay) => {
  const { sent, replica, of } = setUp();
  await finished(replica('a', { delay }).many(20), replica('b', { delay }).many(20));
  expect(Math.min(...gaps(sent))).toBeGreaterThanOrEqual(delay * 1000);
  expect(Math.max(...gaps(sent))).toBeLessThan(delay * 1000 + 1000);
  expect(of('b')[0].at).toBeLessThan(of('a')[10].at);
});

test('the pause that one replica was asked for holds for another', async () => {
  const { sent, replica } = setUp((i) => (i === 0 ? { status: 429, retryAfter: '60' } : {}));
  await finished(replica('a').many(1));
  await finished(replica('b').many(1));
  expect(sent[1].at).toBeGreaterThanOrEqual(60_000);
});

test('a pause that is too long to wait for is refused by every replica, until it is over', async () => {
  const { sent, replica } = setUp((i) => (i === 0 ? { status: 429, retryAfter: '3600' } : {}));
  await finished(replica('a').many(1));
  expect([await finished(replica('b').many(1)), sent.length]).toEqual([[expect.any(LongPause)], 1]);
  await vi.advanceTimersByTimeAsync(3600_000);
  expect(await finished(replica('c').many(1))).toEqual([200]);
});

test('an idle replica lets go within a second', async () => {
  const { sent, replica } = setUp();
  await finished(replica('a').many(1), replica('b').many(1));
  expect(sent[1].at).toBeLessThan(1000);
});

test('a replica that stops lets go at once', async () => {
  const { replica, of } = setUp();
  const a = replica('a');
  const work = [a.many(1000), replica('b').many(1)];
  await vi.advanceTimersByTimeAsync(50);
  a.halt.abort();
  await finished(a.gates.letGo(), ...work);
  expect(of('b')[0].at).toBeLessThan(200);
});

test('a replica that is cut off stops before another takes over, and blames the store, not the host', async () => {
  const { sent, replica, of } = setUp();
  const a = replica('a', { delay: 2 });
  const work = [a.many(100), replica('b', { delay: 2 }).many(2)];
  await vi.advanceTimersByTimeAsync(1000);
  a.link.isCut = true;
  expect(new Set(await finished(...work))).toEqual(new Set([200, AWAY]));
  expect(of('a').at(-1).at).toBeLessThan(LEASE_MS);
  expect(of('b')[0].at).toBeGreaterThan(LEASE_MS);
  expect(Math.min(...gaps(sent))).toBeGreaterThanOrEqual(2000);
});

test('a short outage of the coordinator costs nothing', async () => {
  const { link, many } = setUp().replica('a');
  const work = many(400);
  await vi.advanceTimersByTimeAsync(1000);
  link.isCut = true;
  await vi.advanceTimersByTimeAsync(3000);
  link.isCut = false;
  expect(await finished(work)).toEqual(Array(400).fill(200));
});
