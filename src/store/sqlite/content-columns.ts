// How a page's analysis is kept in its row of `contents`.
import type { Analysis } from '../../fingerprint/analysis.js';
import { packKeywords } from '../packing.js';

export function analysisColumns(
  { keywords, words, summary, truncated, hreflang }: Analysis,
  packedText: Uint8Array,
): Record<string, string | number | Uint8Array | null> {
  return {
    keywords: JSON.stringify(packKeywords(keywords, words)),
    summaryBytes: Buffer.byteLength(summary),
    text: packedText,
    truncated: Number(truncated),
    hreflang: hreflang.length === 0 ? null : JSON.stringify(hreflang),
  };
}
