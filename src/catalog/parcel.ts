// Analysed pages as bytes, in which they travel between threads and wait to be stored. As objects, the pages of a batch
// would be copied over and over by the garbage collectors of both threads.
import type { Analysed } from '../fingerprint/analysis.js';
import type { Sentence } from '../fingerprint/sentences.js';
import type { PackedTexts } from '../store/packing.js';
import { hasExpired } from './expiry.js';

/** An analysed page with all that storing it takes, so that the thread which writes has the least to do. */
export interface PreparedPage extends Omit<Analysed, 'leanHtml'> {
  digest: string;
  vocabulary: string;
  sentenceKeys: number[];
  packed: PackedTexts;
}

export interface Parcel {
  /** As JSON, what of each page is neither its text nor a list of numbers. */
  described: string[];
  texts: string[];
  /** Of all its pages. */
  words: number;
  /** Each page's lists of numbers and of bytes in turn, each after its length. */
  bytes: Uint8Array;
}

type Described = Pick<PreparedPage, 'analysis' | 'references' | 'published' | 'digest' | 'vocabulary'>;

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

  /** A view of the parcel, which it keeps alive. */
  bytes(): Uint8Array {
    const length = this.#numbers[this.#at++];
    const bytes = new Uint8Array(this.#numbers.buffer, 8 * this.#at, length);
    this.#at += Math.ceil(length / 8);
    return bytes;
  }
}

export function wrap(pages: Iterable<PreparedPage>): Parcel {
  const [described, texts, lists] = [[] as string[], [] as string[], new ListWriter()];
  let words = 0;
  for (const { analysis, references, published, digest, vocabulary, ...page } of pages) {
    words += analysis.words;
    described.push(JSON.stringify({ analysis: { ...analysis, text: '' }, references, published, digest, vocabulary }));
    texts.push(analysis.text);
    const sentences: number[] = [];
    for (const { start, end, keys } of page.sentences) sentences.push(start, end, keys.length, ...keys);
    for (const numbers of [page.shingles, page.sentenceKeys, sentences]) lists.addNumbers(numbers);
    for (const bytes of [page.wordHashes, page.packed.text, page.packed.html ?? NO_HTML]) lists.addBytes(bytes);
  }
  return { described, texts, words, bytes: lists.end() };
}

export function* unwrap({ described, texts, bytes }: Parcel): Generator<PreparedPage> {
  const lists = new ListReader(bytes);
  for (const [i, json] of described.entries()) {
    const { analysis, references, published, digest, vocabulary } = JSON.parse(json) as Described;
    analysis.text = texts[i];
    analysis.noindex ||= hasExpired(analysis);
    const [shingles, sentenceKeys, sentences] = [lists.numbers(), lists.numbers(), sentencesIn(lists.numbers())];
    const [hashes, text, html] = [lists.bytes(), lists.bytes(), lists.bytes()];
    // A copy, since the text cache may keep it for long.
    const wordHashes = new Int32Array(hashes.buffer, hashes.byteOffset, hashes.length / 4).slice();
    const packed = { text, html: html.length === 0 ? undefined : html };
    yield {
      analysis,
      references,
      published,
      digest,
      vocabulary,
      shingles,
      sentenceKeys,
      sentences,
      wordHashes,
      packed,
    };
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
