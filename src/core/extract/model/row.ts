/** The features of one block. Their order is all that the trees know; the names are for readers and the trainer. */
interface Row {
  add(name: string, value: number): void;
}

/** Adds some of a block's features to a row: the same ones, in the same order, for every block. */
export type Features = (block: number, row: Row) => void;

export const combine =
  (...groups: Features[]): Features =>
  (block, row) => {
    for (const group of groups) group(block, row);
  };

/** Rows of features, one after another. */
export class FeatureTable implements Row {
  readonly values: Float32Array;
  /** Where the next value goes. */
  cursor = 0;

  constructor(size: number) {
    this.values = new Float32Array(size);
  }

  add(_name: string, value: number): void {
    this.values[this.cursor++] = value;
  }
}
