import fc from 'fast-check';
import { expect, test } from 'vitest';
import { retryAfterMs } from '../../../src/crawl/fetch/retry-after.js';

const NOW = Date.UTC(2026, 2, 5, 12);
const waitOf = (headers, status = 503) => retryAfterMs({ status, header: (name) => [headers[name] ?? []].flat() }, NOW);

test.each([
  ['120', 120_000],
  [' 1.5 ', 1500],
  ['Thu, 05 Mar 2026 12:00:30 GMT', 30_000],
  ['Thursday, 05-Mar-26 12:00:30 GMT', 30_000],
  ['Thu Mar  5 12:00:30 2026', 30_000],
  ['Thu, 05 Mar 2026 11:00:00 GMT', 0],
  ['-1', 0],
  ['soon', 0],
])('"%s" asks for %d ms', (value, ms) => {
  expect(waitOf({ 'retry-after': value })).toBe(ms);
});

test('only a 429 or 503 asks for a wait', () => {
  expect([429, 503, 200, 301, 500].map((status) => waitOf({ 'retry-after': '1' }, status))).toEqual([
    1000, 1000, 0, 0, 0,
  ]);
});

test("a date is judged by the server's clock", () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(100_000), (clock, seconds) => {
      const [date, until] = [clock, clock + seconds].map((time) => new Date(time * 1000).toUTCString());
      expect(waitOf({ date, 'retry-after': until })).toBe(seconds * 1000);
    }),
  );
});
