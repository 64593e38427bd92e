import { MOST_MEMBERS } from '../../formats/compression.js';
import { decodeBlocks } from '../../formats/encoding.js';
import { withLineFeeds } from '../../formats/lines.js';
import { Unpacker, type UnpackLimits } from '../../formats/unpacker.js';
import { AnyFormatReader } from './any-format.js';
import { ItemCollector } from './collector.js';
import { unlessBinary } from './format.js';
import { NotASitemap, type SitemapItem, type SitemapOptions } from './items.js';

export { NotASitemap, type SitemapItem, type SitemapOptions };

export const SITEMAP_LIMIT_BYTES = 50 * 1024 * 1024;
const BATCH_ITEMS = 1000;

const LIMITS: UnpackLimits = {
  bytes: () => SITEMAP_LIMIT_BYTES,
  members: () => MOST_MEMBERS,
  tooLarge: 'is over the limit of 50 MB unpacked; the rest was not read',
};

/**
 * Streams the addresses of a sitemap, an index, a feed, a list or a CSV file, packed or not, in batches.
 * `NotASitemap` is thrown before any item. An error of `chunks` is thrown after the items that came before it.
 */
export async function* readSitemap(
  chunks: AsyncIterable<Uint8Array>,
  options: SitemapOptions = {},
): AsyncGenerator<SitemapItem[]> {
  const unpacker = new Unpacker(LIMITS);
  const findings = new ItemCollector();
  const reader = new AnyFormatReader(findings, options);
  const { items } = findings;
  const texts = decodeBlocks(unlessBinary(unpacker.blocks(chunks)), options.contentType ?? '', (encoding) => {
    findings.guessedEncoding = encoding;
  });
  try {
    for await (const text of withLineFeeds(texts)) {
      reader.write(text);
      while (items.length >= BATCH_ITEMS) yield items.splice(0, BATCH_ITEMS);
    }
    reader.end(unpacker.isCut);
  } catch (error) {
    // Of a file that stopped early, too little may have come to tell its kind.
    if (!(error instanceof NotASitemap) || !unpacker.isCut || (error.isHtml && unpacker.failure === undefined))
      throw error;
  }
  findings.end();
  if (unpacker.fault !== undefined) findings.fault(unpacker.fault);
  while (items.length > 0) yield items.splice(0, BATCH_ITEMS);
  if (unpacker.failure !== undefined) throw unpacker.failure.error;
}
