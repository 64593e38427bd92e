import type { Verdict } from '../match/verdict.js';

export const DECISIONS = ['allow', 'warn', 'block'] as const;
export type Decision = (typeof DECISIONS)[number];

export interface Policy {
  onDuplicate: Decision;
  minOriginality: number;
  onLowOriginality: Decision;
  onRewrite: Decision;
  onOther: Decision;
  warnOnly: boolean;
}

export interface DraftFigures {
  verdict: Verdict;
  originality: number;
  words: number;
  /** How much of it is its site's template. With `nearlyAll`, too little else is left to judge it by. */
  template: 'none' | 'some' | 'most' | 'nearlyAll';
}

/** A shorter post is a placeholder or a line above a video, which is rightly the same on many pages. */
export const FEWEST_WORDS_TO_BLOCK = 15;

export const strictest = (decisions: Decision[]): Decision =>
  DECISIONS[Math.max(...decisions.map((decision) => DECISIONS.indexOf(decision)))];

/** A duplicate is never treated more mildly than a draft that is merely unoriginal. */
export function decide({ verdict, originality, words, template }: DraftFigures, policy: Policy): Decision {
  const isUnoriginal = (verdict !== 'thin' && originality < policy.minOriginality) || template === 'nearlyAll';
  const applying = [
    ...(verdict === 'duplicate' ? [policy.onDuplicate] : []),
    ...(isUnoriginal ? [policy.onLowOriginality] : []),
  ];
  const decision = applying.length === 0 ? policy.onOther : strictest(applying);
  const mayBlock = !policy.warnOnly && (words >= FEWEST_WORDS_TO_BLOCK || policy.onOther === 'block');
  return decision === 'block' && !mayBlock ? 'warn' : decision;
}
