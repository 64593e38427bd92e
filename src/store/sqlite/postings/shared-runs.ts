// The runs' filters take most of a service's memory. So the main thread reads them once, into memory that all share.
import type { PostingRun, SharedIndex } from '../../fingerprints.js';
import { shardOf } from './memory.js';
import { readRun } from './run.js';
import type { PostingTables } from './tables.js';

const sharedCopy = ({ buffer, byteOffset, byteLength }: ArrayBufferView): SharedArrayBuffer => {
  const shared = new SharedArrayBuffer(byteLength);
  new Uint8Array(shared).set(new Uint8Array(buffer, byteOffset, byteLength));
  return shared;
};

export class SharedRuns {
  #lastRun = 0;
  #runs: PostingRun[] = [];

  /** Call it within a transaction. */
  since(tables: PostingTables, version: number): SharedIndex | undefined {
    const { lastRun } = tables.position();
    if (lastRun !== this.#lastRun) {
      const known = new Map(this.#runs.map((run) => [run.key, run]));
      this.#runs = tables.runs().map(({ key }) => known.get(key) ?? shared(readRun(tables.run(key))));
      this.#lastRun = lastRun;
    }
    if (lastRun === version) return undefined;
    const isChanged = (key: number): boolean => shardOf(lastRun - key) < lastRun - version;
    return { version: lastRun, runs: this.#runs.filter(({ key }) => isChanged(key)) };
  }
}

const shared = (run: PostingRun): PostingRun => ({
  ...run,
  filter: new Int32Array(sharedCopy(run.filter)),
  fences: new Float64Array(sharedCopy(run.fences)),
});
