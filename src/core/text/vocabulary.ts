import { HashTable } from './hash-table.js';
import { scramble } from './hash.js';
import { integers, unitsOf, withScratch } from './scratch.js';
import { WordKey, type WordCache } from './word-cache.js';
import { writtenAt, type Words } from './words.js';

/** Each way that a word is written in a text, once, in order of appearance. */
export class Vocabulary {
  /** Where among the text's words each first stands. */
  readonly firsts: number[] = [];
  readonly counts: number[] = [];
  readonly #keys: number[] = [];
  readonly #words: Words;

  constructor(words: Words) {
    this.#words = words;
    const { starts, ends } = words.unsigned;
    withScratch(() => {
      const [units, places, key] = [unitsOf(words.text), new HashTable(starts.length >> 1), new WordKey()];
      for (let word = 0; word < starts.length; word += 1)
        this.#count(word, key.read(units, starts[word], ends[word]), places);
    });
  }

  written(place: number): string {
    return writtenAt(this.#words, this.firsts[place]);
  }

  /** A number for each, from `cache` or else from `work`. Each `variant` of the work has its own. */
  numbers(cache: WordCache<number>, work: (written: string) => number, variant = 0): Int32Array {
    const [keys, numbers, salt] = [this.#keys, integers(this.firsts.length), scramble(variant)];
    for (let i = 0; i < numbers.length; i += 1) {
      const high = keys[2 * i] ^ salt;
      const low = keys[2 * i + 1];
      numbers[i] = cache.get(high, low) ?? cache.set(high, low, work(this.written(i)));
    }
    return numbers;
  }

  #count(word: number, { high, low }: WordKey, places: HashTable): void {
    for (let key = high; ; key = (key + 1) | 0) {
      const place = places.get(key) - 1;
      if (place < 0) {
        places.set(key, this.firsts.push(word));
        this.counts.push(1);
        return void this.#keys.push(high, low);
      }
      if (this.#keys[2 * place + 1] === low) return void (this.counts[place] += 1);
    }
  }
}

/** The language and the keywords of a text both need it. */
export const vocabularyOf = (words: Words & { vocabulary?: Vocabulary }): Vocabulary =>
  (words.vocabulary ??= new Vocabulary(words));
