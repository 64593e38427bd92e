// What both stores make of their rows.
import { distinctAlternates, type Alternate } from '../core/extract/indexing/indexing.js';
import type { Analysis } from '../core/fingerprint/analysis.js';
import { SIGNATURE_KINDS, signaturesOf, type SignatureKind, type Signed } from '../core/fingerprint/signatures.js';
import { isTrigram } from '../core/fingerprint/trigram-sample.js';
import { variantHashes } from '../core/fingerprint/variants.js';
import type { Hit } from '../core/match/candidates.js';
import type { MissingPage } from '../core/pages/soft-404.js';
import type { SentenceStatus } from '../core/template/ranges.js';
import { unpackKeywords, unpackSignatures, unpackTexts, type PackedKeyword } from './packing.js';
import type { Probe } from './sites.js';

/** Stored in `signatures.kind`: never renumber. */
export const KIND_CODES: Record<SignatureKind, number> = { summary: 1, keywordOrder: 2, keywordSet: 3, segment: 4 };

/** Those of which another analysis of a text has other signatures. */
export const changedKinds = (old: Signed, analysis: Signed): SignatureKind[] =>
  SIGNATURE_KINDS.filter((kind) => signaturesOf(old, kind).join() !== signaturesOf(analysis, kind).join());

/** A page that is not stored sorts after every stored page of its length. */
export const UNSTORED = Number.MAX_SAFE_INTEGER;

export const countShingles = (keys: number[]): number => keys.filter((key) => !isTrigram(key)).length;

interface AnalysisRow extends Pick<
  Analysis,
  'title' | 'headline' | 'doubtful' | 'lang' | 'words' | 'linkShare' | 'truncated' | 'canonical' | 'noindex' | 'markup'
> {
  hreflang: Analysis['hreflang'] | null;
  ignored: Analysis['ignored'] | null;
  text: Buffer;
  summaryBytes: number;
  keywords: PackedKeyword[];
  segments: Buffer;
}

export function analysisFrom({ summaryBytes, ...row }: AnalysisRow): Analysis {
  const { summary, text } = unpackTexts(row.text, summaryBytes);
  const keywords = unpackKeywords(row.keywords, row.words);
  return {
    ...row,
    text,
    summary,
    keywords,
    ignored: row.ignored ?? [],
    hreflang: row.hreflang ?? [],
    fingerprints: variantHashes(summary, keywords),
    segments: unpackSignatures(row.segments),
  };
}

export interface AlternatesRow {
  page: number;
  own: Alternate[] | null;
  listed: Alternate[] | null;
}

/** Joins what pages and sitemaps declare. */
export function alternatesFrom(rows: AlternatesRow[]): Map<number, Alternate[]> {
  const all = rows.map(
    ({ page, own, listed }) => [page, distinctAlternates([...(own ?? []), ...(listed ?? [])])] as const,
  );
  return new Map(all.filter(([, alternates]) => alternates.length > 0));
}

export const missingPagesFrom = (probes: Probe[]): Map<string, MissingPage> =>
  new Map(probes.flatMap(({ origin, page }) => (page === null ? [] : [[origin, page]])));

/** A user's word goes before what was learned, and "content" before "template". */
export function standingsFrom(
  learned: number[],
  ruled: { sentence: number; isTemplate: boolean }[],
): Map<number, SentenceStatus> {
  const standings = new Map<number, SentenceStatus>();
  for (const sentence of learned) standings.set(sentence, 'learned');
  for (const { sentence, isTemplate } of ruled) {
    if (standings.get(sentence) !== 'ruledContent')
      standings.set(sentence, isTemplate ? 'ruledTemplate' : 'ruledContent');
  }
  return standings;
}

/** `holders` has a row for each key. */
export const hitsOf = <Key>(keys: Key[], holders: { pages: number[] }[]): Hit<Key>[] =>
  holders.flatMap(({ pages }, i) => pages.map((page): Hit<Key> => [keys[i], page]));

export function stored<Row>(row: Row | undefined, page: number): Row {
  if (row === undefined) throw new Error(`The database refers to a page that it does not hold (key ${page}).`);
  return row;
}
