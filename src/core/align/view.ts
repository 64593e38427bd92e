import { firstWhere } from '../../util/lists.js';
import { distinctInOrder, shinglesOf } from '../fingerprint/shingles.js';
import { flagsOf, type Stretch } from '../fingerprint/stretches.js';
import { isTrigram, trigramSampleOf } from '../fingerprint/trigram-sample.js';
import { Alignable } from './align.js';

/** A text with some stretches of words taken out. What is costly is made when it is first needed. */
export class TextView {
  readonly words: Int32Array;
  readonly #all: Int32Array;
  readonly #hidden: Stretch[];
  readonly #places: Uint32Array | undefined;
  #alignable: Alignable | undefined;
  #shingles: number[] | undefined;
  #trigrams: number[] | undefined;
  #keys: number[] | undefined;

  /** `hidden` is in order and without overlap. `keys` saves making them again. */
  constructor(all: Int32Array, hidden: Stretch[], keys?: number[]) {
    this.#all = all;
    this.#hidden = hidden;
    this.#keys = keys;
    this.#shingles = keys?.filter((key) => !isTrigram(key));
    this.#trigrams = keys?.filter(isTrigram);
    this.#places = hidden.length === 0 ? undefined : placesOutside(hidden, all.length);
    this.words = this.#places === undefined ? all : new Int32Array(this.#places).map((place) => all[place]);
  }

  get alignable(): Alignable {
    return (this.#alignable ??= new Alignable(this.words));
  }

  /** Those of the whole text's shingles that touch no hidden word. */
  get shingles(): number[] {
    return (this.#shingles ??= shinglesOf(this.#all, this.#hidden));
  }

  get trigrams(): number[] {
    return (this.#trigrams ??= trigramSampleOf(this.#all, this.#hidden));
  }

  /** Its shingles and trigrams, in ascending order. */
  get keys(): number[] {
    return (this.#keys ??= distinctInOrder(this.shingles.concat(this.trigrams)));
  }

  /** Which word of the whole text this one is. */
  placeOf(word: number): number {
    return this.#places?.[word] ?? word;
  }

  /** How many of its words lie in some stretches of the whole text; with `flags`, of those whose flag is set. */
  countIn(stretches: Stretch[], flags?: Uint8Array): number {
    const wordAt = (place: number): number =>
      this.#places === undefined ? place : firstWhere(this.#places, (at) => at >= place);
    let count = 0;
    for (const { start, end } of stretches)
      for (let word = wordAt(start), last = wordAt(end); word < last; word += 1) count += flags?.[word] ?? 1;
    return count;
  }

  /** The runs of the whole text's words whose flags, one for each word of the view, are set. */
  runsOf(flags: Uint8Array): Stretch[] {
    const runs: Stretch[] = [];
    for (let word = flags.indexOf(1); word >= 0; word = flags.indexOf(1, word + 1)) {
      const [place, last] = [this.placeOf(word), runs.at(-1)];
      if (last?.end === place) last.end += 1;
      else runs.push({ start: place, end: place + 1 });
    }
    return runs;
  }

  /** The words of a stretch, other than its first, that follow hidden ones. */
  seamsIn(start: number, end: number): number[] {
    const seams: number[] = [];
    for (let word = start + 1; word < end; word += 1)
      if (this.placeOf(word) > this.placeOf(word - 1) + 1) seams.push(word);
    return seams;
  }
}

function placesOutside(hidden: Stretch[], length: number): Uint32Array {
  const isHidden = flagsOf(hidden, length);
  const places = new Uint32Array(length);
  let count = 0;
  for (let place = 0; place < length; place += 1) if (isHidden[place] === 0) places[count++] = place;
  return places.slice(0, count);
}
