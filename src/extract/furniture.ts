import type { Hint } from './hints.js';
import type { Block, Outline } from './outline.js';
import { HEADINGS } from './tags.js';
import { proseOf, subtreeSums } from './weights.js';

/**
 * Sites give the wrappers of their content all kinds of names. A hint is therefore overruled when its container
 * holds this share of the page's prose: `marked` if the headline or an element marked as content is inside.
 * The surest hints come first, and what they remove no longer counts as the page's prose.
 */
const OVERRULED_FROM: [Hint, { marked: number; unmarked: number }][] = [
  ['hidden', { marked: 0.6, unmarked: 0.9 }],
  ['furniture', { marked: 0.4, unmarked: Infinity }],
  ['comments', { marked: 0.7, unmarked: 0.93 }],
  ['suspect', { marked: 0.3, unmarked: 0.65 }],
];

/** With less, a notice or a sidebar on an otherwise empty page would pass for its text. */
const LEAST_PROSE_OF_WRAPPER = 400;

/** An `article` with a smaller share of the prose is a teaser or a comment. */
const LEAST_SHARE_OF_CONTENT = 0.15;

/** For each container, whether it is navigation, a banner or the like, or lies inside one. */
export function findFurniture(outline: Outline): boolean[] {
  const { containers, blocks } = outline;
  const isFurniture = containers.map(() => false);
  const anchors = sectionAnchors(outline);
  const blockProse = blocks.map(proseOf);
  for (const [hint, overruledFrom] of OVERRULED_FROM) {
    const prose = subtreeSums(
      outline,
      blocks.map((block, i) => (isFurniture[block.container] ? 0 : blockProse[i])),
    );
    const isMarked = holdersOfContent(outline, prose);
    const wrapsContent = (index: number): boolean => {
      const share = prose[index] / Math.max(1, prose[0]);
      if (isMarked[index] && hint === 'suspect') return share >= overruledFrom.marked;
      const needed = isMarked[index] ? overruledFrom.marked : overruledFrom.unmarked;
      return prose[index] >= LEAST_PROSE_OF_WRAPPER && share >= needed;
    };
    for (let index = 1; index < containers.length; index += 1) {
      const isHinted = containers[index].hint === hint && !anchors.has(index);
      isFurniture[index] ||= isFurniture[containers[index].parent] || (isHinted && !wrapsContent(index));
    }
  }
  return isFurniture;
}

/** For each container, whether the headline, or prose that is marked as content, lies inside it. */
function holdersOfContent({ containers }: Outline, prose: Float64Array): boolean[] {
  const holds = containers.map(() => false);
  for (let index = containers.length - 1; index > 0; index -= 1) {
    const { hint, name, parent } = containers[index];
    const isContent = (hint === 'content' || name === 'article') && prose[index] > LEAST_SHARE_OF_CONTENT * prose[0];
    holds[parent] ||= holds[index] || isContent || name === 'h1';
  }
  return holds;
}

/** Sections whose id only repeats their heading, as generated manuals do: "cookie-objects" names no cookie notice. */
function sectionAnchors({ containers, blocks }: Outline): Set<number> {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const isAnchorOf = (id: string | undefined, heading: Block): boolean =>
    id !== undefined && /[-_.]/.test(id) && letters(heading.text) === letters(id);
  const anchors = new Set<number>();
  for (const block of blocks) {
    const { name, parent } = containers[block.container];
    if (HEADINGS.has(name) && isAnchorOf(containers[parent].hintedBy, block)) anchors.add(parent);
  }
  return anchors;
}
