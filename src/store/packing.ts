import { deflateRawSync, inflateRawSync } from 'node:zlib';

const SHINGLE_BYTES = 6;

/** zlib clears its tables at every call, and at their usual size that costs more than packing a short text. */
const SHORT_TEXT = 8192;

export const packText = (text: string): Buffer =>
  deflateRawSync(
    text,
    text.length < SHORT_TEXT ? { level: 3, windowBits: 13, memLevel: 5, chunkSize: 4096 } : { level: 3 },
  );
export const unpackText = (packed: Buffer): string => inflateRawSync(packed).toString();

export const packSignatures = (signatures: string[]): Buffer => Buffer.from(signatures.join(''), 'hex');
export const unpackSignatures = (packed: Buffer): string[] => packed.toString('hex').match(/.{32}/g) ?? [];

export function packShingles(shingles: number[]): Buffer {
  const packed = Buffer.allocUnsafe(shingles.length * SHINGLE_BYTES);
  shingles.forEach((shingle, i) => packed.writeUIntBE(shingle, i * SHINGLE_BYTES, SHINGLE_BYTES));
  return packed;
}

export function unpackShingles(packed: Buffer): number[] {
  return Array.from({ length: packed.length / SHINGLE_BYTES }, (_, i) =>
    packed.readUIntBE(i * SHINGLE_BYTES, SHINGLE_BYTES),
  );
}
