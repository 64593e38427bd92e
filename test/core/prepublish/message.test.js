import fc from 'fast-check';
import { expect, test } from 'vitest';
import { messageFor } from '../../../src/core/prepublish/message.js';

const source = (fields) => ({ collection: 'c', id: '7', url: null, title: null, share: 0.62, ...fields });
const message = (sources, fields) =>
  messageFor({
    verdict: 'overlap',
    originality: 0.38,
    url: 'https://a.example/new',
    isEdit: false,
    template: 'none',
    sources,
    ...fields,
  });

test.each([
  [{ url: 'https://a.example/guides/tides' }, '/guides/tides'],
  [{ url: 'https://a.example/' }, 'the home page'],
  [{ url: 'https://a.example/?p=4' }, '/?p=4'],
  [{ url: 'https://b.example/tides' }, 'https://b.example/tides'],
  [{ url: 'https://a.example/%D0%BC%D0%BE%D1%80%D0%B5%20%3Cb%3E/%E2%80%AE/%FF' }, '/море%20%3Cb%3E/%E2%80%AE/%FF'],
  [{ title: 'Tides\nand \u202ewinds' }, '"Tides and winds"'],
  [{}, '"7"'],
])('%j is named as %s', (fields, name) => {
  expect(message([source(fields)])).toBe(`62% of this is already on ${name}.`);
});

test('only all is 100%, and a little is not 0%', () => {
  expect([0.9999, 0.001].map((share) => message([source({ share })]).split(' ')[0])).toEqual(['99%', '1%']);
});

test('sources beyond five are counted', () => {
  const sources = [...'abcdefg'].map((id) => source({ id, share: 0.1 }));
  expect(message(sources)).toMatch(/^62% of this is already on other pages: 10% on "a", .* "e" and 2 more pages\.$/);
});

test('a duplicate by another method is named without a share', () => {
  expect(message([source({ share: 0 })], { verdict: 'duplicate' })).toBe(
    'This is a duplicate of "7", although no passage is the same.',
  );
});

test('it is one short line, whatever the titles', () => {
  const titles = fc.array(fc.string({ unit: 'binary', maxLength: 1000, size: 'max' }), { maxLength: 8 });
  fc.assert(
    fc.property(titles, (list) => {
      const text = message(list.map((title) => source({ title })));
      expect(text).toMatch(/^[^\p{Cc}\p{Cs}\u2028\u2029]{10,1200}$/u);
    }),
  );
});
