import { splitWords, type Words } from '../text/words.js';
import { inCharacters, joined, type Stretch } from './stretches.js';

/** A state of an Aho-Corasick automaton over word hashes, which finds any number of phrases in one pass. */
interface State {
  next: Map<number, State>;
  fallback?: State;
  /** The words of the longest phrase that ends here, or 0. */
  phraseLength: number;
}

/** Where the phrases stand in a text. They match by folded words, so case, punctuation and signs make no difference. */
export function findPhrases(words: Words, phrases: string[]): Stretch[] {
  if (phrases.length === 0) return [];
  const root = automatonOf(phrases);
  const found: Stretch[] = [];
  let state = root;
  words.unsigned.hashes.forEach((hash, i) => {
    state = advance(state, hash) ?? root;
    if (state.phraseLength > 0) found.push({ start: i + 1 - state.phraseLength, end: i + 1 });
  });
  return joined(found.sort((a, b) => a.start - b.start)).map((stretch) => inCharacters(stretch, words));
}

/** The text with spaces in place of the ignored stretches, so that the offsets of its words stay true. */
export function blanked({ text, ignored }: { text: string; ignored: Stretch[] }): string {
  let [result, from] = ['', 0];
  for (const { start, end } of ignored) {
    result += text.slice(from, start) + ' '.repeat(end - start);
    from = end;
  }
  return result + text.slice(from);
}

function advance(from: State | undefined, hash: number): State | undefined {
  let state = from;
  while (state !== undefined && !state.next.has(hash)) state = state.fallback;
  return state?.next.get(hash);
}

/** A batch brings the same list for each of its pages. */
const automata = new WeakMap<string[], State>();

function automatonOf(phrases: string[]): State {
  const known = automata.get(phrases);
  if (known !== undefined) return known;
  const root: State = { next: new Map(), phraseLength: 0 };
  for (const phrase of phrases) {
    const { hashes } = splitWords(phrase).unsigned;
    let state = root;
    for (const hash of hashes) {
      const next = state.next.get(hash) ?? { next: new Map<number, State>(), phraseLength: 0 };
      state.next.set(hash, next);
      state = next;
    }
    state.phraseLength = hashes.length;
  }
  const queue = [root];
  for (const state of queue) {
    for (const [hash, next] of state.next) {
      next.fallback = advance(state.fallback, hash) ?? root;
      next.phraseLength ||= next.fallback.phraseLength;
      queue.push(next);
    }
  }
  automata.set(phrases, root);
  return root;
}
