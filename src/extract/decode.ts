import { getBOMEncoding, isomorphicDecode, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type Chardet from 'chardet';
import { parseHtml } from './parse.js';

const require = createRequire(import.meta.url);

/** The standard's prescan stops at 1,024 bytes, but a browser also obeys a meta tag that its parser meets later. */
const PRESCAN_RANGE = 1024;
const META_RANGE = 64 * 1024;
const GUESS_SAMPLE = 16 * 1024;
const CONFIDENT_GUESS = 30;
const WEB_DEFAULT = 'windows-1252';

export type Format = 'html' | 'text';

/**
 * Decodes a page in the order of the HTML standard: byte order mark, `Content-Type`, meta tag, then a guess.
 * Node's own TextDecoder is not used, because on Node 20 it reads windows-1252 as Latin-1.
 */
export function decodePage(bytes: Uint8Array, format: Format, contentType = ''): string {
  const encoding =
    getBOMEncoding(bytes) ??
    charsetOf(contentType) ??
    (format === 'html' ? declaredEncoding(bytes, contentType) : undefined);
  return legacyHookDecode(bytes, encoding ?? guessEncoding(bytes));
}

/** The encoding that a `Content-Type` names, if it is one of the web's. */
export function charsetOf(contentType: string): string | undefined {
  const label = /charset\s*=\s*["']?([^\s"';]+)/i.exec(contentType)?.[1];
  return label === undefined ? undefined : (normalizeEncoding(label) ?? undefined);
}

function declaredEncoding(bytes: Uint8Array, contentType: string): string | undefined {
  const start = (length: number): string => isomorphicDecode(bytes.subarray(0, length));
  const head = start(PRESCAN_RANGE);
  const xmlLabel = /^<\?xml[^>]{0,100}encoding\s*=\s*["']([^"']+)/.exec(head)?.[1];
  const inXml = normalizeEncoding(xmlLabel ?? '') ?? undefined;
  // XHTML is read as XML, whose declaration no meta tag overrules.
  const binding = /^\s*application\/xhtml\+xml/i.test(contentType) ? inXml : undefined;
  const encoding = binding ?? metaEncoding(head) ?? metaEncoding(start(META_RANGE)) ?? inXml;
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  if (encoding?.startsWith('utf-16')) return 'utf-8';
  return encoding === 'x-user-defined' ? WEB_DEFAULT : encoding;
}

function metaEncoding(head: string): string | undefined {
  let encoding: string | undefined;
  parseHtml(head, {
    open({ name }, attributes) {
      if (name !== 'meta' || encoding !== undefined) return;
      const isPragma = attributes.get('http-equiv')?.toLowerCase() === 'content-type';
      encoding =
        normalizeEncoding(attributes.get('charset') ?? '') ??
        (isPragma ? charsetOf(attributes.get('content') ?? '') : undefined);
    },
    close() {},
    release() {},
    text() {},
    ballast() {},
  });
  return encoding;
}

export function guessEncoding(bytes: Uint8Array): string {
  const wide = unmarkedUtf16(bytes);
  if (wide !== undefined) return wide;
  if (isMostlyUtf8(bytes)) return 'utf-8';
  // Markup and scripts would drown the letters that tell encodings apart.
  const foreignRuns = isomorphicDecode(bytes)
    .split(/[<>]/)
    .filter((run) => /[\x80-\xff]/.test(run));
  // Loaded on first use, since few pages need a guess.
  const chardet = require('chardet') as typeof Chardet;
  const guess = chardet.analyse(Buffer.from(foreignRuns.join(' ').slice(0, GUESS_SAMPLE), 'latin1')).at(0);
  const encoding = guess !== undefined && guess.confidence >= CONFIDENT_GUESS ? normalizeEncoding(guess.name) : null;
  return encoding === null || encoding.startsWith('utf') ? WEB_DEFAULT : encoding;
}

/** A stray byte, or a cut in the last character, does not make a UTF-8 page a legacy one. */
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
export function unmarkedUtf16(bytes: Uint8Array): string | undefined {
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
