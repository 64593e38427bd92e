import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Keyword } from '../core/fingerprint/keywords.js';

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
  return { text: packText(summary.toWellFormed() + text), html: html === undefined ? undefined : packText(html) };
}

export function unpackTexts(packed: Uint8Array, summaryBytes: number): { summary: string; text: string } {
  const both = inflateRawSync(packed);
  return { summary: both.toString('utf8', 0, summaryBytes), text: both.toString('utf8', summaryBytes) };
}

/** The weight is the count over the page's words. */
export type PackedKeyword = [term: string, word: string, count: number];

export const packKeywords = (keywords: Keyword[], words: number): PackedKeyword[] =>
  keywords.map(({ term, word, weight }) => [term, word, Math.round(weight * words)]);

export const unpackKeywords = (packed: PackedKeyword[], words: number): Keyword[] =>
  packed.map(([term, word, count]) => ({ term, word, weight: count / words }));

export const packLinks = (links: string[] | null): Buffer | null => links && packText(links.join('\n'));
export const unpackLinks = (packed: Buffer | null): string[] | null =>
  packed && unpackText(packed).split('\n').filter(Boolean);

export const packSignatures = (signatures: string[]): Buffer => Buffer.from(signatures.join(''), 'hex');
export const unpackSignatures = (packed: Buffer): string[] => packed.toString('hex').match(/.{32}/g) ?? [];

export function packKeys(keys: number[]): Buffer {
  const packed = Buffer.allocUnsafe(keys.length * KEY_BYTES);
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  for (let i = 0; i < keys.length; i += 1) {
    view.setUint16(i * KEY_BYTES, keys[i] / 2 ** 32);
    view.setUint32(i * KEY_BYTES + 2, keys[i]);
  }
  return packed;
}

export function unpackKeys(packed: Buffer): number[] {
  return Array.from({ length: packed.length / KEY_BYTES }, (_, i) => packed.readUIntBE(i * KEY_BYTES, KEY_BYTES));
}
