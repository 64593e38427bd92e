import { firstBytes } from '../text/strings.js';
import type { Format } from './decode.js';
import { mainBlocks } from './main-text.js';
import type { Metadata } from './metadata.js';
import { outlineOf } from './outline.js';

/** How much of a page is read, counted in UTF-8 so that its encoding makes no difference. */
export const READ_LIMIT_BYTES = 15 * 1024 * 1024;

export interface Extraction extends Metadata {
  text: string;
  truncated: boolean;
  /** The HTML without its scripts, styles, comments and data URIs: enough to extract the text again. */
  leanHtml?: string;
}

/** A page's metadata and main text. Plain text is its own main text. */
export function extract(content: string, format: Format): Extraction {
  const read = firstBytes(content, READ_LIMIT_BYTES);
  const truncated = read.length < content.length;
  if (format === 'text') return { text: read, truncated };
  const outline = outlineOf(read);
  const blocks = mainBlocks(outline);
  const headline = outline.blocks.find((block) => outline.containers[block.container].name === 'h1');
  return {
    ...outline.metadata,
    title: outline.metadata.title ?? headline?.text,
    text: blocks.map((block) => block.text).join('\n'),
    truncated,
    leanHtml: outline.leanHtml,
  };
}
