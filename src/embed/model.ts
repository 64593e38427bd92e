/** Gives a vector of any length for each text. It awaits `beforeEach` ahead of each step of its work. */
export interface SentenceModel {
  embed(texts: string[], beforeEach: () => Promise<void>): Promise<Float32Array[]>;
}
