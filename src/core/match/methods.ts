import type { SignatureKind } from '../fingerprint/signatures.js';

export const VARIANTS = [
  'summary',
  'keywordOrder',
  'keywordSet',
  'keywordOrderWeighted',
  'keywordSetWeighted',
] as const;

export const METHODS = ['passages', 'segments', ...VARIANTS] as const;

export type Method = (typeof METHODS)[number];

export type SignatureMethod = Exclude<Method, 'passages'>;

/** What makes two pages duplicates. */
export interface Rule {
  method: Method;
  threshold: number;
  minSegments: number;
  maxWeightDistance: number;
}

const LIMIT_OF_METHOD: Partial<Record<Method, keyof Rule>> = {
  passages: 'threshold',
  segments: 'minSegments',
  keywordOrderWeighted: 'maxWeightDistance',
  keywordSetWeighted: 'maxWeightDistance',
};

/** Whether a setting is the limit of some other method. */
export const isUnusedBy = (method: Method, setting: string): boolean =>
  setting !== LIMIT_OF_METHOD[method] && Object.values<string>(LIMIT_OF_METHOD).includes(setting);

/** Duplicates by each method share at least one signature of this kind, so its index finds them. */
export const INDEX_OF_METHOD: Record<SignatureMethod, SignatureKind> = {
  segments: 'segment',
  summary: 'summary',
  keywordOrder: 'keywordOrder',
  keywordSet: 'keywordSet',
  keywordOrderWeighted: 'keywordOrder',
  keywordSetWeighted: 'keywordSet',
};

export interface SharedSegments {
  shared: number;
  /** The distinct segments of the page that has fewer: the most that the two could share. */
  total: number;
}

export function overlapOf<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): SharedSegments {
  let shared = 0;
  for (const signature of a) if (b.has(signature)) shared += 1;
  return { shared, total: Math.min(a.size, b.size) };
}

export const isCloseInWeight = (distance: number, rule: Rule): boolean => distance < rule.maxWeightDistance;

/** The M-of-N rule: `minSegments` segments, or all of them if a page has fewer. */
export const hasEnoughSegments = ({ shared, total }: SharedSegments, rule: Rule): boolean =>
  shared > 0 && shared >= Math.min(rule.minSegments, total);
