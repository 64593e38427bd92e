/** A passage is found in the index by the mean of about this many sentences. */
const SENTENCES_OF_PASSAGE = 6;

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i += 1) sum += a[i] * b[i];
  return sum;
}

/** Scales a vector to length 1, in place. */
export function normalise(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let i = 0; i < vector.length; i += 1) vector[i] /= length;
  return vector;
}

export function meanVector(vectors: Float32Array[]): Float32Array {
  const mean = new Float32Array(vectors[0].length);
  for (const vector of vectors) for (let i = 0; i < mean.length; i += 1) mean[i] += vector[i] / vectors.length;
  return mean;
}

/** A bit for each dimension. The share of two vectors' bits that differ is about their angle's share of a half turn. */
export function signsOf(vector: Float32Array): Uint8Array {
  const signs = new Uint8Array(Math.ceil(vector.length / 8));
  for (let i = 0; i < vector.length; i += 1) signs[i >> 3] |= Number(vector[i] > 0) << (i & 7);
  return signs;
}

export function passageSigns(sentences: Float32Array[]): Uint8Array[] {
  const count = Math.ceil(sentences.length / SENTENCES_OF_PASSAGE);
  const at = (passage: number): number => Math.round((sentences.length * passage) / count);
  return Array.from({ length: count }, (_, i) => signsOf(meanVector(sentences.slice(at(i), at(i + 1)))));
}

/** A byte for each dimension, which changes a cosine by about a thousandth. Stored: never change it. */
export function packVectors(vectors: Float32Array[]): Uint8Array {
  const width = vectors.at(0)?.length ?? 0;
  const packed = new Int8Array(vectors.length * width);
  vectors.forEach((vector, row) => {
    const scale = 127 / vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.EPSILON);
    for (let i = 0; i < width; i += 1) packed[row * width + i] = Math.round(vector[i] * scale);
  });
  return new Uint8Array(packed.buffer);
}

export function unpackVectors({ buffer, byteOffset, length }: Uint8Array, count: number): Float32Array[] {
  const width = length / count;
  return Array.from({ length: count }, (_, row) =>
    normalise(new Float32Array(new Int8Array(buffer, byteOffset + row * width, width))),
  );
}
