export interface Pair {
  page: number;
  other: number;
  similarity: number;
}

export interface PairReader {
  pairsOf(collection: number, page: number): Promise<Pair[]>;
  pairsFrom(collection: number, threshold: number): Promise<Pair[]>;
}

export interface PairWriter extends PairReader {
  addPairs(collection: number, pairs: Pair[]): Promise<void>;
}
