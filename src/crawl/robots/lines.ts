import { isomorphicDecode, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { encodingOf } from '../../formats/encoding.js';

type Field = 'user-agent' | 'allow' | 'disallow' | 'sitemap' | 'crawl-delay';

/** `value` and `text` have a character for each byte. */
interface Directive {
  field: Field;
  value: string;
  /** The whole line, without its comment. */
  text: string;
  line: number;
}

/** Google knows a field by the start of its name, and takes these misspellings. */
const SPELLINGS: [Field, RegExp][] = [
  ['disallow', /^(?:diss?all?ow|diasllow|disallaw)/i],
  ['allow', /^allow/i],
  ['user-agent', /^user[- ]?agent/i],
  ['sitemap', /^site-?map/i],
  ['crawl-delay', /^crawl[- ]?delay/i],
];

/** Google also skips the first one or two bytes of a byte order mark. */
const BYTE_ORDER_MARK = /^\xef(?:\xbb\xbf?)?/;

/** The lines that have a known field. With `isCut`, a last line without a line end is left out. */
export function* directivesOf(bytes: Uint8Array, isCut: boolean): Generator<Directive> {
  const lines = isomorphicDecode(withoutUtf16(bytes))
    .replace(BYTE_ORDER_MARK, '')
    .split(/\r\n?|\n/);
  if (isCut) lines.pop();
  for (const [index, written] of lines.entries()) {
    const text = trim(written.split('#', 1)[0]);
    const field = SPELLINGS.find(([, spelling]) => spelling.test(text))?.[0];
    const value = field && valueOf(text);
    if (field !== undefined && value !== undefined) yield { field, value, text, line: index + 1 };
  }
}

function withoutUtf16(bytes: Uint8Array): Uint8Array {
  const encoding = encodingOf(bytes);
  return encoding?.startsWith('utf-16') ? Buffer.from(legacyHookDecode(bytes, encoding)) : bytes;
}

/** A forgotten colon is forgiven in a line of exactly two words. */
function valueOf(text: string): string | undefined {
  const colon = text.indexOf(':');
  if (colon >= 0) return trim(text.slice(colon + 1));
  const words = text.split(/[ \t]+/, 3);
  return words.length === 2 ? words[1] : undefined;
}

/** JavaScript's own would also take the byte A0, in which characters such as "à" end. */
const trim = (bytes: string): string => /[^ \t\v\f](?:.*[^ \t\v\f])?/.exec(bytes)?.[0] ?? '';
