// The matchers whose fingerprints are MD5s, which two pages either share or do not.
import type { Analysis } from '../../fingerprint/analysis.js';
import { topKeywords, weightDistance } from '../../fingerprint/keywords.js';
import { segmentSignatures } from '../../fingerprint/segments.js';
import { signaturesOf, type SignatureKind, type Signed } from '../../fingerprint/signatures.js';
import { variantHashes } from '../../fingerprint/variants.js';
import { rankCandidates } from '../candidates.js';
import { INDEX_OF_METHOD, VARIANTS, hasEnoughSegments, isCloseInWeight, overlapOf } from '../methods.js';
import type { Rule, SharedSegments, SignatureMethod } from '../methods.js';
import type { Matcher } from './matcher.js';

const sharedBy = (a: Signed, b: Signed, kind: SignatureKind): SharedSegments =>
  overlapOf(new Set(signaturesOf(a, kind)), new Set(signaturesOf(b, kind)));

/** A page is compared with many, and a long one has tens of thousands. */
const segmentSets = new WeakMap<string[], Set<string>>();

function segmentSetOf(page: Signed): Set<string> {
  const set = segmentSets.get(page.segments) ?? new Set(signaturesOf(page, 'segment'));
  segmentSets.set(page.segments, set);
  return set;
}

export const sharedSegments = (a: Signed, b: Signed): SharedSegments => overlapOf(segmentSetOf(a), segmentSetOf(b));

/** Only under one of its own methods. */
const candidatesUnder =
  (methods: readonly SignatureMethod[]): Matcher['candidates'] =>
  async (index, { page, rule, collection, ownPages, most }) => {
    const method = methods.find((one) => one === rule.method);
    if (method === undefined) return { rankings: [], frequent: 0 };
    const kind = INDEX_OF_METHOD[method];
    const { hits, frequent } = await index.pagesWithSignatures(
      collection,
      kind,
      signaturesOf(page.analysis, kind),
      most,
    );
    const own = new Set(ownPages);
    const ranked = rankCandidates(hits.filter(([, pageKey]) => !own.has(pageKey)));
    return { rankings: [ranked.map((candidate) => candidate.page)], frequent: frequent.length };
  };

export const segmentMatcher: Matcher<Pick<Analysis, 'segments'>, { segments: SharedSegments }> = {
  name: 'segments',
  version: 1,
  methods: ['segments'],
  fingerprint: ({ words }) => ({ segments: segmentSignatures(words) }),
  candidates: candidatesUnder(['segments']),
  score(a, b, rule) {
    const segments = sharedSegments(a.analysis, b.analysis);
    return { duplicate: hasEnoughSegments(segments, rule), segments };
  },
};

export type SharedVariants = Record<(typeof VARIANTS)[number], boolean> & { weightDistance: number };

export function sharedVariants(a: Analysis, b: Analysis, rule: Rule): SharedVariants {
  const isShared = (kind: SignatureKind): boolean => sharedBy(a, b, kind).shared > 0;
  const [keywordOrder, keywordSet] = [isShared('keywordOrder'), isShared('keywordSet')];
  const distance = weightDistance(a.keywords, b.keywords);
  return {
    summary: isShared('summary'),
    keywordOrder,
    keywordSet,
    keywordOrderWeighted: keywordOrder && isCloseInWeight(distance, rule),
    keywordSetWeighted: keywordSet && isCloseInWeight(distance, rule),
    weightDistance: distance,
  };
}

export const variantMatcher: Matcher<Pick<Analysis, 'keywords' | 'fingerprints'>, SharedVariants> = {
  name: 'variants',
  version: 1,
  methods: VARIANTS,
  fingerprint({ text, words, lang, summary }, { keywordCount }) {
    const keywords = topKeywords(text, words, lang, keywordCount);
    return { keywords, fingerprints: variantHashes(summary, keywords) };
  },
  candidates: candidatesUnder(VARIANTS),
  score({ analysis: a }, { analysis: b }, rule) {
    const shared = sharedVariants(a, b, rule);
    const duplicate = VARIANTS.some((method) => method === rule.method && shared[method]);
    return { duplicate, ...shared };
  },
};
