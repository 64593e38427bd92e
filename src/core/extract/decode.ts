import { isomorphicDecode } from '@exodus/bytes/encoding.js';
import { WEB_DEFAULT, charsetOf, decode, encodingNamed, xmlEncoding } from '../../formats/encoding.js';
import { parseHtml } from './html/parse.js';

/** The standard's prescan stops at 1,024 bytes, but a browser also obeys a meta tag that its parser meets later. */
const PRESCAN_RANGE = 1024;
const META_RANGE = 64 * 1024;

export type Format = 'html' | 'text';

/** Decodes a page in the order of the HTML standard: byte order mark, `Content-Type`, meta tag, then a guess. */
export const decodePage = (bytes: Uint8Array, format: Format, contentType = ''): string =>
  decode(bytes, charsetOf(contentType) ?? (format === 'html' ? declaredEncoding(bytes, contentType) : undefined));

function declaredEncoding(bytes: Uint8Array, contentType: string): string | undefined {
  const start = (length: number): string => isomorphicDecode(bytes.subarray(0, length));
  const head = start(PRESCAN_RANGE);
  const inXml = head.startsWith('<?xml') ? xmlEncoding(head) : undefined;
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
        encodingNamed(attributes.get('charset')) ?? (isPragma ? charsetOf(attributes.get('content') ?? '') : undefined);
    },
    close() {},
    release() {},
    text() {},
    ballast() {},
  });
  return encoding;
}
