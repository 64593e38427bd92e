// How a page's analysis is kept in its row of `contents`.
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { signaturesOf } from '../../core/fingerprint/signatures.js';
import { packKeywords, packSignatures } from '../packing.js';

export function analysisColumns(
  analysis: Analysis,
  packedText: Uint8Array,
): Record<string, string | number | Uint8Array | null> {
  const { keywords, words, summary, truncated, hreflang, segments } = analysis;
  return {
    segments: packSignatures(segments),
    segmentCount: signaturesOf(analysis, 'segment').length,
    keywords: JSON.stringify(packKeywords(keywords, words)),
    summaryBytes: Buffer.byteLength(summary),
    text: packedText,
    truncated: Number(truncated),
    hreflang: hreflang.length === 0 ? null : JSON.stringify(hreflang),
  };
}
