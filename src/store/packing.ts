import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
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

/** From this size, comparing bytes with those of an earlier call saves milliseconds. */
const LONG_BYTES = 16 * 1024;
const MOST_KEPT_BYTES = 24 * 1024 * 1024;

/** A page that holds a whole manual is a candidate in nearly every check. Its callers share what is unpacked. */
function keepingLong<Unpacked>(
  unpack: (packed: Buffer, part: number) => Unpacked,
  bytesOf: (unpacked: Unpacked) => number,
): (packed: Buffer, part?: number) => Unpacked {
  const kept = new LRUCache<string, { packed: Buffer; unpacked: Unpacked }>({
    maxSize: MOST_KEPT_BYTES,
    sizeCalculation: ({ packed, unpacked }): number => packed.length + bytesOf(unpacked),
  });
  return (packed, part = 0) => {
    if (packed.length < LONG_BYTES) return unpack(packed, part);
    const name = `${packed.length} ${part}`;
    const known = kept.get(name);
    const entry = known?.packed.equals(packed) ? known : { packed, unpacked: unpack(packed, part) };
    kept.set(name, entry);
    return entry.unpacked;
  };
}

export const unpackTexts = keepingLong(
  (packed, summaryBytes) => {
    const both = inflateRawSync(packed);
    return { summary: both.toString('utf8', 0, summaryBytes), text: both.toString('utf8', summaryBytes) };
  },
  ({ text }) => text.length,
);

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
export const unpackSignatures = keepingLong(
  (packed): string[] => packed.toString('hex').match(/.{32}/g) ?? [],
  ({ length }) => 64 * length,
);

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
  const [keys, view] = [[] as number[], new DataView(packed.buffer, packed.byteOffset, packed.length)];
  for (let at = 0; at + KEY_BYTES <= packed.length; at += KEY_BYTES)
    keys.push(view.getUint16(at) * 2 ** 32 + view.getUint32(at + 2));
  return keys;
}
