import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readableUrl } from '../../src/util/url.js';

test.each([
  ['/caf%C3%A9?q=%e8%8c%b6', '/café?q=茶'],
  ['/%F0%9F%98%80', '/😀'],
  ['/a%20b%2Fc%3F%25', '/a%20b%2Fc%3F%25'],
  ['/%25C3%25A9', '/%25C3%25A9'],
  ['/caf%E9/100%', '/caf%E9/100%'],
  ['/%C3%A9%E2%80%AEtxt.exe', '/é%E2%80%AEtxt.exe'],
  ['/a%C2%A0b%E2%80%8B', '/a%C2%A0b%E2%80%8B'],
])('%s is shown as %s', (url, shown) => {
  expect(readableUrl(url)).toBe(shown);
});

test('what is shown is the same address, and has no invisible character', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (name) => {
      const url = `https://a.example/x${encodeURIComponent(name)}`;
      expect(new URL(readableUrl(url)).href).toBe(url);
      expect(readableUrl(url)).not.toMatch(/[\p{C}\p{Z}]/u);
    }),
  );
});

test('any escapes, well-formed or not, keep their bytes', () => {
  const escape = fc.nat(255).map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`);
  fc.assert(
    fc.property(fc.string({ unit: fc.oneof(escape, fc.constantFrom('%C3%A9', '%', 'x')) }), (path) => {
      expect(readableUrl(path).replace(/\P{ASCII}/gu, encodeURIComponent)).toBe(path);
    }),
  );
});
