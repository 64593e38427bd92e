// Turns a page's labelled text, or its labelled snippets, into a label and a weight for each block.
import { isMostlyLinks, subtreeEnd } from '../dist/core/extract/blocks/prose.js';
import { meetingPoints } from '../dist/core/extract/model/series.js';
import { appendTo } from '../dist/util/lists.js';
import { oneLine, shinglesOf, sum, wordsOf } from './measure.js';

const SHORTEST_RUN = 4;
const MOST_PLACES = 30;

/** A page with little main text would otherwise weigh as much as dozens, through all its other text. */
const MOST_UNWANTED_WEIGHT = 3;

/** Added to each block's words, since a stray line also spoils the shingles at its ends. */
const WORDS_OF_EDGES = 2;

const SNIPPET_WEIGHT = 0.15;

/** A headline or a lead may stand this many blocks before the element of a text, and its last words as many after. */
const MARGIN = 6;

/** For each block, the share of it that is main text, or undefined if the row does not tell. */
export function labelBlocks(row, outline) {
  const { blocks } = outline;
  if (row.text !== undefined) return byText(row.text, blocks);
  const blocksWith = (snippet) => [...blocks.keys()].filter((index) => blocks[index].text.includes(oneLine(snippet)));
  // Of several blocks with a wanted snippet, it is unknown which was meant.
  const wanted = row.with.map(blocksWith).flatMap((found) => (found.length === 1 ? found : []));
  const labels = aroundSnippets(outline, wanted);
  for (const index of row.without.flatMap(blocksWith)) labels[index] = { label: 0, isSnippet: true };
  for (const index of wanted) labels[index] = { label: 1, isSnippet: true };
  return labels;
}

/** Snippets come from all over a text. So their like between them is wanted, and what is far from their element is not. */
function aroundSnippets(outline, wanted) {
  const { blocks, containers } = outline;
  const [first, last] = [Math.min(...wanted), Math.max(...wanted)];
  if (!(last - first >= 2)) return blocks.map(() => undefined);
  const body = meetingPoints(outline, blocks[first].container)[blocks[last].container];
  const end = subtreeEnd(outline, body);
  const isInBody = ({ container }) => container >= body && container < end;
  const [from, to] = [blocks.findIndex(isInBody) - MARGIN, blocks.findLastIndex(isInBody) + MARGIN];
  const kindOf = ({ container }) => `${containers[container].parent} ${containers[container].name}`;
  const kinds = new Set(wanted.map((index) => kindOf(blocks[index])));
  return blocks.map((block, index) => {
    if (index < from || index > to) return { label: 0 };
    return index > first && index < last && kinds.has(kindOf(block)) && !isMostlyLinks(block)
      ? { label: 1 }
      : undefined;
  });
}

function byText(text, blocks) {
  const wanted = wordsOf(text);
  const wordsByBlock = blocks.map((block) => wordsOf(block.text));
  const isMatched = tile(wordsByBlock.flat(), wanted);
  // The labelled text of such a page is not in its HTML, so the page teaches nothing.
  if (sum(isMatched) < wanted.length / 3) return blocks.map(() => undefined);
  let start = 0;
  return wordsByBlock.map(({ length }) =>
    length === 0 ? undefined : { label: sum(isMatched.subarray(start, (start += length))) / length },
  );
}

/** Adds how much each label matters. A page's main text weighs about 1. */
export function weighLabels(labels, blocks) {
  const words = blocks.map(({ text }, index) => (labels[index] ? wordsOf(text).length + WORDS_OF_EDGES : 0));
  const wanted = sum(words.map((count, index) => count * (labels[index]?.label ?? 0)));
  const unit = 1 / Math.max(wanted, 100);
  const scale = Math.min(1, MOST_UNWANTED_WEIGHT / (unit * (sum(words) - wanted)));
  return labels.map(({ label, isSnippet } = { label: 0 }, index) => {
    const weight = unit * words[index] * (label + (1 - label) * scale);
    return { label, weight: isSnippet ? Math.max(SNIPPET_WEIGHT, weight) : weight };
  });
}

/** Marks the page's words that are wanted. Long runs go first, so that a teaser does not take the article's words. */
function tile(words, wanted) {
  const places = new Map();
  shinglesOf(wanted).forEach((shingle, place) => appendTo(places, shingle, place));
  const runs = [];
  shinglesOf(words).forEach((shingle, start) => {
    for (const place of places.get(shingle)?.slice(0, MOST_PLACES) ?? []) {
      if (start > 0 && words[start - 1] === wanted[place - 1]) continue;
      let length = 0;
      while (start + length < words.length && words[start + length] === wanted[place + length]) length += 1;
      runs.push({ start, place, length });
    }
  });
  const [isMatched, isTaken] = [new Uint8Array(words.length), new Uint8Array(wanted.length)];
  for (const { start, place, length } of runs.sort((a, b) => b.length - a.length)) {
    const free = Array.from({ length }, (_, i) => i).filter((i) => !isMatched[start + i] && !isTaken[place + i]);
    if (free.length >= SHORTEST_RUN) for (const i of free) isMatched[start + i] = isTaken[place + i] = 1;
  }
  return isMatched;
}
