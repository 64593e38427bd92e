// Turns a page's labelled text, or its labelled snippets, into a label and a weight for each block.
import { appendTo } from '../dist/text/lists.js';
import { oneLine, shinglesOf, wordsOf } from './measure.js';

const SHORTEST_RUN = 4;
const MOST_PLACES = 30;

/** A page with little main text would otherwise weigh as much as dozens, through all its other text. */
const MOST_UNWANTED_WEIGHT = 3;

/** Added to each block's words, since a stray line also spoils the shingles at its ends. */
const WORDS_OF_EDGES = 2;

const SNIPPET_WEIGHT = 0.15;

/** For each block, the share of it that is main text, and how much that matters. A page's main text weighs about 1. */
export const labelBlocks = (row, blocks) =>
  row.text === undefined ? bySnippets(row, blocks) : byText(row.text, blocks);

function bySnippets(row, blocks) {
  const labels = blocks.map(() => ({ label: 0, weight: 0 }));
  for (const [snippets, label] of [
    [row.without, 0],
    [row.with, 1],
  ]) {
    for (const snippet of snippets.map(oneLine)) {
      const holders = labels.filter((_, index) => blocks[index].text.includes(snippet));
      // Of several blocks with a wanted snippet, it is unknown which was meant.
      if (label === 1 && holders.length > 1) continue;
      for (const holder of holders) Object.assign(holder, { label, weight: SNIPPET_WEIGHT / holders.length });
    }
  }
  return labels;
}

function byText(text, blocks) {
  const wanted = wordsOf(text);
  const wordsByBlock = blocks.map((block) => wordsOf(block.text));
  const isMatched = tile(wordsByBlock.flat(), wanted);
  let start = 0;
  const labels = wordsByBlock.map(({ length }) => {
    const matched = isMatched.subarray(start, (start += length)).reduce((sum, flag) => sum + flag, 0);
    const weight = length === 0 ? 0 : (length + WORDS_OF_EDGES) / Math.max(wanted.length, 100);
    return { label: matched / Math.max(1, length), weight };
  });
  // The labelled text of such a page is not in its HTML, so the page teaches nothing.
  if (isMatched.reduce((sum, flag) => sum + flag, 0) < wanted.length / 3)
    return labels.map(() => ({ label: 0, weight: 0 }));
  const unwanted = labels.reduce((sum, { label, weight }) => sum + (1 - label) * weight, 0);
  const scale = Math.min(1, MOST_UNWANTED_WEIGHT / unwanted);
  return labels.map(({ label, weight }) => ({ label, weight: weight * (label + (1 - label) * scale) }));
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
