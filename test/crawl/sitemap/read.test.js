import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NotASitemap, SITEMAP_LIMIT_BYTES, readSitemap } from '../../../src/crawl/sitemap/read.js';
import { SITE, chunksOf, entries, itemsOf, numbered, read, urlset } from './reading.js';

const CLEAN = urlset(entries('/a', '/b'));
const listOf = (paths) => paths.map((path) => `${SITE}${path}\n`).join('');
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const latin1 = (text) => Buffer.from(text, 'latin1');

/** A source that repeats a chunk for ever, and tells how it was used. */
function endless(first, repeated) {
  const use = { bytes: 0, isClosed: false };
  async function* chunks() {
    try {
      yield Buffer.from(first);
      for (const chunk = Buffer.from(repeated); ; use.bytes += chunk.length) yield chunk;
    } finally {
      use.isClosed = true;
    }
  }
  return { chunks: chunks(), use };
}

describe('gzip', () => {
  const packed = gzipSync(CLEAN);
  const named = joined(
    packed.subarray(0, 3),
    [4 + 8],
    packed.subarray(4, 10),
    [1, 0, 7],
    'a.xml\0',
    packed.subarray(10),
  );

  test.each([
    ['once', packed],
    ['twice', gzipSync(packed)],
    ['with a name and an extra field', named],
    ['with rubbish after it', joined(packed, '<!-- cached -->')],
    ['with a blank line before it', joined('\n', packed)],
    ['in several members', joined(gzipSync(CLEAN.slice(0, 130)), gzipSync(''), gzipSync(CLEAN.slice(130)))],
  ])('is read %s', async (_, file) => {
    expect(await read(file)).toEqual({ pages: ['/a', '/b'], faults: [] });
  });

  test('a file that is cut short keeps its whole lines', async () => {
    const paths = numbered(20_000);
    const whole = gzipSync(listOf(paths));
    const { pages, faults } = await read(whole.subarray(0, whole.length / 2));
    expect(pages.length).toBeGreaterThan(9000);
    expect(pages).toEqual(paths.slice(0, pages.length));
    expect(faults).toEqual(['its gzip data is cut short; what came before was read']);
  });

  test.each([
    ['checksum', joined(packed.subarray(0, -8), Buffer.alloc(8)), ['/a', '/b']],
    ['data', joined(packed.subarray(0, 10), Buffer.alloc(50, 0xff)), []],
  ])('bad %s is named', async (_, file, pages) => {
    expect(await read(file)).toEqual({ pages, faults: ['its gzip data is damaged; what came before was read'] });
  });

  test('reading stops at 50 MB unpacked, and other work goes on meanwhile', async () => {
    const start = `<urlset>${entries('/a')}`;
    const end = `${entries('/b')}<url><loc>${SITE}/c`;
    const filler = Buffer.alloc(SITEMAP_LIMIT_BYTES - start.length - end.length, ' ');
    const file = gzipSync(joined(start, filler, end, 'ut</loc></url></urlset>'), { level: 1 });
    let turns = 0;
    let turn = setImmediate(function count() {
      turns += 1;
      turn = setImmediate(count);
    });
    const result = await read(file);
    clearImmediate(turn);
    expect(result).toEqual({ pages: ['/a', '/b'], faults: [expect.stringContaining('50 MB')] });
    expect(turns).toBeGreaterThan(3000);
  });
});

describe('encodings', () => {
  const xml = (encoding) => urlset(entries('/café'), encoding);

  test.each([
    ['UTF-16LE', Buffer.from(`\ufeff${xml('UTF-16')}`, 'utf16le')],
    ['UTF-16BE without a mark', Buffer.from(xml('UTF-16'), 'utf16le').swap16()],
    ['a list in UTF-16', Buffer.from(`\ufeffURL\tn\r\n${SITE}/café\t1`, 'utf16le')],
    ['declared Latin-1', latin1(xml('ISO-8859-1'))],
    ['Latin-1 that claims UTF-8', latin1(xml('UTF-8'))],
    ['UTF-8 that claims Latin-1', xml('ISO-8859-1')],
    ['UTF-8 that claims UTF-16', xml('UTF-16')],
    ['a first foreign byte that is the last', latin1(`${'# padding\n'.repeat(9000)}${SITE}/café`)],
  ])('%s', async (_, file) => {
    expect(await read(file)).toEqual({ pages: ['/caf%C3%A9'], faults: [] });
  });

  test.each(['/mañana', '/crème-brûlée', '/größe', '/søk', '/ação', '/à-la-carte', '/años-niños-señor-de-la-peña'])(
    '%s in windows-1252 needs no declaration',
    async (path) => {
      expect((await read(latin1(listOf([path, '/a'])))).pages).toEqual([encodeURI(path), '/a']);
    },
  );

  test('a legacy encoding is taken from the declaration, the Content-Type or the words', async () => {
    const cyrillic = (text) =>
      latin1(text.replace(/[а-я]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x350)));
    const tea = [encodeURI('/чай')];
    expect((await read(cyrillic(urlset(entries('/чай'), 'windows-1251')))).pages).toEqual(tea);
    expect((await read(cyrillic(listOf(['/чай'])), { contentType: 'text/plain; charset=cp1251' })).pages).toEqual(tea);
    const paths = ['/новости-компании', '/доставка-и-оплата', '/контакты', '/товары-для-дома'];
    expect((await read(cyrillic(listOf(paths)))).pages).toEqual(paths.map(encodeURI));
  });

  test('a guess that gives uncommon letters is named once', async () => {
    const { faults } = await read(latin1(listOf(['/a', '/\xb3\xf3d\x9f', '/ksi\xb9\xbfki'])));
    expect(faults).toEqual([expect.stringMatching(/^is not UTF-8 and was read as .* on line 2 is wrong/)]);
  });

  test('an address with a stray byte is named, not guessed', async () => {
    expect(await read(joined(listOf(['/ççççç']), latin1(listOf(['/café']))))).toMatchObject({
      pages: [encodeURI('/ççççç')],
      faults: [expect.stringMatching(/^line 2: .* save it as UTF-8$/)],
    });
  });
});

describe('other kinds of file', () => {
  test.each([
    ['<!DOCTYPE html><title>a</title>', /HTML page/, true],
    ['<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"></html>', /HTML page/, true],
    [`<!-- a --><div><a href="${SITE}">\n${SITE}/a\n</a></div>`, /HTML page/, true],
    ['Welcome to <a href="/a">the shop</a>', /HTML page/, true],
    ['Warning: a\n<html><body>', /HTML page/, true],
    ['<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>', /starts with <error>/, false],
    ['<?xml version="1.0"?>', /only a declaration/, false],
    ['', /is empty/, false],
    [' \n', /is empty/, false],
    [gzipSync(''), /is empty/, false],
    ['Not found', /starts with "Not found"/, false],
    ['/* a */\n// b\nOK', /no line or cell that is a URL/, false],
    [`[\n"${SITE}/a"\n]`, /JSON/, false],
    ['PK\x03\x04\x14\0', /xlsx.*CSV/, false],
    ['%PDF-1.7', /PDF/, false],
    [latin1('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0'), /binary/, false],
  ])('are refused with their kind (%#)', async (file, message, isHtml) => {
    const error = await read(file).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(NotASitemap);
    expect([error.message, error.isHtml]).toEqual([expect.stringMatching(message), isHtml]);
  });

  test.each(['<html>', '<div>'])('little is read of a page that starts with %s', async (start) => {
    const { chunks, use } = endless(start, '<p>Tide');
    await expect(itemsOf(chunks)).rejects.toMatchObject({ isHtml: true });
    expect(use.isClosed).toBe(true);
    expect(use.bytes).toBeLessThan(70_000);
  });
});

describe('streaming', () => {
  test.each([
    ['plain', '<urlset>', entries('/a')],
    ['packed', gzipSync('<urlset>'), gzipSync(entries(...numbered(500)))],
  ])('batches of a %s file come before its end, and returning closes the source', async (_, first, repeated) => {
    const { chunks, use } = endless(first, repeated);
    const batches = readSitemap(chunks);
    expect((await batches.next()).value).toHaveLength(1000);
    await batches.return();
    expect(use.isClosed).toBe(true);
  });

  test.each([
    [`<urlset>${entries('/a')}<url><loc>${SITE}/b`, ['/a']],
    [`${SITE}/a\n${SITE}/b`, ['/a']],
    [gzipSync(`${SITE}/a\n${SITE}/b`).subarray(0, -8), ['/a']],
    ['<?xml', []],
  ])("the source's own error comes after what was read (%#)", async (start, paths) => {
    const failure = new Error('reset');
    async function* failing() {
      yield Buffer.from(start);
      throw failure;
    }
    const items = [];
    const reading = async () => {
      for await (const batch of readSitemap(failing())) items.push(...batch);
    };
    await expect(reading()).rejects.toBe(failure);
    expect(items).toEqual(paths.map((path) => ({ kind: 'page', url: SITE + path })));
  });

  test('any chunking gives the same items', async () => {
    const paths = numbered(900).map((path) => `${path}/ç`);
    const xml = urlset(entries(...paths));
    const files = [xml, gzipSync(gzipSync(xml, { level: 0 })), Buffer.from(listOf(paths), 'utf16le')];
    const expected = paths.map((path) => ({ kind: 'page', url: SITE + encodeURI(path) }));
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), fc.integer({ min: 1, max: 20_000 }), async (file, size) => {
        expect(await itemsOf(chunksOf(file, size))).toEqual(expected);
      }),
      { numRuns: 30 },
    );
  });

  test('any bytes give items or NotASitemap', async () => {
    const starts = fc.constantFrom('', '<urlset><loc>', `${SITE}/`, 'URL,"', [0x1f, 0x8b, 8], [0xff, 0xfe]);
    await fc.assert(
      fc.asyncProperty(starts, fc.uint8Array({ size: 'medium' }), async (start, bytes) => {
        await read(joined(start, bytes)).catch((error) => expect(error).toBeInstanceOf(NotASitemap));
      }),
    );
  });
});
