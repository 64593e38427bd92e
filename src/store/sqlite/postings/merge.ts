// Which of a shard's runs its next run takes in, and how.
import type { PostingRun } from '../../fingerprints.js';
import type { Cursor } from './block.js';
import { FREQUENT_MARK } from './memory.js';
import type { RunWriter } from './run.js';

/** Four runs of a size become one. More would cost each look-up a probe; fewer, each posting a copy. */
const RUNS_PER_TIER = 3;
const SAME_SIZE = 2;

/** How many of the newest runs are merged with this many fresh postings. */
export function runsToMerge(runs: PostingRun[], fresh: number): number {
  let taken = 0;
  for (let size = fresh; ; taken += RUNS_PER_TIER) {
    const tier = runs.slice(taken, taken + RUNS_PER_TIER);
    if (tier.length < RUNS_PER_TIER || tier.some((run) => run.size > SAME_SIZE * size)) return taken;
    for (const run of tier) size += run.size;
  }
}

/** Of a marked key, only the mark is kept. */
export function merge(cursors: Cursor[], isLive: (page: number) => boolean, run: Pick<RunWriter, 'add'>): void {
  const pages: number[] = [];
  for (;;) {
    let key = Infinity;
    for (const cursor of cursors) if (cursor.key < key) key = cursor.key;
    if (key === Infinity) return;
    let count = 0;
    let isMarked = false;
    for (const cursor of cursors) {
      for (; cursor.key === key; cursor.advance()) {
        if (cursor.page === FREQUENT_MARK) isMarked = true;
        else if (isLive(cursor.page)) pages[count++] = cursor.page;
      }
    }
    if (isMarked) run.add(key, [FREQUENT_MARK], 1);
    else if (count > 0) run.add(key, pages, count);
  }
}
