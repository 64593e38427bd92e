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
