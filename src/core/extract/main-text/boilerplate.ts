import type { BlockHint } from '../blocks/hints.js';
import type { Outline } from '../blocks/outline.js';
import { measured, subtreeEnd, subtreeSums } from '../blocks/prose.js';
import type { TextBlock } from '../blocks/text-block.js';

/** What inside a container speaks for it: an element marked as content, the page's headline, or nothing. */
type Mark = 'content' | 'headline' | 'none';

/**
 * Sites give the wrappers of their content all kinds of names. A hint is therefore overruled when its container
 * holds this share of the page's prose. The surest hints come first, and what they remove no longer counts.
 */
const OVERRULED_FROM: [BlockHint, Record<Mark, number>][] = [
  ['hidden', { content: 0.6, headline: 0.6, none: 0.9 }],
  ['notice', { content: 0.6, headline: Infinity, none: Infinity }],
  ['boilerplate', { content: 0.4, headline: 0.5, none: Infinity }],
  ['comments', { content: 0.7, headline: 0.7, none: 0.93 }],
  ['suspect', { content: 0.3, headline: 0.3, none: 0.65 }],
];

/** With less prose, a banner or a sidebar on an otherwise empty page would pass for its text. */
const LEAST_PROSE: Record<Mark, number> = { content: 1, headline: 200, none: 400 };

const LONGEST_ANCHOR = 200;

const LEAST_PROSE_OF_PARAGRAPH = 60;
const LEAST_PROSE_OF_BOX = 120;

/** An `article` with a smaller share of the prose is a teaser or a comment. */
const LEAST_SHARE_OF_CONTENT = 0.15;

/** For each container, the hint that makes it boilerplate, such as navigation or a banner: its own or an ancestor's. */
export function findBoilerplate(outline: Outline, blockProse: Float64Array): (BlockHint | undefined)[] {
  const { containers, blocks } = outline;
  const boilerplate = new Array<BlockHint | undefined>(containers.length).fill(undefined);
  const misnamed = new Set([...sectionAnchors(outline), ...insetBoxes(outline, blockProse)]);
  const hinted = hintedContainers(outline);
  for (const [hint, overruledFrom] of OVERRULED_FROM) {
    const candidates = hinted.filter((index) => containers[index].hint === hint && !misnamed.has(index));
    if (candidates.length === 0) continue;
    const prose = subtreeSums(
      outline,
      measured(blocks, (block, i) => (boilerplate[block.container] ? 0 : blockProse[i])),
    );
    let marks: Mark[] | undefined;
    const wrapsContent = (index: number): boolean => {
      if (prose[index] < overruledFrom.content * prose[0]) return false;
      const mark = (marks ??= marksOf(outline, prose))[index];
      return prose[index] >= Math.max(LEAST_PROSE[mark], overruledFrom[mark] * prose[0]);
    };
    for (const index of candidates) {
      if (boilerplate[index] !== undefined || wrapsContent(index)) continue;
      for (let inner = subtreeEnd(outline, index) - 1; inner >= index; inner -= 1) boilerplate[inner] ??= hint;
    }
  }
  return boilerplate;
}

function hintedContainers({ containers }: Outline): number[] {
  const hinted: number[] = [];
  for (let index = 1; index < containers.length; index += 1)
    if (containers[index].hint !== undefined) hinted.push(index);
  return hinted;
}

function marksOf({ containers }: Outline, prose: Float64Array): Mark[] {
  const marks = containers.map((): Mark => 'none');
  // Where the page has no h1, or gives it to the site's name, its headline is an h2.
  const headline = containers.some(({ name }, index) => name === 'h1' && prose[index] > 0) ? 'h1' : 'h2';
  for (let index = containers.length - 1; index > 0; index -= 1) {
    const { hint, name, parent } = containers[index];
    const isContent = (hint === 'content' || name === 'article') && prose[index] > LEAST_SHARE_OF_CONTENT * prose[0];
    if (isContent || marks[index] === 'content') marks[parent] = 'content';
    else if (marks[parent] === 'none' && (name === 'h1' || name === headline || marks[index] === 'headline'))
      marks[parent] = 'headline';
  }
  return marks;
}

/** Sections whose id only repeats their heading, as generated manuals do: "cookie-objects" names no cookie notice. */
function sectionAnchors({ containers, blocks }: Outline): Set<number> {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const isAnchorOf = (id: string | undefined, heading: TextBlock): boolean =>
    id !== undefined && id.length <= LONGEST_ANCHOR && /[-_.]/.test(id) && letters(heading.text) === letters(id);
  const anchors = new Set<number>();
  for (const block of blocks) {
    const { isHeading, parent } = containers[block.container];
    if (isHeading && isAnchorOf(containers[parent].hintedBy, block)) anchors.add(parent);
  }
  return anchors;
}

/** Books and manuals call a box among a section's paragraphs a "sidebar". It has prose, where a column has links. */
function insetBoxes(outline: Outline, blockProse: Float64Array): number[] {
  const { containers, blocks } = outline;
  const boxes: number[] = [];
  containers.forEach(({ classes, parent }, index) => {
    if (classes === 'sidebar' && parent > 0) boxes.push(index);
  });
  if (boxes.length === 0) return boxes;
  const counts = subtreeSums(
    outline,
    measured(blocks, () => 1),
  );
  const prose = subtreeSums(outline, blockProse);
  const linked = subtreeSums(
    outline,
    measured(blocks, ({ length, linkShare }) => length * linkShare),
  );
  const holdsParagraph = new Set<number>();
  containers.forEach(({ name, classes, parent }, index) => {
    const isParagraph = name === 'p' || classes.startsWith('para');
    if (isParagraph && counts[index] === 1 && prose[index] >= LEAST_PROSE_OF_PARAGRAPH) holdsParagraph.add(parent);
  });
  return boxes.filter(
    (box) =>
      holdsParagraph.has(containers[box].parent) &&
      counts[box] > 1 &&
      prose[box] > LEAST_PROSE_OF_BOX + 2 * linked[box],
  );
}
