import { getEventListeners } from 'node:events';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HostGates } from '../../../src/crawl/fetch/host-gate.js';
import { PoliteTransport } from '../../../src/crawl/fetch/polite.js';
import { FetchFailure } from '../../../src/crawl/fetch/transport.js';
import { LocalCoordinator } from '../../../src/store/local-coordinator.js';

/** Retries are spread at random, and a failure must repeat. */
function seedJitter(seed) {
  const draws = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 101 });
  let drawn = 0;
  vi.spyOn(Math, 'random').mockImplementation(() => draws[drawn++ % draws.length] / 1000);
}

beforeEach(() => {
  vi.useFakeTimers();
  seedJitter(fc.readConfigureGlobal().seed);
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** A transport without a network. `answer` gets each request's number and URL, and gives `{status, ms, retryAfter}`. */
function setUp(answer = () => ({})) {
  const sent = [];
  const start = performance.now();
  let active = 0;
  const inner = {
    async get({ url }, read) {
      const { status = 200, ms = 10, retryAfter, error } = answer(sent.length, url);
      sent.push({ url, at: performance.now() - start, active: (active += 1) });
      try {
        await new Promise((resolve) => setTimeout(resolve, ms));
        if (error) throw error;
        return await read({ status, header: (name) => (name === 'retry-after' && retryAfter ? [retryAfter] : []) });
      } finally {
        active -= 1;
      }
    },
  };
  const gates = new HostGates(new LocalCoordinator());
  const scan = (concurrency, { signal } = new AbortController()) => {
    const polite = new PoliteTransport(inner, gates, { concurrency });
    const get = (url = 'http://a.test/', read = async ({ status }) => status) =>
      polite.get({ url, signal }, read).catch((error) => error);
    const many = (count) => Promise.all(Array.from({ length: count }, (_, i) => get(`http://a.test/${i}`)));
    /** As a scan asks: each visitor takes the next URL when it is done with its last. */
    const inTurn = async (count, visitors) => {
      const results = [];
      let next = 0;
      const visit = async () => {
        while (next < count) results.push(await get(`http://a.test/${next++}`));
      };
      await Promise.all(Array.from({ length: visitors }, visit));
      return results;
    };
    return { polite, get, many, inTurn };
  };
  return { sent, scan, gates };
}

async function finished(work) {
  await vi.runAllTimersAsync();
  return work;
}

const peak = (requests) => Math.max(...requests.map(({ active }) => active));
const gaps = (requests) => requests.slice(1).map(({ at }, i) => at - requests[i].at);

test('scans share a host, first come first served, and never pass their limit', async () => {
  const times = fc.array(fc.integer({ min: 1, max: 2000 }), { minLength: 20, maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 8 }), times, async (most, ms) => {
      const { sent, scan } = setUp((i) => ({ ms: ms[i] }));
      await finished(Promise.all([scan(most).many(10), scan(most).many(10)]));
      expect(peak(sent)).toBe(most);
      expect(sent.map(({ url }) => url.at(-1)).join('')).toBe('01234567890123456789');
    }),
    { numRuns: 20 },
  );
});

test('hosts and ports do not wait for each other, and idle ones are forgotten', async () => {
  const { sent, scan, gates } = setUp();
  const { get } = scan(1);
  await finished(
    Promise.all(['http://a.test', 'http://a.test:81', 'http://b.test', 'http://A.test.:80'].map((url) => get(url))),
  );
  expect(sent.map(({ at }) => at)).toEqual([0, 0, 0, 10]);
  for (let i = 0; i < 1050; i++) await finished(get(`http://h${i}.test`));
  expect(gates.size).toBe(1000);
});

test('a burst of failures halves the limit once, and good answers restore it', async () => {
  const { sent, scan } = setUp((i) => ({ status: i < 8 ? 503 : 200 }));
  expect(await finished(scan(8).many(100))).toEqual(Array(100).fill(200));
  expect(peak(sent.slice(8, 16))).toBeLessThanOrEqual(5);
  expect(peak(sent.slice(8, 16))).toBeGreaterThanOrEqual(4);
  expect(peak(sent.slice(60))).toBe(8);
});

test.each([
  [300, 8],
  [3000, 3],
])('when answers slow from 10 to %d ms, the limit soon is %d', async (ms, limit) => {
  const { sent, scan } = setUp((i) => ({ ms: i < 16 ? 10 : ms }));
  await finished(scan(8).many(60));
  expect(peak(sent.slice(34, 42))).toBe(limit);
});

test('Crawl-delay holds also for requests that were already waiting', async () => {
  const { sent, scan } = setUp();
  const { polite, many } = scan(1);
  const all = many(4);
  polite.setCrawlDelay('http://a.test/robots.txt', 2);
  await finished(all);
  expect(gaps(sent)).toEqual([2010, 2010, 2010]);
});

test.each([408, 429, 500, 502, 503, 504, 522])('%d is tried three times, and never read', async (status) => {
  const { sent, scan } = setUp(() => ({ status }));
  const failure = await finished(scan(4).get(undefined, () => expect.unreachable()));
  expect(failure).toMatchObject({ kind: 'passing', status });
  expect(failure.message).toMatch(new RegExp(`^answered ${status}( \\w+)*, 3 times$`));
  expect(gaps(sent).map((gap, i) => gap >= [375, 1500][i])).toEqual([true, true]);
});

test('other answers and errors are not tried again, but a body that broke off is', async () => {
  const lasting = new FetchFailure('lasting', 'no');
  const { sent, scan } = setUp((i) => [{ status: 404 }, { status: 501 }, { error: lasting }][i] ?? {});
  const { get } = scan(4);
  expect(await finished(Promise.all([get(), get(), get()]))).toEqual([404, 501, lasting]);
  const read = vi.fn().mockRejectedValueOnce(new FetchFailure('passing', 'cut')).mockResolvedValue('whole');
  expect(await finished(get(undefined, read))).toBe('whole');
  expect(sent).toHaveLength(5);
});

test('Retry-After pauses the host for every scan', async () => {
  const { sent, scan } = setUp((i) => (i === 0 ? { status: 429, retryAfter: '60' } : {}));
  expect(await finished(Promise.all([scan(1).get(), scan(1).get()]))).toEqual([200, 200]);
  expect(sent.map(({ at }) => at)).toEqual([0, 60_010, 60_020]);
});

test('a long Retry-After is neither waited for nor disobeyed', async () => {
  const { sent, scan } = setUp((i) => (i === 0 ? { status: 429, retryAfter: '3600' } : {}));
  const first = scan(1);
  const failures = await finished(Promise.all([first.get(), first.get(), scan(1).get()]));
  failures.push(await scan(1).get());
  for (const { message } of failures) expect(message).toContain('a pause of 60 minutes');
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(await first.get()).toMatchObject({ kind: 'passing' });
  expect(sent).toHaveLength(1);
  expect(await finished(scan(1).get())).toBe(200);
});

test('a host that is down is spared, and then given up by that scan alone', async () => {
  let error = new FetchFailure('passing', 'the connection was refused');
  const { sent, scan } = setUp(() => ({ error, ms: 1 }));
  const failures = await finished(scan(4).many(200));
  expect(new Set(gaps(sent.slice(15)))).toEqual(new Set([250]));
  expect(sent.at(-1).at).toBeGreaterThanOrEqual(30_000);
  expect(sent.length).toBeLessThan(140);
  expect(failures.at(-1).message).toMatch(/given up after \d+ failures in a row over 30 s \(the last: the connection/);
  error = undefined;
  expect(await finished(scan(4).get())).toBe(200);
});

test('neither pages that answer 500 nor a short outage make it give up', async () => {
  const broken = setUp(() => ({ status: 500, ms: 2000 }));
  await finished(broken.scan(2).many(20));
  expect(broken.sent).toHaveLength(60);
  const short = setUp((i) => ({ status: i < 30 ? 503 : 200 }));
  expect(await finished(short.scan(4).many(64))).toEqual(Array(64).fill(200));
});

test('an abort ends every wait, and leaves no listener or timer', async () => {
  const { sent, scan, gates } = setUp(() => ({ status: 503, retryAfter: '60' }));
  const controller = new AbortController();
  const all = scan(2, controller).many(100);
  await vi.advanceTimersByTimeAsync(100);
  expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1);
  controller.abort('stop');
  expect(await all).toEqual(Array(100).fill('stop'));
  await gates.letGo();
  expect([sent.length, vi.getTimerCount(), getEventListeners(controller.signal, 'abort').length]).toEqual([2, 0, 0]);
});

test('a long pause after a 503 is that of one page, until a second says the same', async () => {
  const away = { status: 503, retryAfter: '3600' };
  const onePage = setUp((_, url) => (url.endsWith('/1') ? away : {}));
  const results = await finished(onePage.scan(1).many(4));
  expect(results.map((result) => result.status ?? result)).toEqual([200, 503, 200, 200]);
  expect(onePage.sent).toHaveLength(4);
  const wholeSite = setUp(() => away);
  await finished(wholeSite.scan(1).many(10));
  expect(wholeSite.sent).toHaveLength(2);
});

test.each([
  [1, 1000],
  [2, 1000],
  [5, 10_000],
  [10, 60_000],
  [30, 60_000],
])('a limit of %i requests in %i ms, with no Retry-After, loses no page', async (most, windowMs) => {
  const runs = fc.tuple(fc.integer(), fc.constantFrom(1, 4), fc.constantFrom(1, 2, 4, 8, 64), fc.nat(windowMs));
  await fc.assert(
    fc.asyncProperty(runs, async ([seed, concurrency, visitors, offsetMs]) => {
      seedJitter(seed);
      const used = new Map();
      const start = performance.now() - offsetMs;
      const { sent, scan } = setUp(() => {
        const window = Math.floor((performance.now() - start) / windowMs);
        used.set(window, (used.get(window) ?? 0) + 1);
        return { status: used.get(window) > most ? 429 : 200 };
      });
      expect(await finished(scan(concurrency).inTurn(64, visitors))).toEqual(Array(64).fill(200));
      expect(sent.length).toBeLessThan(100);
    }),
    { numRuns: 40 },
  );
});

test('one page that always answers 429 is tried three times, and two are tried ten times each', async () => {
  const attemptsAt = async (refused) => {
    const { sent, scan } = setUp((_, url) => ({ status: refused.test(url) ? 429 : 200, ms: 100 }));
    await finished(scan(1).inTurn(400, 4));
    return sent.filter(({ url }) => refused.test(url)).length;
  };
  expect(await attemptsAt(/\/2$/)).toBe(3);
  expect(await attemptsAt(/\/[24]$/)).toBe(20);
});

test('a section that is down is given up, and the rest of its host is not', async () => {
  const { sent, scan } = setUp((_, url) => ({ status: url.includes('/shop/') ? 502 : 200 }));
  const { get } = scan(4);
  const all = (folder, count) =>
    Promise.all(Array.from({ length: count }, (_, i) => get(`http://a.test/${folder}/${i}`)));
  const shop = await finished(all('shop', 200));
  expect(shop.at(-1).message).toContain('/shop/ was given up');
  expect(sent.length).toBeLessThan(140);
  expect(await finished(all('blog', 5))).toEqual(Array(5).fill(200));
});
