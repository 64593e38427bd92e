import { appendTo } from '../../util/lists.js';
import { byCodePoint } from '../../util/strings.js';
import { weightDistance, type Keyword } from '../fingerprint/keywords.js';
import { hasEnoughSegments, isCloseInWeight, overlapOf, type Rule } from '../match/methods.js';
import { Components } from './components.js';

/** A page gives up on a group after failing to match this many of its members. */
const MOST_FAILURES = 256;

/** A page that has a signature in common with another. */
export interface SignedPage {
  page: number;
  id: string;
  url: string | null;
  keywords: Keyword[];
  /** How many distinct segments it has, shared or not. */
  segmentCount: number;
}

/** The pages that hold one signature. */
type Group = SignedPage[];

export interface Clustering {
  groups: number[][];
  /** How many pages were compared with only a sample of their candidates. */
  sampledPages: number;
}

/** The clusters of any method but `passages`, from the groups of pages that share a signature of its kind. */
export function signatureClusters(groups: Group[], rule: Rule): Clustering {
  const { searched, matches } =
    rule.method === 'segments' ? segmentSearch(groups, rule) : { searched: groups, matches: variantTest(rule) };
  const isDuplicate = (a: SignedPage, b: SignedPage): boolean => (a.url === null || a.url !== b.url) && matches(a, b);
  const components = new Components();
  const sampled = new Set(searched.flatMap((group) => connect(group, isDuplicate, components)));
  return { groups: components.groups(), sampledPages: sampled.size };
}

type Test = (a: SignedPage, b: SignedPage) => boolean;

function variantTest(rule: Rule): Test {
  const isWeighted = rule.method === 'keywordOrderWeighted' || rule.method === 'keywordSetWeighted';
  return (a, b) => !isWeighted || isCloseInWeight(weightDistance(a.keywords, b.keywords), rule);
}

/**
 * Pages that share M segments share one that is not among either's M − 1 commonest, so those are not searched
 * (prefix filtering). A page with fewer than M segments must match in full, so its rarest segment is searched in full.
 */
function segmentSearch(groups: Group[], rule: Rule): { searched: Group[]; matches: Test } {
  const groupsOf = new Map<SignedPage, Group[]>();
  for (const group of groups.toSorted((a, b) => a.length - b.length))
    for (const signed of group) appendTo(groupsOf, signed, group);
  const filtered = new Map<Group, SignedPage[]>();
  const inFull = new Set<Group>();
  const segmentsOf = new Map<SignedPage, Set<Group>>();
  for (const [signed, rarestFirst] of groupsOf) {
    segmentsOf.set(signed, new Set(rarestFirst));
    if (signed.segmentCount < rule.minSegments && rarestFirst.length === signed.segmentCount)
      inFull.add(rarestFirst[0]);
    for (const group of rarestFirst.slice(0, Math.max(0, rarestFirst.length - rule.minSegments + 1)))
      appendTo(filtered, group, signed);
  }
  const matches: Test = (a, b) => {
    const { shared } = overlapOf(segmentsOf.get(a) ?? new Set(), segmentsOf.get(b) ?? new Set());
    return hasEnoughSegments({ shared, total: Math.min(a.segmentCount, b.segmentCount) }, rule);
  };
  return { searched: [...filtered.values(), ...inFull], matches };
}

/**
 * Joins the duplicates of one group, and returns the members that gave up. One match joins a page to a whole
 * component, so a group of near-identical pages costs one test a page.
 */
function connect(group: Group, isDuplicate: Test, components: Components): SignedPage[] {
  const parts: SignedPage[][] = [];
  const gaveUp: SignedPage[] = [];
  for (const signed of group.toSorted((a, b) => a.segmentCount - b.segmentCount || byCodePoint(a.id, b.id))) {
    let failures = 0;
    const givesUpOrMatches = (other: SignedPage): boolean =>
      isDuplicate(signed, other) || (failures += 1) >= MOST_FAILURES;
    let own = [signed];
    for (let index = parts.length - 1; index >= 0 && failures < MOST_FAILURES; index -= 1) {
      const part = parts[index];
      const isJoined = components.rootOf(part[0].page) === components.rootOf(signed.page);
      if (!isJoined && !(part.some(givesUpOrMatches) && failures < MOST_FAILURES)) continue;
      components.join(part[0].page, signed.page);
      parts.splice(index, 1);
      const [smaller, larger] = part.length < own.length ? [part, own] : [own, part];
      for (const member of smaller) larger.push(member);
      own = larger;
    }
    if (failures >= MOST_FAILURES) gaveUp.push(signed);
    parts.push(own);
  }
  return gaveUp;
}
