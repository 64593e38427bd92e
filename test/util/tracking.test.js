import { expect, test } from 'vitest';
import { withoutTracking } from '../../src/util/tracking.js';

test.each([
  ['/a?utm_source=x&utm_medium=y', '/a'],
  ['/a?page=2&gclid=1&sort=%41', '/a?page=2&sort=%41'],
  ['/a;jsessionid=F00?PHPSESSID=1', '/a'],
  ['/a?', '/a'],
  ['/utm_source?id=7&utm=1&my_gclid=2', '/utm_source?id=7&utm=1&my_gclid=2'],
])('%s is %s', (url, expected) => expect(withoutTracking(url)).toBe(expected));
