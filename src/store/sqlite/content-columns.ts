// How a page's analysis is kept in its row of `contents`.
import type { Analysis } from '../../fingerprint/analysis.js';
import type { Keyword } from '../../fingerprint/keywords.js';

/** The weight is the count over the page's words. */
export type PackedKeyword = [term: string, word: string, count: number];

export const unpackKeywords = (packed: PackedKeyword[], words: number): Keyword[] =>
  packed.map(([term, word, count]) => ({ term, word, weight: count / words }));

export function analysisColumns(
  { keywords, words, summary, truncated, hreflang }: Analysis,
  packedText: Uint8Array,
): Record<string, string | number | Uint8Array | null> {
  return {
    keywords: JSON.stringify(keywords.map(({ term, word, weight }) => [term, word, Math.round(weight * words)])),
    summaryBytes: Buffer.byteLength(summary),
    text: packedText,
    truncated: Number(truncated),
    hreflang: hreflang.length === 0 ? null : JSON.stringify(hreflang),
  };
}
