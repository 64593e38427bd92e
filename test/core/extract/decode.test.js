import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodePage } from '../../../src/core/extract/decode.js';
import { looksBinary } from '../../../src/formats/encoding.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const windows1251 = (text) => Buffer.from([...text].map((c) => (c >= 'А' ? c.charCodeAt(0) - 0x350 : c.charCodeAt(0))));

describe('the order of the HTML standard', () => {
  test('a byte order mark outranks the header', () => {
    expect(decodePage(Buffer.from('\ufeff<p>é'), 'html', 'text/html; charset=iso-8859-1')).toBe('<p>é');
    expect(decodePage(Buffer.from('\ufeff<p>é', 'utf16le').swap16(), 'html', 'text/html; charset=utf-8')).toBe('<p>é');
  });

  test('the header outranks a meta tag, unless it names no encoding of the web', () => {
    const page = latin1('<meta charset="windows-1251">\xfe');
    expect(decodePage(page, 'html', 'text/html; charset="ISO-8859-9"')).toMatch(/ş$/);
    expect(decodePage(page, 'html', 'text/html; charset=nonsense')).toMatch(/ю$/);
  });

  test.each([
    ['a pragma', '<META HTTP-EQUIV="content-type" CONTENT="text/html; charset=windows-1254">'],
    ['a tag past the first kilobyte', `<style>${' '.repeat(5000)}</style><meta charset=latin5>`],
    ['a tag after one in a comment', '<!-- <meta charset=koi8-r> --><meta charset=iso-8859-9>'],
    ['a tag after one in a script', '<script>"<meta charset=koi8-r>"</script><meta charset=iso-8859-9>'],
    ['a tag that the first kilobyte ends in', `${' '.repeat(1000)}<meta charset=iso-8859-9>`],
    ['a tag after thousands of unclosed ones', `${'<b>'.repeat(9000)}${'</i>'.repeat(9000)}<meta charset=latin5>`],
    ['an XML declaration', '<?xml version="1.0" encoding="ISO-8859-9"?>'],
  ])('obeys %s', (_, head) => expect(decodePage(latin1(`${head}\xfe`), 'html')).toMatch(/ş$/));

  test('an XML declaration outranks a meta tag in XHTML, and only there', () => {
    const page = latin1('<?xml version="1.0" encoding="ISO-8859-9"?><meta charset="windows-1251"/>\xfe');
    expect(decodePage(page, 'html', 'application/xhtml+xml')).toMatch(/ş$/);
    expect(decodePage(page, 'html', 'text/html')).toMatch(/ю$/);
  });

  test('a meta tag that claims UTF-16 means UTF-8', () => {
    expect(decodePage(Buffer.from('<meta charset=utf-16>é'), 'html')).toMatch(/>é$/);
  });

  test('Latin-1 means windows-1252', () => {
    expect(decodePage(latin1('\x80 \x93a\x94'), 'html', 'text/html; charset=iso-8859-1')).toBe('€ “a”');
  });

  test('plain text has no meta tags', () => {
    expect(decodePage(Buffer.from('<meta charset=koi8-r>é'), 'text')).toMatch(/é$/);
  });
});

describe('without any label', () => {
  const russian =
    'Сад на холме засадили грушами до того, как родились самые старые жители деревни, и деревья приносят плоды.';

  test('finds a legacy encoding', () => {
    expect(decodePage(windows1251(`<p>${russian}</p>`), 'html')).toBe(`<p>${russian}</p>`);
    expect(decodePage(latin1('Le verger a été planté près de la rivière.'), 'text')).toBe(
      'Le verger a été planté près de la rivière.',
    );
    expect(decodePage(latin1('It\x92s a caf\xe9'), 'text')).toBe('It’s a café');
  });

  test('keeps to UTF-8 in spite of a stray byte', () => {
    expect(decodePage(Buffer.concat([Buffer.from(russian), latin1('\xa9')]), 'text')).toBe(`${russian}\ufffd`);
  });

  test('finds UTF-16 in which some characters have their zero byte on the other side', () => {
    const text = '<p>Some words first. 一一一\u3000';
    expect(decodePage(Buffer.from(text, 'utf16le'), 'html')).toBe(text);
  });

  test('any text comes back from UTF-8 and UTF-16', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (rest) => {
        const text = `<p>Some words first. ${rest}`;
        for (const bytes of [
          Buffer.from(text),
          Buffer.from(text, 'utf16le'),
          Buffer.from(`\ufeff${text}`, 'utf16le'),
        ]) {
          expect(decodePage(bytes, 'text')).toBe(text);
        }
      }),
    );
  });

  test('any bytes give well-formed text', () => {
    fc.assert(fc.property(fc.uint8Array({ maxLength: 300 }), (bytes) => decodePage(bytes, 'html').isWellFormed()));
  });
});

test('tells binary files from text', () => {
  const png = latin1('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\x01\0\x08\x06\0\0\0');
  expect(
    [png, latin1('%PDF-1.7\n'), latin1('A stray \0 in a line.\r\n\f\x1a')].map((bytes) =>
      looksBinary(decodePage(bytes, 'html')),
    ),
  ).toEqual([true, true, false]);
});
