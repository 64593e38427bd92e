import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LARGEST_PAGE_BYTES } from '../../src/contract/limits.js';
import { readJsonLines } from '../../src/contract/ndjson.js';

async function read(chunks) {
  const lines = [];
  for await (const { line, value, problem } of readJsonLines(Readable.from(chunks)))
    lines.push([line, problem?.code ?? value]);
  return lines;
}

const ENCODERS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(text, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

test('gives the same lines in any encoding, with any line ends, cut into any chunks', async () => {
  // U+010A and U+0D0A have a line feed among their UTF-16 bytes.
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\n', '\u010a', '\u0d0a', '\u2028') });
  const rows = fc.array(fc.option(fc.record({ text }, { noNullPrototype: true })));
  const ends = fc.constantFrom('\n', '\r\n', '\r');
  await fc.assert(
    fc.asyncProperty(
      rows,
      ends,
      fc.constantFrom(...ENCODERS),
      fc.integer({ min: 1, max: 40 }),
      async (values, end, encode, size) => {
        const bytes = encode(values.map((value) => (value === null ? ' ' : JSON.stringify(value))).join(end));
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
          bytes.subarray(i * size, (i + 1) * size),
        );
        expect(await read(chunks)).toEqual(values.flatMap((value, i) => (value === null ? [] : [[i + 1, value]])));
      },
    ),
  );
});

test('a line that is broken, not UTF-8 or too long costs only itself', async () => {
  const chunks = [
    Buffer.from('{"a":\n"caf\xe9"\n', 'latin1'),
    Buffer.alloc(LARGEST_PAGE_BYTES + 1, 'x'),
    Buffer.from('\n{"b":1}'),
  ];
  expect(await read(chunks)).toEqual([
    [1, 'malformed_json'],
    [2, 'malformed_json'],
    [3, 'too_large'],
    [4, { b: 1 }],
  ]);
});
