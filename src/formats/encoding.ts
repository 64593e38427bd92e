// Node's own TextDecoder is not used, because on Node 20 it reads windows-1252 as Latin-1.
import {
  TextDecoder,
  getBOMEncoding,
  isomorphicDecode,
  legacyHookDecode,
  normalizeEncoding,
} from '@exodus/bytes/encoding.js';
import { isAscii, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type Chardet from 'chardet';

const require = createRequire(import.meta.url);

const GUESS_SAMPLE = 16 * 1024;
const CONFIDENT_GUESS = 30;
export const WEB_DEFAULT = 'windows-1252';

/** The standard name of an encoding, if it is one of the web's. */
export const encodingNamed = (label = ''): string | undefined => normalizeEncoding(label) ?? undefined;

export const charsetOf = (contentType: string): string | undefined =>
  encodingNamed(/charset\s*=\s*["']?([^\s"';]+)/i.exec(contentType)?.[1]);

export const xmlEncoding = (start: string): string | undefined =>
  encodingNamed(/<\?xml\s[^>]{0,100}encoding\s*=\s*["']([^"']{1,40})/i.exec(start)?.[1]);

/** The encoding as far as the first bytes and a label tell it, in the order of the Encoding standard. */
export const encodingOf = (start: Uint8Array, declared?: string): string | undefined =>
  getBOMEncoding(start) ?? declared ?? unmarkedUtf16(start);

export const decode = (bytes: Uint8Array, declared?: string): string =>
  legacyHookDecode(bytes, encodingOf(bytes, declared) ?? guessEncoding(bytes, /[<>]/));

/**
 * Decodes a file of any size. ASCII needs no decision, so the encoding is settled at the first other byte, however
 * late. Valid UTF-8 is read so, whatever it declares.
 */
export async function* decodeBlocks(
  blocks: AsyncIterable<Buffer>,
  contentType: string,
  onGuess: (encoding: string) => void,
): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let labels: (string | undefined)[] | undefined;
  let held: Buffer | undefined;
  const settle = (sample: Buffer): string => {
    const guess = guessEncoding(sample, /[^A-~\x80-\xff]+/);
    if (guess === 'utf-8') return guess;
    const declared = labels?.find((label) => label !== undefined && !/^(?:utf|replacement|x-user)/.test(label));
    if (declared === undefined) onGuess(guess);
    return declared ?? guess;
  };
  for await (const block of blocks) {
    if (labels === undefined) {
      labels = [xmlEncoding(block.toString('latin1')), charsetOf(contentType)];
      const encoding = encodingOf(block);
      if (encoding?.startsWith('utf-16')) decoder = new TextDecoder(encoding);
    }
    if (decoder !== undefined) yield decoder.decode(block, { stream: true });
    else if (held !== undefined) {
      const sample = Buffer.concat([held, block]);
      // The sample may end in the middle of a character.
      const wholeLength = Math.max(held.length, sample.findLastIndex((byte) => byte < 0x80) + 1);
      decoder = new TextDecoder(settle(sample.subarray(0, wholeLength)));
      yield decoder.decode(sample, { stream: true });
    } else if (isAscii(block)) yield block.toString('latin1');
    else held = block;
  }
  if (decoder !== undefined) yield decoder.decode();
  else if (held !== undefined) yield legacyHookDecode(held, settle(held));
}

/** Only the runs between separators that are not ASCII count: markup or URLs would drown the letters that tell. */
function guessEncoding(bytes: Uint8Array, separator: RegExp): string {
  if (isMostlyUtf8(bytes)) return 'utf-8';
  const runs = isomorphicDecode(bytes)
    .split(separator)
    .filter((run) => /[\x80-\xff]/.test(run));
  // Loaded on first use, since few files need a guess.
  const chardet = require('chardet') as typeof Chardet;
  const guess = chardet.analyse(Buffer.from(runs.join(' ').slice(0, GUESS_SAMPLE), 'latin1')).at(0);
  const encoding = guess !== undefined && guess.confidence >= CONFIDENT_GUESS ? encodingNamed(guess.name) : undefined;
  return encoding === undefined || encoding.startsWith('utf') ? WEB_DEFAULT : encoding;
}

/** A stray byte, or a cut in the last character, does not make a UTF-8 file a legacy one. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  if (isUtf8(bytes)) return true;
  const text = legacyHookDecode(bytes, 'utf-8');
  let balance = 0;
  for (let i = 0; i < text.length; i += 1) {
    const unit = text.charCodeAt(i);
    if (unit > 0x7f) balance += unit === 0xfffd ? -4 : 1;
  }
  return balance > 0;
}

/** UTF-16 without a byte order mark shows in the zero bytes of its ASCII characters, mostly on one side. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const start = bytes.subarray(0, 1024);
  const zeros = [0, 0];
  start.forEach((byte, i) => (zeros[i % 2] += Number(byte === 0)));
  if (Math.max(...zeros) < Math.max(start.length / 20, 3 * Math.min(...zeros), 1)) return undefined;
  return zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
}

// The "binary data bytes" of the MIME Sniffing standard.
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]/g;

/** Whether decoded content is really a PDF, an image, an archive or the like. */
export function looksBinary(content: string): boolean {
  const start = content.slice(0, 1024);
  return start.startsWith('%PDF-') || (start.match(CONTROL_CHARACTERS)?.length ?? 0) > Math.max(2, start.length / 25);
}
