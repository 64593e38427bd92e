import { once } from '../../util/once.js';
import { firstBytes } from '../../util/strings.js';
import { withScratch } from '../text/scratch.js';
import { outlineOf, type Outline } from './blocks/outline.js';
import { linkShareOf } from './blocks/prose.js';
import { isKept } from './blocks/reasons.js';
import type { Format } from './decode.js';
import type { IndexingTags } from './indexing/indexing.js';
import type { PagerLink } from './links/pager.js';
import { weighed, type WrittenReferences } from './links/references.js';
import { withArticleBody } from './main-text/article-body.js';
import { rangesOf, type TextRange } from './main-text/doubt.js';
import { explainBlocks, explainLines, type ExplainedBlock } from './main-text/explain.js';
import { judgeBlocks } from './main-text/main-text.js';
import type { Metadata } from './metadata.js';
import { decodeModel } from './model/model.js';
import { TRAINED } from './model/trained.js';
import type { Selection } from './selectors/selection.js';
import { missingFrom, sizeOf, type Size } from './size.js';

export type { ExplainedBlock, Selection };

/** How much of a page is read, counted in UTF-8 so that its encoding makes no difference. */
export const READ_LIMIT_BYTES = 15 * 1024 * 1024;

const model = once(() => decodeModel(TRAINED));

interface Extraction extends Metadata {
  text: string;
  /** The page's own main heading, whether or not it is kept. */
  headline: string | undefined;
  /** The runs of blocks in `text` that may well be no part of the page's one running text. */
  doubtful: TextRange[];
  /** Every block of the page in order, kept or not. */
  blocks: ExplainedBlock[];
  /** The share of the main text that is in links. */
  linkShare: number;
  truncated: boolean;
  /** The HTML without its scripts, styles, comments and data URIs: enough to extract the text again. */
  leanHtml?: string;
  indexingTags?: IndexingTags;
  references?: WrittenReferences;
  pager?: PagerLink[];
  size: Size | undefined;
}

/**
 * A page's metadata and main text. Plain text is its own main text.
 * `explain` fills in each block's `element`. A selector that `selectorProblem` refuses throws a SyntaxError.
 */
export function extract(content: string, format: Format, selection?: Selection, explain = false): Extraction {
  const { listBlocks, ...page } = readPage(content, format, selection);
  return { ...page, blocks: listBlocks(explain) };
}

/** An extraction whose blocks are listed only on demand, since analysis needs none. */
interface ReadPage extends Omit<Extraction, 'blocks'> {
  listBlocks: (withElements: boolean) => ExplainedBlock[];
}

export function readPage(content: string, format: Format, selection?: Selection): ReadPage {
  const read = firstBytes(content, READ_LIMIT_BYTES);
  if (format !== 'text') return withScratch(() => readHtml(content, read, selection));
  const listBlocks = (): ExplainedBlock[] => explainLines(read);
  const [truncated, size] = [read.length < content.length, sizeOf(content, () => ['text'])];
  return { text: read, headline: undefined, doubtful: [], listBlocks, linkShare: 0, truncated, size };
}

function readHtml(content: string, html: string, selection: Selection | undefined): ReadPage {
  const shown = outlineOf(html, selection);
  const judgement = judgeBlocks(shown, model());
  const [outline, reasons] = withArticleBody(shown, judgement);
  const kept = outline.blocks.filter((_, index) => isKept(reasons[index]));
  const { title, description, lang, published } = outline.metadata;
  return {
    title: title ?? firstH1(outline),
    description,
    lang,
    published,
    text: kept.map((block) => block.text).join('\n'),
    headline: judgement.headline?.text,
    doubtful: rangesOf(kept, judgement.doubtful),
    listBlocks: (withElements) => explainBlocks(outline, reasons, withElements),
    linkShare: linkShareOf(kept),
    truncated: html.length < content.length,
    leanHtml: outline.leanHtml,
    indexingTags: outline.indexingTags,
    references: weighed(outline.references, judgement.reasons),
    pager: outline.pager,
    size: sizeOf(content, (start) => missingFrom(start, shown, judgement.reasons, selection)),
  };
}

const firstH1 = ({ blocks, setAside, containers }: Outline): string | undefined =>
  [...blocks, ...setAside].find(({ container }) => containers[container].name === 'h1')?.text;
