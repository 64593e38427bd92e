import { looksBinary } from '../../formats/encoding.js';
import { NotASitemap } from './items.js';

const SAVE_AS_CSV = 'save the sheet as CSV';

const SIGNATURES: [RegExp, string][] = [
  // eslint-disable-next-line no-control-regex
  [/^PK\x03\x04/, `is a zip archive or a workbook such as .xlsx; unpack it, or ${SAVE_AS_CSV}`],
  [/^\xd0\xcf.\xe0/, `is an Office file such as .xls; ${SAVE_AS_CSV}`],
  [/^%PDF-/, 'is a PDF; save its addresses as plain text, one a line'],
  [/^\{\\rtf/, 'is rich text (RTF); save it as plain text'],
  [
    /^(?:BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\(\xb5\/\xfd|Rar!|.{257}ustar)/s,
    'is an archive other than gzip; unpack it first',
  ],
];

const JSON_START = /^(?:\{\s*["}]|\[\s*["{[\]])/;
const MARKUP_START = /^<(?!https?:\/\/)/i;
const DOCUMENT_START = /<(?:\?xml|!doctype|html|(?:[\w.-]{1,40}:)?(?:urlset|sitemapindex|rss|feed|rdf))[\s>]/i;
const HTML_END_TAG = /<\/(?:[abp]|body|div|h[1-6]|li|script|span)>/i;
const LISTED_ADDRESS = /(?:^|[,;|\t]) {0,8}"?https?:\/\//im;
const LISTED_PATH = /(?:^|[,;|\t])"?\/\w/m;

/** Passes a file's blocks on, unless the first shows a kind of file that is not text. */
export async function* unlessBinary(blocks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let start: string | undefined;
  for await (const block of blocks) {
    if (start === undefined) {
      start = block.toString('latin1');
      for (const [signature, cause] of SIGNATURES) if (signature.test(start)) throw new NotASitemap(cause);
    }
    yield block;
  }
}

/** Tells by the text's start, which has no leading space. */
export function sitemapFormatOf(head: string): 'markup' | 'list' {
  if (head === '') throw new NotASitemap('is empty');
  if (looksBinary(head)) throw new NotASitemap('is binary data, not a sitemap, a feed or a list of URLs');
  if (JSON_START.test(head))
    throw new NotASitemap('is JSON, not a sitemap; give its addresses as plain text, one a line, or as CSV');
  if (MARKUP_START.test(head)) return 'markup';
  // A script's warnings may come before a document. But a list may quote markup in one of its cells.
  const start = head.search(DOCUMENT_START);
  if (start >= 0) return LISTED_ADDRESS.test(head.slice(0, start)) ? 'list' : 'markup';
  return HTML_END_TAG.test(head) && !LISTED_ADDRESS.test(head) && !LISTED_PATH.test(head) ? 'markup' : 'list';
}
