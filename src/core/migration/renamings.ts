// How a site's addresses have changed, as its sure matches show.
import { SAME_ADDRESS } from './addresses.js';
import type { CandidatePair } from './pair.js';
import type { PageTerms } from './page-terms.js';

/** How far an unchanged address is trusted before any match has borne it out. */
const TRUST_IN_SAME_ADDRESS = 0.9;

class Counter extends Map<string, number> {
  add(key: string): void {
    this.set(key, this.of(key) + 1);
  }

  of(key: string): number {
    return this.get(key) ?? 0;
  }
}

const move = (from: string | undefined, to: string | undefined): string => `${from} ${to}`;

/** Each figure leaves out the old page's own match, which must not vouch for itself. */
export class Renamings {
  readonly #sure = new Map<PageTerms, CandidatePair>();
  readonly #followed = new Counter();
  readonly #offered = new Counter();
  readonly #pages = new Counter();
  readonly #leaving = new Counter();
  readonly #moves = new Counter();
  readonly #destinations = new Map<string | undefined, Set<string | undefined>>();

  constructor(olds: PageTerms[]) {
    for (const { place } of olds) this.#pages.add(`${place.folder}`);
  }

  /** `pairs` are an old page's candidates, with the sure one first. */
  learn(pairs: CandidatePair[]): void {
    const [{ from, to, renaming }] = pairs;
    this.#sure.set(from, pairs[0]);
    if (renaming !== undefined) this.#followed.add(renaming);
    for (const offered of new Set(pairs.flatMap((pair) => pair.renaming ?? []))) this.#offered.add(offered);
    this.#leaving.add(`${from.place.folder}`);
    this.#moves.add(move(from.place.folder, to.place.folder));
    const folders = this.#destinations.get(from.place.folder) ?? new Set();
    this.#destinations.set(from.place.folder, folders.add(to.place.folder));
  }

  /** Adds what was learned to the evidence of one old page's pairs. */
  apply(pairs: CandidatePair[]): void {
    const shares = pairs.map((pair) => this.#besideShare(pair));
    const most = shares.reduce((a, b) => Math.max(a, b), 0);
    pairs.forEach((pair, i) => {
      const learned = { renaming: this.#trustIn(pair), below: this.#belowShare(pair) };
      Object.assign(pair.evidence, learned, { elsewhere: most - shares[i], survival: this.#survivalAround(pair.from) });
    });
  }

  /** Of the sure pages that had a candidate with this renaming, the share that went there. */
  #trustIn({ from, renaming }: CandidatePair): number {
    if (renaming === undefined) return 0;
    const own = this.#sure.get(from);
    const followed = this.#followed.of(renaming) - Number(own?.renaming === renaming);
    const offered = Math.max(followed, this.#offered.of(renaming) - Number(own !== undefined));
    return (followed + (renaming === SAME_ADDRESS ? TRUST_IN_SAME_ADDRESS : 0)) / (offered + 1);
  }

  /** The share of the pages beside the old page that are beside the new one. */
  #besideShare({ from, to }: CandidatePair): number {
    const own = this.#sure.get(from);
    const moved = this.#moves.of(move(from.place.folder, to.place.folder));
    const left = this.#leaving.of(`${from.place.folder}`) - Number(own !== undefined);
    return (moved - Number(own !== undefined && own.to.place.folder === to.place.folder)) / (left + 1);
  }

  #survivalAround(from: PageTerms): number {
    const folder = `${from.place.folder}`;
    return (this.#leaving.of(folder) - Number(this.#sure.has(from)) + 1) / (this.#pages.of(folder) + 1);
  }

  /** The same for the pages below them. */
  #belowShare({ from, to }: CandidatePair): number {
    return this.#moves.of(move(from.place.path, to.place.path)) / (this.#leaving.of(from.place.path) + 1);
  }

  /** Where the pages of a folder went. */
  destinationsOf(folder: string): (string | undefined)[] {
    return [...(this.#destinations.get(folder) ?? [])];
  }
}
