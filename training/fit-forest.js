// Gradient-boosted trees for the logistic loss, grown leaf by leaf from histograms.
import { randomNumbers } from './random.js';

const BINS = 32;

/**
 * Fits trees to the first `width` columns of examples `{ row, label, weight }`, and returns them as `decodeForest` reads them.
 * Each tree sees `columnShare` of the columns and about `sampleSize` examples.
 */
export function fitForest(examples, width, settings) {
  const random = randomNumbers(width);
  const data = binned(examples, width);
  const [labels, weights] = ['label', 'weight'].map((key) => Float64Array.from(examples, (example) => example[key]));
  const logOdds = new Float64Array(examples.length);
  const trees = [];
  while (trees.length < settings.trees) {
    const sample = drawSample(logOdds, labels, weights, settings.sampleSize, random);
    const columns = Int32Array.from(data.thresholds.keys()).filter(() => random() < settings.columnShare);
    const tree = growTree(data, sample, columns, settings);
    for (let i = 0; i < logOdds.length; i += 1) {
      let node = tree;
      while (node.below !== null) node = data.bins[i * data.width + node.column] <= node.bin ? node.below : node.above;
      logOdds[i] += node.value;
    }
    trees.push(written(tree, data.thresholds));
  }
  return trees;
}

const written = ({ column, bin, below, above, value }, thresholds) =>
  below === null
    ? short(value)
    : `${column}<${short(thresholds[column][bin])} ${written(below, thresholds)} ${written(above, thresholds)}`;

const short = (number) => String(Number(number.toPrecision(3))).replace(/^(-?)0\./, '$1.');

/** Replaces each value by the number of its column's thresholds that it reaches. */
function binned(examples, width) {
  const picks = pickByWeight(examples, 4000);
  const thresholds = Array.from({ length: width }, (_, column) =>
    thresholdsOf(Float32Array.from(picks, ({ row }) => row[column]).sort()),
  );
  const bins = new Uint8Array(examples.length * width);
  examples.forEach(({ row }, i) => {
    for (let column = 0; column < width; column += 1) {
      const limits = thresholds[column];
      let bin = 0;
      for (let step = BINS / 2; step >= 1; step /= 2) {
        if (bin + step <= limits.length && row[column] >= limits[bin + step - 1]) bin += step;
      }
      bins[i * width + column] = bin;
    }
  });
  return { width, thresholds, bins };
}

function pickByWeight(examples, count) {
  const stride = examples.reduce((sum, { weight }) => sum + weight, 0) / count;
  let passed = 0;
  return examples.filter(({ weight }) => Math.floor(passed / stride) < Math.floor((passed += weight) / stride));
}

/** Quantiles of the sorted values, in which no one value takes up more than one bin. */
function thresholdsOf(sorted) {
  const thinned = sorted.filter((value, i) => value !== sorted[i - Math.ceil(sorted.length / BINS / 2)]);
  const quantiles = Array.from({ length: BINS - 1 }, (_, i) => thinned[Math.floor(((i + 1) * thinned.length) / BINS)]);
  const rounded = quantiles.map((value) =>
    Number(value.toPrecision(Math.abs(value) > 0.9 && Math.abs(value) < 1.1 ? 3 : 2)),
  );
  return Float32Array.from(new Set(rounded));
}

/** Draws examples in proportion to their error, and weighs each up by the inverse of its chance to be drawn. */
function drawSample(logOdds, labels, weights, size, random) {
  const [gradients, hessians] = [new Float64Array(logOdds.length), new Float64Array(logOdds.length)];
  let total = 0;
  for (let i = 0; i < logOdds.length; i += 1) {
    const chance = 1 / (1 + Math.exp(-logOdds[i]));
    gradients[i] = weights[i] * (chance - labels[i]);
    hessians[i] = weights[i] * chance * (1 - chance);
    total += Math.abs(gradients[i]) + hessians[i];
  }
  const rows = [];
  for (let i = 0; i < logOdds.length; i += 1) {
    const drawn = Math.min(1, (size * (Math.abs(gradients[i]) + hessians[i])) / total);
    if (random() >= drawn) continue;
    gradients[i] /= drawn;
    hessians[i] /= drawn;
    rows.push(i);
  }
  return { rows, gradients, hessians };
}

function growTree(data, sample, columns, settings) {
  const nodeOf = (rows, histogram) => ({
    rows,
    histogram,
    below: null,
    above: null,
    ...bestSplit(histogram, columns, settings),
  });
  const root = nodeOf(sample.rows, histogramOf(data, sample, sample.rows, columns));
  const leaves = [root];
  while (leaves.length < settings.leaves) {
    const node = leaves.reduce((best, leaf) => (leaf.gain > best.gain ? leaf : best));
    if (node.gain <= 0) break;
    const sides = [[], []];
    for (const row of node.rows) sides[data.bins[row * data.width + node.column] <= node.bin ? 0 : 1].push(row);
    // Only the smaller side is counted; the other is what remains.
    const smaller = sides[0].length < sides[1].length ? 0 : 1;
    const counted = histogramOf(data, sample, sides[smaller], columns);
    for (let i = 0; i < counted.length; i += 1) node.histogram[i] -= counted[i];
    [node.below, node.above] = sides.map((rows, side) => nodeOf(rows, side === smaller ? counted : node.histogram));
    leaves.splice(leaves.indexOf(node), 1, node.below, node.above);
  }
  return root;
}

/** The sums of gradients and of hessians, for each bin of each column. */
function histogramOf({ bins, width }, { gradients, hessians }, rows, columns) {
  const histogram = new Float64Array(columns.length * BINS * 2);
  for (const row of rows) {
    const gradient = gradients[row];
    const hessian = hessians[row];
    for (let i = 0; i < columns.length; i += 1) {
      const cell = (i * BINS + bins[row * width + columns[i]]) * 2;
      histogram[cell] += gradient;
      histogram[cell + 1] += hessian;
    }
  }
  return histogram;
}

function bestSplit(histogram, columns, { rate, ridge, leastHessian }) {
  let [gradient, hessian] = [0, 0];
  for (let bin = 0; bin < BINS; bin += 1) {
    gradient += histogram[bin * 2];
    hessian += histogram[bin * 2 + 1];
  }
  const worth = (g, h) => (g * g) / (h + ridge);
  const best = { value: Math.round((-rate * 1000 * gradient) / (hessian + ridge)) / 1000, gain: 0, column: 0, bin: 0 };
  for (let i = 0; i < columns.length; i += 1) {
    for (let bin = 0, g = 0, h = 0; bin < BINS - 1; bin += 1) {
      g += histogram[(i * BINS + bin) * 2];
      h += histogram[(i * BINS + bin) * 2 + 1];
      if (h < leastHessian || hessian - h < leastHessian) continue;
      const gain = worth(g, h) + worth(gradient - g, hessian - h) - worth(gradient, hessian);
      if (gain > best.gain) Object.assign(best, { gain, column: columns[i], bin });
    }
  }
  return best;
}
