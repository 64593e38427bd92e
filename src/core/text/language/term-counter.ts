import { byCodePoint } from '../../../util/strings.js';
import { HashTable } from '../hash-table.js';
import { integers } from '../scratch.js';

const FREQUENT = 15;

/** A word as a keyword: its form in lower case, its stem, and a hash of the stem. */
interface StemmedWord {
  form: string;
  term: string;
  termKey: number;
}

export interface Term {
  term: string;
  count: number;
  /** Its most frequent form, the first of equals. */
  form: string;
}

/** Adds up the words of a text by their stems. A stem goes by the number of its first word. */
export class TermCounter {
  readonly #words: StemmedWord[] = [];
  readonly #counts: Int32Array;
  /** By word: the next word of its stem, or 0. */
  readonly #nextWords: Int32Array;
  /** By stem: its count, and its last word. */
  readonly #totals: Int32Array;
  readonly #lastWords: Int32Array;
  /** One more than each stem's number. */
  readonly #stems: HashTable;
  /** The stems whose key an earlier one has taken. */
  #displaced: Map<string, number> | undefined;

  constructor(mostWords: number) {
    this.#counts = integers(mostWords);
    this.#nextWords = integers(mostWords);
    this.#totals = integers(mostWords);
    this.#lastWords = integers(mostWords);
    this.#stems = new HashTable(mostWords);
  }

  add(word: StemmedWord, count: number): void {
    const number = this.#words.push(word) - 1;
    const stem = this.#stemOf(word, number);
    this.#counts[number] = count;
    this.#totals[stem] += count;
    if (stem !== number) this.#nextWords[this.#lastWords[stem]] = number;
    this.#lastWords[stem] = number;
  }

  /** The most frequent stems, ties by their code points. Nearly all others are too rare to need a place in the order. */
  commonest(wanted: number): Term[] {
    const least = Math.max(1, this.#countAtRank(wanted));
    const best: number[] = [];
    for (let stem = 0; stem < this.#words.length; stem += 1) {
      if (this.#totals[stem] < least) continue;
      let place = best.length;
      for (; place > 0 && this.#precedes(stem, best[place - 1]); place -= 1)
        if (place < wanted) best[place] = best[place - 1];
      if (place < wanted) best[place] = stem;
    }
    return best.map((stem) => ({ term: this.#words[stem].term, count: this.#totals[stem], form: this.#formOf(stem) }));
  }

  /** The count of the stem at this rank, or `FREQUENT` if it is higher. */
  #countAtRank(rank: number): number {
    const stemsByCount = integers(FREQUENT + 1);
    for (let stem = 0; stem < this.#words.length; stem += 1) stemsByCount[Math.min(this.#totals[stem], FREQUENT)] += 1;
    let count = FREQUENT;
    for (let above = stemsByCount[count]; above < rank && count > 0; above += stemsByCount[count]) count -= 1;
    return count;
  }

  #stemOf(word: StemmedWord, number: number): number {
    const stem = this.#stems.get(word.termKey) - 1;
    if (stem < 0) {
      this.#stems.set(word.termKey, number + 1);
      return number;
    }
    if (this.#words[stem].term === word.term) return stem;
    const displaced = (this.#displaced ??= new Map<string, number>());
    if (!displaced.has(word.term)) displaced.set(word.term, number);
    return displaced.get(word.term) ?? number;
  }

  #precedes(a: number, b: number): boolean {
    return (this.#totals[b] - this.#totals[a] || byCodePoint(this.#words[a].term, this.#words[b].term)) < 0;
  }

  #formOf(stem: number): string {
    if (this.#nextWords[stem] === 0) return this.#words[stem].form;
    const counts = new Map([[this.#words[stem].form, this.#counts[stem]]]);
    for (let word = this.#nextWords[stem]; word !== 0; word = this.#nextWords[word]) {
      const { form } = this.#words[word];
      counts.set(form, (counts.get(form) ?? 0) + this.#counts[word]);
    }
    return [...counts].reduce((best, form) => (form[1] > best[1] ? form : best))[0];
  }
}
