import { floats, integers, withScratch } from '../../text/scratch.js';

/** Boosted decision trees. Each tree's nodes lie in preorder, so that a node's first child is the next node. */
export interface Forest {
  roots: Int32Array;
  /** The column that a node asks about, or -1 for a leaf. */
  columns: Int16Array;
  /** A leaf's log-odds, or the threshold below which a row goes to the first child. */
  values: Float32Array;
  secondChildren: Int32Array;
}

/** Most blocks are plainly main text or plainly not. Once the log-odds say so, the remaining trees are not asked. */
const SETTLED_LOG_ODDS = 3.5;

/** A tree is written as its nodes in preorder: `column<threshold` for a question, and a number for a leaf. */
export function decodeForest(trees: string[]): Forest {
  const nodes = trees.flatMap((tree) => tree.split(' '));
  const columns = new Int16Array(nodes.length);
  const values = new Float32Array(nodes.length);
  nodes.forEach((written, node) => {
    const sign = written.indexOf('<');
    columns[node] = sign < 0 ? -1 : Number(written.slice(0, sign));
    values[node] = Number(written.slice(sign + 1));
  });
  const secondChildren = new Int32Array(nodes.length);
  const endOf = (node: number): number =>
    columns[node] < 0 ? node + 1 : endOf((secondChildren[node] = endOf(node + 1)));
  const roots: number[] = [];
  for (let node = 0; node < nodes.length; node = endOf(node)) roots.push(node);
  return { roots: Int32Array.from(roots), columns, values, secondChildren };
}

/** The probability that the trees give to the row of features that begins at `start`. */
export const predict = (forest: Forest, table: Float32Array, start: number): number =>
  withScratch(() => predictRows(forest, table, integers(1).fill(start))[0]);

/** The same for many rows. They go through each tree together, which so is fetched from memory only once. */
export function predictRows(forest: Forest, table: Float32Array, starts: Int32Array): Float64Array {
  const logOdds = floats(starts.length);
  const unsettled = integers(starts.length);
  for (let row = 0; row < starts.length; row += 1) unsettled[row] = row;
  for (let tree = 0, count = starts.length; tree < forest.roots.length && count > 0; tree += 1)
    count = askTree(forest, tree, table, starts, logOdds, unsettled, count);
  for (let row = 0; row < starts.length; row += 1) logOdds[row] = 1 / (1 + Math.exp(-logOdds[row]));
  return logOdds;
}

/** Adds a tree's answer for the first `count` unsettled rows. Gives how many of those remain, at the list's start. */
function askTree(
  { roots, columns, values, secondChildren }: Forest,
  tree: number,
  table: Float32Array,
  starts: Int32Array,
  logOdds: Float64Array,
  unsettled: Int32Array,
  count: number,
): number {
  let remaining = 0;
  for (let i = 0; i < count; i += 1) {
    const row = unsettled[i];
    const start = starts[row];
    let node = roots[tree];
    for (let column = columns[node]; column >= 0; column = columns[node])
      node = table[start + column] < values[node] ? node + 1 : secondChildren[node];
    logOdds[row] += values[node];
    if (Math.abs(logOdds[row]) < SETTLED_LOG_ODDS) unsettled[remaining++] = row;
  }
  return remaining;
}
