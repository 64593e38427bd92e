// Analysed pages as bytes, in which they travel between threads and wait to be stored. As objects, the pages of a batch
// would be copied over and over by the garbage collectors of both threads.
import type { Analysed } from '../../core/fingerprint/analysis.js';
import type { Sentence } from '../../core/fingerprint/sentences.js';
import type { NewPage } from '../../store/pages.js';
import { hasExpired } from '../reindex/expiry.js';
import type { Scores } from './pair-finder.js';
import type { Submission } from './submission.js';

/** A page with all that storing it takes, so that the writer has the least to do. */
export interface PreparedPage extends NewPage, Omit<Analysed, 'leanHtml'>, Omit<Submission, 'source'> {
  /** The key of the settings under which it was prepared. */
  settingsKey: string;
  scores: Scores;
}

export interface PackedPages {
  /** As JSON, what of each page is neither its text nor a list of numbers. */
  described: string[];
  texts: string[];
  /** Each page's lists of numbers and of bytes in turn, each after its length. */
  bytes: Uint8Array;
  /** Of the longest. */
  mostWords: number;
  /** Of each page, once they have been aligned. */
  scores: Scores[];
  /** A `SnapshotAnswer`, serialised, so that the main thread passes it on without reading it. */
  answer?: Uint8Array;
}

type Described = Omit<PreparedPage, 'shingles' | 'sentenceKeys' | 'sentences' | 'wordHashes' | 'packed' | 'scores'>;

const NO_HTML = new Uint8Array();
const FIRST_BYTES = 64 * 1024;

class ListWriter {
  #numbers = new Float64Array(FIRST_BYTES / 8);
  #length = 0;

  addNumbers(numbers: number[]): void {
    const at = this.#reserve(numbers.length, numbers.length);
    this.#numbers.set(numbers, at);
  }

  addBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const at = this.#reserve(byteLength, Math.ceil(byteLength / 8));
    new Uint8Array(this.#numbers.buffer, 8 * at).set(new Uint8Array(buffer, byteOffset, byteLength));
  }

  end(): Uint8Array {
    return new Uint8Array(this.#numbers.buffer.slice(0, 8 * this.#length));
  }

  #reserve(length: number, slots: number): number {
    const [at, old] = [this.#length + 1, this.#numbers];
    if (at + slots > old.length) (this.#numbers = new Float64Array(2 * (at + slots))).set(old);
    this.#numbers[at - 1] = length;
    this.#length = at + slots;
    return at;
  }
}

class ListReader {
  readonly #numbers: Float64Array;
  #at = 0;

  constructor({ buffer }: Uint8Array) {
    this.#numbers = new Float64Array(buffer);
  }

  numbers(): number[] {
    const numbers: number[] = [];
    for (let left = this.#numbers[this.#at++]; left > 0; left -= 1) numbers.push(this.#numbers[this.#at++]);
    return numbers;
  }

  /** A copy: a view would keep all the pages alive, and take them along to another thread. */
  bytes(): Uint8Array {
    const length = this.#numbers[this.#at++];
    const bytes = new Uint8Array(this.#numbers.buffer, 8 * this.#at, length).slice();
    this.#at += Math.ceil(length / 8);
    return bytes;
  }
}

export function pack(pages: Iterable<Omit<PreparedPage, 'scores'>>): PackedPages {
  const [described, texts, lists] = [[] as string[], [] as string[], new ListWriter()];
  let mostWords = 0;
  for (const { shingles, sentenceKeys, sentences, wordHashes, packed, ...page } of pages) {
    described.push(JSON.stringify({ ...page, analysis: { ...page.analysis, text: '' } }));
    texts.push(page.analysis.text);
    mostWords = Math.max(mostWords, page.analysis.words);
    const numbers: number[] = [];
    for (const { start, end, keys } of sentences) numbers.push(start, end, keys.length, ...keys);
    for (const list of [shingles, sentenceKeys, numbers]) lists.addNumbers(list);
    for (const bytes of [wordHashes, packed.text, packed.html ?? NO_HTML]) lists.addBytes(bytes);
  }
  return { described, texts, bytes: lists.end(), mostWords, scores: [] };
}

/** Each page takes up its memory only when its turn comes. */
export function* unpackPages({ described, texts, bytes, scores }: PackedPages): Generator<PreparedPage> {
  const lists = new ListReader(bytes);
  for (const [i, json] of described.entries()) {
    const page = JSON.parse(json) as Described;
    page.analysis.text = texts[i];
    page.analysis.noindex ||= hasExpired(page.analysis);
    const [shingles, sentenceKeys, sentences] = [lists.numbers(), lists.numbers(), sentencesIn(lists.numbers())];
    const [wordHashes, text, html] = [new Int32Array(lists.bytes().buffer), lists.bytes(), lists.bytes()];
    const packed = { text, html: html.length === 0 ? undefined : html };
    yield Object.assign(page, {
      shingles,
      sentenceKeys,
      sentences,
      wordHashes,
      packed,
      scores: scores[i] ?? new Map(),
    });
  }
}

function sentencesIn(numbers: number[]): Sentence[] {
  const sentences: Sentence[] = [];
  for (let at = 0; at < numbers.length; at += 3 + numbers[at + 2])
    sentences.push({
      start: numbers[at] | 0,
      end: numbers[at + 1] | 0,
      keys: numbers.slice(at + 3, at + 3 + numbers[at + 2]),
    });
  return sentences;
}
