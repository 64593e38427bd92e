import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eachUpload } from '../../src/ui/upload.js';
import { formOf } from '../support/visitor.js';

const LARGE = new File([Buffer.alloc(1_000_000, 'x')], 'large.log');
const SMALL = new File(['small'], 'small.log');
const BROKEN = { code: 'malformed_request' };

const requestOf = (body, headers) => new Request('http://localhost', { method: 'POST', body, headers, duplex: 'half' });
const bytesOf = async (content) => Buffer.from(await new Response(content).arrayBuffer());

/** A form that arrives `size` bytes at a time. It may end early, after `share` of it, and then with `failure`. */
async function arriving(fields, { size = 16_384, share = 1, failure } = {}) {
  const form = new Response(formOf(fields));
  const whole = await bytesOf(form.body);
  const bytes = whole.subarray(0, Math.floor(whole.length * share));
  const progress = { sent: 0 };
  async function* chunks() {
    for (; progress.sent < bytes.length; progress.sent += size)
      yield bytes.subarray(progress.sent, progress.sent + size);
    if (failure) throw failure;
  }
  return Object.assign(requestOf(ReadableStream.from(chunks()), form.headers), { progress });
}

async function filesIn(request) {
  const files = [];
  await eachUpload(request, async ({ name, content }) => void files.push([name, await bytesOf(content)]));
  return files;
}

test('files arrive whole and in order, however the form is cut up', async () => {
  const content = fc.oneof(fc.uint8Array({ maxLength: 300 }), fc.string({ unit: fc.constantFrom('\r\n', '--', 'a') }));
  await fc.assert(
    fc.asyncProperty(
      fc.array(content, { minLength: 1, maxLength: 4 }),
      fc.integer({ min: 1, max: 400 }),
      async (all, size) => {
        const file = all.map((bytes, i) => new File([bytes], `größe ${i}.log`));
        expect(await filesIn(await arriving({ file }, { size }))).toEqual(
          all.map((bytes, i) => [`größe ${i}.log`, Buffer.from(bytes)]),
        );
      },
    ),
    { numRuns: 60 },
  );
});

test('a file has the fields that stand before it, and no others', async () => {
  const seen = [];
  await eachUpload(await arriving({ site: 'example.com', a: SMALL, late: 'x', b: SMALL }), async ({ fields }) => {
    seen.push(Object.fromEntries(fields));
  });
  expect(seen).toEqual([{ site: 'example.com' }, { site: 'example.com', late: 'x' }]);
});

test('a file field that was left empty is passed over', async () => {
  expect(await filesIn(await arriving({ file: [new File([], ''), SMALL] }))).toEqual([
    ['small.log', Buffer.from('small')],
  ]);
});

test('a file is taken before most of it has arrived', async () => {
  const request = await arriving({ file: LARGE });
  let sentByThen;
  await eachUpload(request, async ({ content }) => {
    await content.getReader().read();
    sentByThen = request.progress.sent;
  });
  expect(sentByThen).toBeLessThan(LARGE.size / 2);
});

test.each([
  ['not read', async () => {}],
  ['read in part', (content) => content.getReader().read()],
  ['cancelled', (content) => content.cancel()],
  [
    'cancelled after a part',
    (content) =>
      content.pipeTo(new WritableStream({ write: () => Promise.reject(new Error('enough')) })).catch(() => {}),
  ],
])('a file that is %s does not hold up the next', async (_, treat) => {
  let last;
  await eachUpload(await arriving({ file: [LARGE, SMALL] }), async ({ name, content }) => {
    if (name === LARGE.name) await treat(content);
    else last = String(await bytesOf(content));
  });
  expect(last).toBe('small');
});

test('a failure in taking one file ends the upload with it', async () => {
  const [names, failure] = [[], new Error('full')];
  const upload = eachUpload(await arriving({ file: [LARGE, LARGE, SMALL] }), async ({ name }) => {
    names.push(name);
    throw failure;
  });
  await expect(upload).rejects.toBe(failure);
  expect(names).toEqual([LARGE.name]);
});

test.each([undefined, new Error('reset')])('a form that ends early, with the error %s, is refused', async (failure) => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 0, max: 95 }), async (percent) => {
      const request = await arriving({ site: 'a', file: [SMALL, SMALL] }, { size: 50, share: percent / 100, failure });
      await expect(filesIn(request)).rejects.toMatchObject(BROKEN);
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['no type', Buffer.from('a'), {}],
  ['another type', '{}', { 'content-type': 'application/json' }],
  ['no boundary', 'a', { 'content-type': 'multipart/form-data' }],
  ['no body', undefined, { 'content-type': 'multipart/form-data; boundary=x' }],
])('a request with %s is refused', async (_, body, headers) => {
  await expect(filesIn(requestOf(body, headers))).rejects.toMatchObject(BROKEN);
});

test('files beyond the thousandth are not dropped in silence', async () => {
  const body = new FormData();
  for (let i = 0; i <= 1000; i += 1) body.append('file', new File(['x'], `${i}.gz`));
  let taken = 0;
  const upload = eachUpload(new Request('http://localhost/', { method: 'POST', body }), async () => void (taken += 1));
  await expect(upload).rejects.toThrow('Only the first 1,000 files');
  expect(taken).toBe(1000);
});
