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
  const nodes = trees.flatMap((tree) => tree.split(' ')).map((node) => node.split('<').map(Number));
  const columns = Int16Array.from(nodes, (node) => (node.length === 2 ? node[0] : -1));
  const secondChildren = new Int32Array(nodes.length);
  const endOf = (node: number): number =>
    columns[node] < 0 ? node + 1 : endOf((secondChildren[node] = endOf(node + 1)));
  const roots: number[] = [];
  for (let node = 0; node < nodes.length; node = endOf(node)) roots.push(node);
  const values = Float32Array.from(nodes, (node) => node[node.length - 1]);
  return { roots: Int32Array.from(roots), columns, values, secondChildren };
}

/** The probability that the trees give to the row of features that begins at `start`. */
export function predict(
  { roots, columns, values, secondChildren }: Forest,
  table: Float32Array,
  start: number,
): number {
  let logOdds = 0;
  for (let tree = 0; tree < roots.length && Math.abs(logOdds) < SETTLED_LOG_ODDS; tree += 1) {
    let node = roots[tree];
    for (let column = columns[node]; column >= 0; column = columns[node]) {
      node = table[start + column] < values[node] ? node + 1 : secondChildren[node];
    }
    logOdds += values[node];
  }
  return 1 / (1 + Math.exp(-logOdds));
}
