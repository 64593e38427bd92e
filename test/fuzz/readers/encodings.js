import assert from 'node:assert/strict';
import { prose, saved, split } from '../support/pieces.js';

const LABELS = split(`utf-8 UTF8 utf-16 utf-16be latin1 windows-1251 koi8-r iso-8859-7 iso-8859-8-i shift_jis euc-jp
  iso-2022-jp gbk gb18030 big5 euc-kr iso-2022-kr hz-gb-2312 replacement x-user-defined utf-7 utf-32 __proto__ none`);

const DECLARATIONS = [
  (label) => `<meta charset="${label}">`,
  (label) => `<META CHARSET=${label} >`,
  (label) => `<meta http-equiv="Content-Type" content="text/html; charset = '${label}'">`,
  (label) => `<?xml version="1.0" encoding="${label}"?>`,
  (label) => `<!-- <meta charset="${label}"> -->`,
  (label) => `<script>"<meta charset=${label}>"</script>`,
];

/** Saved as Latin-1, these are lead bytes, trail bytes and escapes of the legacy encodings. */
const legacyRun = (random) =>
  random.some(40, () => String.fromCharCode(0x80 + random.below(128)) + random.pick(['', '', '0', '\x1b$B'])).join('');

export async function fuzzer(load) {
  const { decodePage } = await load('core/extract/decode.js');
  const { looksBinary } = await load('formats/encoding.js');
  const { formatOfFile } = await load('core/extract/format.js');

  function read(bytes, random) {
    const contentType = random.oneIn(3) ? `text/html; charset=${random.pick(LABELS)}` : '';
    const text = decodePage(bytes, random.oneIn(2) ? 'html' : formatOfFile('', bytes), contentType);
    return { text, isBinary: looksBinary(text) };
  }

  return {
    tokens: [
      ...split('<meta <div> <b> <svg> </p> </x> <!-- --> <script> <title> charset charset= encoding= <?xml &amp; &#'),
      ...['\x1b$B', '\x1b(B', '\xff\xfe', '\xef\xbb\xbf', '\x81\x30', ' content="', ' a=b', ' '],
    ],
    generate: (random) =>
      random
        .some(10, () =>
          random.pick([
            () => random.pick(DECLARATIONS)(random.pick(LABELS)),
            () => `<p>${prose(random)}</p>`,
            () => legacyRun(random),
          ])(),
        )
        .join(''),
    encode: (text, random) => (random.oneIn(3) ? Buffer.from(text, 'latin1') : saved(text, random)),
    read,
    check(bytes, again) {
      const { text } = read(bytes, again());
      assert.ok(text.length <= bytes.length, 'a byte gives at most one unit');
      assert.ok(text.isWellFormed(), 'no half characters');
      const unaligned = Buffer.concat([Buffer.of(0), bytes]).subarray(1);
      assert.equal(read(unaligned, again()).text, text, 'the place in memory makes no difference');
      for (const encoding of ['utf8', 'utf16le'])
        assert.ok(read(Buffer.from(`\ufeff${text}`, encoding), again()).text === text, 'a byte order mark decides');
    },
  };
}
