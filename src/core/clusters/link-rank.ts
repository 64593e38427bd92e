// PageRank (Brin and Page, 1998), with a surfer who picks among a page's links by their weights.

const DAMPING = 0.85;

/** The error falls by the damping at each step at least, so 85 steps reach this. */
const TOLERANCE = 1e-6;

/** A page's links, each target once. Typed arrays, because a site has a hundred links for each page. */
export interface Outlinks {
  targets: Uint32Array;
  /** Above 0. */
  weights: Uint8Array;
}

/** The share of its time that the surfer spends on each page. From a page without links, it jumps to any. */
export function linkRanks(pages: (Outlinks | undefined)[]): Float64Array {
  const count = pages.length;
  const totals = Float64Array.from(pages, (links) => links?.weights.reduce((sum, weight) => sum + weight, 0) ?? 0);
  let [ranks, next] = [new Float64Array(count).fill(1 / count), new Float64Array(count)];
  for (let moved = Infinity; moved > TOLERANCE; [ranks, next] = [next, ranks]) {
    next.fill(0);
    let passed = 0;
    for (let page = 0; page < count; page += 1) {
      const links = pages[page];
      if (links === undefined || totals[page] === 0) continue;
      const { targets, weights } = links;
      const unit = (DAMPING * ranks[page]) / totals[page];
      for (let link = 0; link < targets.length; link += 1) next[targets[link]] += unit * weights[link];
      passed += DAMPING * ranks[page];
    }
    moved = 0;
    for (let page = 0; page < count; page += 1) {
      next[page] += (1 - passed) / count;
      moved += Math.abs(next[page] - ranks[page]);
    }
  }
  return ranks;
}
