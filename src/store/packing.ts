import { deflateRawSync, inflateRawSync } from 'node:zlib';

const KEY_BYTES = 6;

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

export function packKeys(keys: number[]): Buffer {
  const packed = Buffer.allocUnsafe(keys.length * KEY_BYTES);
  keys.forEach((key, i) => packed.writeUIntBE(key, i * KEY_BYTES, KEY_BYTES));
  return packed;
}

export function unpackKeys(packed: Buffer): number[] {
  return Array.from({ length: packed.length / KEY_BYTES }, (_, i) => packed.readUIntBE(i * KEY_BYTES, KEY_BYTES));
}
