import { wordsWorth } from '../fingerprint/stretches.js';
import { cover } from './align.js';
import { intersection } from './candidates.js';
import { OWN_WORDS } from './template.js';
import type { View } from './view.js';

/** Whether neither, one or both of two pages have text that the other lacks. */
export type Kinship = 'twins' | 'nested' | 'distinct';

const KINSHIPS: Kinship[] = ['twins', 'nested', 'distinct'];

/** Pages of this many words that share so small a part of their shingles are distinct, and need no alignment. */
const LONG_PAGE = 300;
const SMALL_SHARE = 0.15;

/** The key of the whole text and two shingles. Enough words to make a page differ would bring more. */
const FEW_SHINGLES = 3;

export function kinshipOf(a: View, b: View): Kinship {
  const shared = intersection(a.shingles, b.shingles).length;
  const [fewer, more] = [a.shingles.length, b.shingles.length].sort((left, right) => left - right);
  if (more - shared <= FEW_SHINGLES) return 'twins';
  if (Math.min(a.words.length, b.words.length) >= LONG_PAGE && shared < SMALL_SHARE * fewer) return 'distinct';
  return KINSHIPS[Number(addsText(a, b)) + Number(addsText(b, a))];
}

/** Edits inside a shared passage add nothing, however many they are: a doorway page may name its town fifty times. */
function addsText(a: View, b: View): boolean {
  const { spans } = cover(a.alignable, b.alignable);
  const shared = spans.reduce((sum, { start, end }) => sum + wordsWorth(a.words, start, end), 0);
  return wordsWorth(a.words) - shared >= OWN_WORDS;
}

/**
 * The largest set of candidates, up to `most`, of which every two are distinct. The search is exhaustive, so that its
 * size does not depend on their order. `distinctFrom` gives those of `others` that are distinct from one.
 */
export async function largestDistinctSet<Item>(
  candidates: Item[],
  most: number,
  distinctFrom: (one: Item, others: Item[]) => Promise<Item[]>,
): Promise<Item[]> {
  let best: Item[] = [];
  for (let i = 0; best.length < Math.min(most, candidates.length - i); i += 1) {
    const others = most === 1 ? [] : await distinctFrom(candidates[i], candidates.slice(i + 1));
    if (others.length < best.length) continue;
    const found = [candidates[i], ...(await largestDistinctSet(others, most - 1, distinctFrom))];
    if (found.length > best.length) best = found;
  }
  return best;
}
