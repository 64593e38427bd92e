// What Googlebot misses of a large page.
import { firstBytes } from '../../util/strings.js';
import { outlineOf, type Outline } from './blocks/outline.js';
import { isKept, type BlockReason } from './blocks/reasons.js';
import type { Selection } from './selectors/selection.js';

/** Of the uncompressed file. */
const GOOGLEBOT_BYTES = 2 * 1024 * 1024;

export const CUTS = ['text', 'canonical', 'links'] as const;

export type Cut = (typeof CUTS)[number];

/** Given only for a page over that limit. The HTML that is kept is smaller, and cannot tell it again. */
export interface Size {
  /** In UTF-8. */
  bytes?: number;
  /** What lies past the limit. */
  cut?: Cut[];
}

/** `cutOf` is given the part that Googlebot reads. */
export function sizeOf(content: string, cutOf: (start: string) => Cut[]): Size | undefined {
  const start = firstBytes(content, GOOGLEBOT_BYTES);
  return start.length === content.length ? undefined : { bytes: Buffer.byteLength(content), cut: cutOf(start) };
}

/** What of a page its start lacks. `reasons` are those of the whole page's blocks. */
export function missingFrom(start: string, whole: Outline, reasons: BlockReason[], selection?: Selection): Cut[] {
  const read = outlineOf(start, selection);
  const links = new Set(read.references.links.map(({ href }) => href));
  const hasCanonical = ({ indexingTags }: Outline): boolean =>
    indexingTags.links.some(({ lang, inBody }) => lang === undefined && !inBody);
  const isCut = {
    text: whole.blocks.some(({ text }, i) => isKept(reasons[i]) && text !== read.blocks.at(i)?.text),
    canonical: hasCanonical(whole) && !hasCanonical(read),
    links: whole.references.links.some(({ href }) => !links.has(href)),
  };
  return CUTS.filter((part) => isCut[part]);
}
