// Which findings of two scans are the same. An id alone cannot tell: it changes when traffic makes another page the one
// to keep, or when a third page turns single faults into one of the whole site.
import type { Finding } from '../../contract/findings.js';
import { appendTo } from '../../util/lists.js';

/** What of a finding tells it from others. */
export type Identified = Pick<Finding, 'kind' | 'cause' | 'conflict' | 'rule' | 'urls'> & {
  pairs?: { url: string; of: string }[];
};

/** A copy that is called a mirror once it has two neighbours is not fixed, so these kinds are one fault. */
const COPIES: Finding['kind'][] = ['duplicate', 'mirror', 'pattern'];

export const faultNameOf = ({ kind, cause, conflict, rule }: Identified): string =>
  COPIES.includes(kind) ? 'copy' : `${kind} ${conflict ?? cause ?? rule ?? ''}`;

/** For each page to fix, the keys by which its fault is known. A pair's holds whichever page is the one to keep. */
export function faultKeysOf(finding: Identified): string[][] {
  const { kind, urls, pairs } = finding;
  const name = faultNameOf(finding);
  const keyOf = (...pages: string[]): string => `${name}\n${pages.sort().join('\n')}`;
  if (pairs !== undefined) return pairs.map(({ url, of }) => [keyOf(url), keyOf(url, of)]);
  if (kind === 'competing') return [[keyOf(...urls)]];
  return (kind === 'stitched' ? urls.slice(0, 1) : urls).map((url) => [keyOf(url)]);
}

/** Every URL on which a finding rests. */
export const urlsBehind = ({ urls, pairs = [] }: Identified): string[] => [
  ...urls,
  ...pairs.flatMap(({ url, of }) => [url, of]),
];

/** Findings, to look up those of another scan in. */
export class FindingIndex {
  readonly #byKey = new Map<string, Finding[]>();

  constructor(findings: Finding[] = []) {
    for (const finding of findings) this.add(finding);
  }

  add(finding: Finding): void {
    for (const key of keysOf(finding)) appendTo(this.#byKey, key, finding);
  }

  /** Those with its id, or with the same fault on one of its pages. */
  matches(finding: Finding): Finding[] {
    return [...new Set(keysOf(finding).flatMap((key) => this.#byKey.get(key) ?? []))];
  }

  has(finding: Finding): boolean {
    return keysOf(finding).some((key) => this.#byKey.has(key));
  }

  /** How many of its pages had no such fault here. */
  countNewPages(finding: Finding): number {
    return faultKeysOf(finding).filter((keys) => !keys.some((key) => this.#byKey.has(key))).length;
  }
}

const keysOf = (finding: Finding): string[] => [finding.id, ...faultKeysOf(finding).flat()];
