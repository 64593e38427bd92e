import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withDocumentRead } from '../../src/catalog/documents/read-document.js';
import { DocumentReaders } from '../../src/catalog/documents/readers.js';
import { Problem } from '../../src/contract/problem.js';
import {
  DOCX,
  LOCKED_DOCX,
  OLD_DOC,
  PASSWORD,
  PDF,
  SCANNED,
  docxOf,
  docxWith,
  japaneseFont,
  markdownWith,
  pdfOf,
  pdfWith,
} from '../support/documents.js';
import { DEFAULT, startService } from '../support/service.js';
import { ORCHARD } from '../support/texts.js';

const TEXT = ORCHARD.join('\n');
const sent = (bytes) => ({ documentBase64: bytes.toString('base64') });

test.each([
  ['a PDF', pdfWith(ORCHARD), PDF],
  ['a Word file', docxWith(ORCHARD), DOCX],
  ['a Word file under the old type', docxWith(ORCHARD), { 'content-type': 'application/msword' }],
  ['Markdown', Buffer.from(`\ufeff${markdownWith(ORCHARD)}`, 'utf16le'), { 'content-type': 'text/markdown' }],
])('%s is a raw page on every route', async (_, bytes, type) => {
  const { call, store } = await startService();
  await store([{ id: 'source', text: TEXT }]);
  expect(await call('POST', '/v1/analyze?title=Mine', bytes, type)).toMatchObject({ text: TEXT, title: 'Mine' });
  for (const route of ['check', 'prepublish', 'publish', 'pages'])
    expect(await call('POST', `${DEFAULT}/${route}?id=copy`, bytes, type)).toMatchObject({
      verdict: 'duplicate',
      originality: 0,
    });
});

test('in JSON, documents are compared and stored, and a bad one costs only its line', async () => {
  const { call, store, clusters } = await startService();
  const [a, b] = [sent(pdfWith(ORCHARD)), { markdown: markdownWith(ORCHARD) }];
  expect(await call('POST', '/v1/compare', { a, b })).toMatchObject({ relation: 'exact' });
  // A crawler's export has both, and its Markdown was always ignored.
  const pages = [
    a,
    sent(SCANNED),
    b,
    { text: TEXT, markdown: 'Other words.' },
    { markdown: '---\ntitle: Empty\n---' },
    { text: '', markdown: true },
  ];
  expect(await store(pages.map((page, id) => ({ id, ...page })))).toMatchObject({
    stored: 5,
    errors: [{ line: 2, code: 'document_without_text' }],
  });
  expect(await clusters()).toEqual([['0', '2', '3']]);
});

test.each([
  ['a scan', SCANNED, 422, 'document_without_text', /The PDF has no text.*OCR/],
  ['a locked PDF', pdfWith(ORCHARD, { trailer: PASSWORD }), 422, 'document_locked', /password/],
  ['a locked Word file', LOCKED_DOCX, 422, 'document_locked', /password/],
  ['a .doc', OLD_DOC, 415, 'unsupported_media_type', /Save it as \.docx/],
  ['the start of a PDF', pdfWith(ORCHARD).subarray(0, 300), 422, 'document_damaged', /The PDF is damaged/],
  ['the start of a Word file', docxWith(ORCHARD).subarray(0, 200), 422, 'document_damaged', /The Word file is damaged/],
  ['an error page', Buffer.from('<h1>Not found</h1>'), 415, 'unsupported_media_type', /neither a PDF nor/],
  ['a PDF of too many pages', pdfOf(Array(5001).fill('')), 413, 'too_large', /over 5,000 pages/],
])('%s is refused with its cause', async (_, bytes, status, code, detail) => {
  const { send } = await startService();
  const { body } = await send('POST', `${DEFAULT}/pages`, bytes, PDF);
  expect(body).toMatchObject({ status, code, detail: expect.stringMatching(detail) });
});

describe('a PDF', () => {
  const [first, second] = ['潮は一日に二回満ちて', '二回引きます。'].map((text) =>
    Buffer.from(text, 'utf16le').swap16().toString('hex'),
  );

  test.each([
    ['UniJIS-UCS2-H', '0 -14'],
    ['UniJIS-UCS2-V', '-14 0'],
  ])('in Japanese is read with the map %s', async (encoding, next) => {
    const pdf = pdfOf([`BT/F 10 Tf 300 500 Td<${first}>Tj ${next} Td<${second}>Tj ET`], {
      font: japaneseFont(encoding),
    });
    expect((await withDocumentRead(sent(pdf))).text).toBe('潮は一日に二回満ちて二回引きます。');
  });

  test('is read where its text is turned on its side', async () => {
    const pdf = pdfOf(['BT/F 10 Tf 0 1 -1 0 300 300 Tm(The tide turns)Tj 0 -12 Td(twice a day.)Tj ET']);
    expect((await withDocumentRead(sent(pdf))).text).toBe('The tide turns twice a day.');
  });
});

test('a file with bytes changed gives a text or a cause', async () => {
  const files = fc.constantFrom(pdfWith(ORCHARD), docxWith(ORCHARD));
  const holds = async (file, changes) => {
    const bytes = Buffer.from(file);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    const outcome = await withDocumentRead(sent(bytes)).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(Problem);
    else expect(outcome.text).toMatch(/\w/);
  };
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 5 });
  await fc.assert(fc.asyncProperty(files, changes, holds), { seed: 1, numRuns: 30 });
});

describe('past a limit', () => {
  const MIB = 1024 * 1024;
  const markdown = { format: 'markdown', content: 'Tides.' };

  test.each([
    ['pdf', () => pdfOf([Buffer.alloc(150 * MIB, ' ')])],
    ['docx', () => docxOf(' '.repeat(80 * MIB))],
  ])('a %s that unpacks to too much costs only itself', async (format, bomb) => {
    const readers = new DocumentReaders({ bytes: 200 * MIB, ms: 100_000 });
    expect(await readers.read({ format, content: bomb() })).toEqual({ fault: 'memory' });
    expect(await readers.read(markdown)).toMatchObject({ text: 'Tides.' });
  });

  test('reading is given up', async () => {
    expect(await new DocumentReaders({ bytes: 200 * MIB, ms: 1 }).read(markdown)).toEqual({ fault: 'time' });
  });
});
