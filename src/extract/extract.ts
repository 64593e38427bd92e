import { firstBytes } from '../text/strings.js';
import type { Format } from './decode.js';
import { explainBlocks, explainLines, type ExplainedBlock } from './explain.js';
import type { IndexingTags } from './indexing.js';
import { judgeBlocks } from './main-text.js';
import type { Metadata } from './metadata.js';
import { decodeModel } from './model/model.js';
import { TRAINED } from './model/trained.js';
import { outlineOf } from './outline.js';
import { linkShareOf } from './prose.js';
import { isKept } from './reasons.js';
import { weighed, type WrittenReferences } from './references.js';
import type { Selection } from './selection.js';

export { BLOCK_REASONS, type BlockReason } from './reasons.js';
export type { ExplainedBlock, Selection };

/** How much of a page is read, counted in UTF-8 so that its encoding makes no difference. */
export const READ_LIMIT_BYTES = 15 * 1024 * 1024;

const MODEL = decodeModel(TRAINED);

export interface Extraction extends Metadata {
  text: string;
  /** Every block of the page in order, kept or not. */
  blocks: ExplainedBlock[];
  /** The share of the main text that is in links. */
  linkShare: number;
  truncated: boolean;
  /** The HTML without its scripts, styles, comments and data URIs: enough to extract the text again. */
  leanHtml?: string;
  indexingTags?: IndexingTags;
  references?: WrittenReferences;
}

/**
 * A page's metadata and main text. Plain text is its own main text.
 * `explain` fills in each block's `element`. A selector that `selectorProblem` refuses throws a SyntaxError.
 */
export function extract(content: string, format: Format, selection?: Selection, explain = false): Extraction {
  const read = firstBytes(content, READ_LIMIT_BYTES);
  const truncated = read.length < content.length;
  if (format === 'text') return { text: read, blocks: explainLines(read), linkShare: 0, truncated };
  const outline = outlineOf(read, selection);
  const reasons = judgeBlocks(outline, MODEL);
  const blocks = explainBlocks(outline, reasons, explain);
  const headline = [...outline.blocks, ...outline.setAside].find(
    (block) => outline.containers[block.container].name === 'h1',
  );
  return {
    ...outline.metadata,
    title: outline.metadata.title ?? headline?.text,
    text: blocks
      .filter((block) => block.kept)
      .map((block) => block.text)
      .join('\n'),
    blocks,
    linkShare: linkShareOf(outline.blocks.filter((_, index) => isKept(reasons[index]))),
    truncated,
    leanHtml: outline.leanHtml,
    indexingTags: outline.indexingTags,
    references: weighed(outline.references, reasons),
  };
}
