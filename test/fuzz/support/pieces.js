// What the grammars of several readers are made of.
import { gzipSync } from 'node:zlib';

export const SITE = 'https://example.com';
export const LINE_ENDS = ['\n', '\n', '\r\n', '\r'];

export const split = (list) => list.trim().split(/\s+/);

export const ODD_CHARACTERS = [
  ...' \t\n\r\0\x1a\x7f\xa0"\'\\/.,;:|#%&=?*$@-+_<>[]{}()01aAé€я中あカก😀İß',
  ...'\u0301\u200b\u200d\u2028\u202e\ufeff\ufffd\u00ad',
];

const WORDS =
  split(`the of and harbour ferries sailing timetable won't 12,500 2026 Straße l'hiver причал λιμάνι 港口的渡轮
  フェリーの時刻表 ท่าเรือ 항구에서 ميناء co-op ＡＢＣ e\u0301te\u0301 © advertisement`);

export const prose = (random, most = 30) =>
  random.some(most, () => random.pick(WORDS) + random.pick([' ', ' ', ' ', ' ', '. ', ', ', '-\n'])).join('');

const SEGMENTS = split('a b page index.html é 中 %C3%A9 %2F %zz % .. . a,b a;b ~x');
const QUERIES = ['', '', '', '/', '?a=1&b=2', '?utm_source=x', ';jsessionid=1', '#top', '??'];
const ORIGINS = split('http://www.example.com https://münchen.example https://u:p@example.com:8443 //x ftp://x x.org');

export const path = (random) => `/${random.some(4, () => random.pick(SEGMENTS)).join('/')}${random.pick(QUERIES)}`;

export const address = (random) => (random.oneIn(4) ? random.pick(['', ...ORIGINS]) : SITE) + path(random);

/** Mostly UTF-8, and else as other tools save a text. */
export function saved(text, random) {
  if (!random.oneIn(4)) return Buffer.from(text);
  const marked = random.pick(['', '\ufeff']) + text;
  return random.pick([
    () => Buffer.from(marked),
    () => Buffer.from(text, 'latin1'),
    () => Buffer.from(marked, 'utf16le'),
    () => Buffer.from(marked, 'utf16le').swap16(),
  ])();
}

/** Now and then in gzip: whole, in two members, or twice over. */
export function perhapsPacked(bytes, random) {
  if (!random.oneIn(8)) return bytes;
  const cut = random.below(bytes.length);
  return random.pick([
    () => gzipSync(bytes),
    () => Buffer.concat([gzipSync(bytes.subarray(0, cut)), gzipSync(bytes.subarray(cut))]),
    () => gzipSync(gzipSync(bytes)),
  ])();
}

/** The bytes as a stream: in one chunk, or with `random` in chunks of any size. */
export async function* chunksOf(bytes, random) {
  const largest = random?.pick([3, 50, 5000]);
  for (let at = 0; at < bytes.length;) {
    const size = largest === undefined ? bytes.length : random.below(largest + (bytes.length >> 7));
    yield bytes.subarray(at, (at += size));
  }
}
