import { deflateRawSync, inflateRawSync } from 'node:zlib';

const KEY_BYTES = 6;

/** zlib clears its tables at every call, and at their usual size that costs more than packing a short text. */
const SHORT_TEXT = 8192;

export const packText = (text: string): Buffer =>
  deflateRawSync(
    text,
    text.length < SHORT_TEXT ? { level: 3, windowBits: 13, memLevel: 5, chunkSize: 4096 } : { level: 3 },
  );
export const unpackText = (packed: Uint8Array): string => inflateRawSync(packed).toString();

/** A page's texts as a store keeps them. Packing is costly, so the thread that analyses the page does it. */
export interface PackedTexts {
  /** Its summary and then its text. */
  text: Uint8Array;
  html: Uint8Array | undefined;
}

export function packTexts({ summary, text }: { summary: string; text: string }, html: string | undefined): PackedTexts {
  // A copy, since a message between threads would carry the whole of zlib's buffer.
  const tight = (packed: Buffer): Uint8Array => new Uint8Array(packed);
  return {
    text: tight(packText(summary.toWellFormed() + text)),
    html: html === undefined ? undefined : tight(packText(html)),
  };
}

export function unpackTexts(packed: Uint8Array, summaryBytes: number): { summary: string; text: string } {
  const both = inflateRawSync(packed);
  return { summary: both.toString('utf8', 0, summaryBytes), text: both.toString('utf8', summaryBytes) };
}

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
