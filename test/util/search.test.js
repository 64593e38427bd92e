import fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchFor, searchable } from '../../src/util/search.js';

const finds = (query, page) => searchFor(query)(searchable({ id: '1', url: null, title: null, ...page }));

test.each([
  ['CREME brulee', { title: 'Crème Brûlée' }],
  ['crème', { title: 'Creme' }],
  ['isik', { title: 'IŞIK' }],
  ['ışık', { title: 'IŞIK' }],
  ['ΟΔΟΣ', { title: 'οδοστρωτήρας' }],
  ['ｔｅａ', { title: 'Tea' }],
  ['茶', { url: 'https://a.example/%E8%8C%B6' }],
  ['caf%C3%A9', { title: 'Café' }],
  ['tea post-7 a.example', { id: 'post-7', url: 'https://a.example/', title: 'Tea' }],
  [' \t', {}],
])('%j finds %j', (query, page) => {
  expect(finds(query, page)).toBe(true);
});

test.each(['tea coffee', 't_a', 't%a', 't.a', 't*', '[t]ea', '"tea"', 'null'])('%j does not find "Tea"', (query) => {
  expect(finds(query, { title: 'Tea' })).toBe(false);
});

test('any part of a title finds it', () => {
  const part = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom('%C3', '%A9', '%', 'Σ', 'İ', 'a', ' ') }),
  );
  fc.assert(fc.property(fc.string(), part, fc.string(), (a, b, c) => finds(b, { title: `${a} ${b} ${c}` })));
  const letters = fc.string({ unit: fc.constantFrom('Σ', 'ς', 'İ', 'ß', 'ﬁ', '\u0301', '한', 'a', '\\', '(') });
  fc.assert(fc.property(letters, letters, letters, (a, b, c) => finds(b, { title: a + b + c })));
});

test('an address is found as it is stored and as it is typed', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'aZ/-_é茶Жß😀') }), (path) => {
      const { href: url } = new URL(`https://a.example/${path}`);
      return finds(url, { id: url, url }) && finds(path, { id: url, url });
    }),
  );
});
