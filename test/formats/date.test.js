import { expect, test, vi } from 'vitest';
import { instantOf } from '../../src/formats/date.js';

test.each([
  '2026-03-05T12:00:30',
  '2026-03-05 13:00:30,000 +0100',
  'Thu, 05 Mar 2026 07:00:30 EST',
  'Mon, 5 March 2026 12:00:30',
  'Thursday, 05-Mar-26 12:00:30 GMT',
  'Thu Mar  5 12:00:30 2026',
  '05/Mar/2026:13:00:30 +0100',
  '05/Mar/2026 12:00:30',
])("%s is read alike in any machine's zone", (written) => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  const instant = instantOf(written);
  vi.unstubAllEnvs();
  expect(instant).toBe('2026-03-05T12:00:30.000Z');
});

test.each(['', '-1', 'Page 1', '2026-02-30', '03/04/2026', '05/Foo/2026:12:00:30 +0000'])(
  '%j is no date',
  (written) => {
    expect(instantOf(written)).toBeUndefined();
  },
);
