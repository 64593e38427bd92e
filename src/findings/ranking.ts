import { nameOf } from '../catalog/clusters/choices.js';
import { descending } from '../catalog/paging.js';
import { MOST_LISTED, type Finding, type FindingKind } from '../contract/findings.js';
import { md5 } from '../core/fingerprint/md5.js';
import { type Audit } from './audit.js';
import type { FindingDraft } from './draft.js';

/** How much of a page's importance each kind puts at risk. They are a judgement, not a measurement. */
export const GRAVITY: Record<FindingKind, number> = {
  duplicate: 1,
  mirror: 1,
  'canonical-conflict': 1,
  placeholder: 1,
  pattern: 0.7,
  stitched: 0.7,
  competing: 0.5,
  hreflang: 0.5,
  'soft-404': 0.5,
  'over-2mb': 0.5,
  'over-15mb': 0.5,
  'blocked-resource': 0.4,
  'crawl-waste': 0.3,
  orphan: 0.3,
  thin: 0.2,
  'duplicate-title': 0.1,
  'duplicate-description': 0.05,
};

const IMPACT_UNITS = 1e6;

export function findingOf(audit: Audit, kind: FindingKind, draft: FindingDraft): Finding {
  const { key, pages, advice, affected = pages, importance, ...evidence } = draft;
  const sum = { views: 0, linkRank: 0, importance: 0 };
  for (const page of affected) {
    const stats = audit.statsOf(page);
    sum.views += stats.views;
    sum.linkRank += stats.linkRank;
    sum.importance += stats.importance;
  }
  const impact = GRAVITY[kind] * (importance ?? sum.importance);
  return {
    id: md5(`${kind} ${key}`).slice(0, 16),
    kind,
    urls: pages.slice(0, MOST_LISTED).map(nameOf),
    omittedUrls: Math.max(0, pages.length - MOST_LISTED),
    advice,
    stake: Math.round(impact * IMPACT_UNITS) / IMPACT_UNITS,
    views: sum.views,
    linkRank: sum.linkRank,
    ...evidence,
  };
}

/** A key that sorts the highest stake first. */
export const rankOf = ({ stake: impact, views, id }: Finding): string =>
  `${descending(impact * IMPACT_UNITS)} ${descending(views)} ${id}`;
