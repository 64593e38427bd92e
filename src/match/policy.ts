import type { Shares } from './similarity.js';
import type { Verdict } from './verdict.js';

export const DECISIONS = ['allow', 'warn', 'block'] as const;
export type Decision = (typeof DECISIONS)[number];

export interface Policy {
  onDuplicate: Decision;
  minOriginality: number;
  onLowOriginality: Decision;
  onOther: Decision;
  warnOnly: boolean;
}

export interface Standing {
  verdict: Verdict;
  originality: number;
}

const strictest = (decisions: Decision[]): Decision =>
  DECISIONS[Math.max(...decisions.map((decision) => DECISIONS.indexOf(decision)))];

/** A duplicate is never treated more mildly than a draft that is merely unoriginal. */
export function decide({ verdict, originality }: Standing, policy: Policy): Decision {
  const applying = [
    ...(verdict === 'duplicate' ? [policy.onDuplicate] : []),
    ...(verdict !== 'thin' && originality < policy.minOriginality ? [policy.onLowOriginality] : []),
  ];
  const decision = applying.length === 0 ? policy.onOther : strictest(applying);
  return policy.warnOnly && decision === 'block' ? 'warn' : decision;
}

/** Keys rise in the order of storing. */
interface Dated {
  key: number;
  publishedAt: string | null;
}

/** An edit may share this much more with a page than the published version does, as by cutting its own text. */
const GROWTH = 0.1;

/** A page without a date came from a scan, and may be the post's own print version or its place in an archive. */
function cameFirst(other: Dated, own: Dated): boolean {
  if (other.publishedAt === own.publishedAt) return other.key < own.key;
  return other.publishedAt !== null && (own.publishedAt === null || other.publishedAt < own.publishedAt);
}

/** Whether a draft's match with `other` is one that its published version has already, and is not the post's fault. */
export const isInherited = (own: Dated, other: Dated, before: Shares | undefined, now: Shares): boolean =>
  before !== undefined &&
  !cameFirst(other, own) &&
  Math.max(now.coverage - before.coverage, now.matchCoverage - before.matchCoverage) <= GROWTH;
