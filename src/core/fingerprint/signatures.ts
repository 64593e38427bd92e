import type { Analysis } from './analysis.js';
import type { VariantHashes } from './variants.js';

export type SignatureKind = keyof VariantHashes | 'segment';

export const SIGNATURE_KINDS: readonly SignatureKind[] = ['summary', 'keywordOrder', 'keywordSet', 'segment'];

export type Signed = Pick<Analysis, 'words' | 'keywords' | 'fingerprints' | 'segments'>;

/** A page's distinct MD5s of one kind. The hash of nothing is no signature: it would join all empty pages. */
export function signaturesOf(page: Signed, kind: SignatureKind): string[] {
  if (page.words === 0) return [];
  if (kind === 'segment') return [...new Set(page.segments)];
  return kind === 'summary' || page.keywords.length > 0 ? [page.fingerprints[kind]] : [];
}
