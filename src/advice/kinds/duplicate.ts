import { nameOf } from '../../catalog/choices.js';
import type { RankedCluster } from '../../catalog/ranked-cluster.js';
import { MOST_LISTED, type Cause } from '../../contract/findings.js';
import { pointsAway } from '../../match/resolution.js';
import { looksLikeList } from '../../match/site.js';
import type { PageRow } from '../../store/store.js';
import { appendTo } from '../../text/lists.js';
import { mostImportantFirst, type Audit } from '../audit.js';
import { isHomePage } from '../cause.js';
import { CLOSE_TEXT, isDowngrade, isEdition } from '../cure.js';
import type { FindingDraft } from '../draft.js';
import { areOtherPagesOfList } from '../numbered.js';
import { prescriptionsFor, type Prescription } from '../prescriptions.js';
import { isPersonalPage } from '../service-pages.js';
import { named } from '../wording.js';
import { stitchedByPage } from './stitched.js';

const DIAGNOSES: Partial<Record<Cause, string>> = {
  parameters: 'The same page is served with other parameters.',
  slash: 'The same page is served at addresses that differ in a slash or an index file.',
  case: 'The same page is served at addresses that differ in upper and lower case.',
  scheme: 'The same page is served over both http and https.',
  host: 'The same page is served on another host.',
  print: 'A print view competes with its page.',
  copy: 'The text is at more than one address.',
};

/** One finding for each page to keep, cause and cure. */
export async function duplicates(audit: Audit): Promise<FindingDraft[]> {
  const drafts: FindingDraft[] = [];
  for (const cluster of audit.clusters) {
    const groups = new Map<string, Prescription[]>();
    for (const one of await adviceFor(audit, cluster))
      appendTo(groups, `${one.cause} ${one.cure} ${nameOf(one.kept)}`, one);
    for (const [key, group] of groups) drafts.push({ key, ...described(audit, cluster, group) });
  }
  return drafts;
}

/** It is for a stitched page to change, even if it has more visitors than its sources. */
export async function adviceFor(audit: Audit, cluster: RankedCluster): Promise<Prescription[]> {
  const [prescriptions, stitched] = [await prescriptionsFor(audit, cluster), await stitchedByPage(audit)];
  return prescriptions.filter(
    ({ page, kept, cure }) => cure !== 'rewrite' || !stitched.get(kept)?.pages.includes(page),
  );
}

function described(audit: Audit, cluster: RankedCluster, group: Prescription[]): Omit<FindingDraft, 'key'> {
  const { kept, cause, cure } = group[0];
  const similarities = new Map(group.map(({ page, similarity }) => [page, similarity]));
  const pages = mostImportantFirst(audit, [...similarities.keys()]);
  return {
    pages: [kept, ...pages],
    advice: [diagnosisOf(group), ...preconditionsOf(kept), instructionFor(group[0], pages)].join(' '),
    cause,
    cure,
    cluster: cluster.id,
    duplicates: pages
      .slice(0, MOST_LISTED - 1)
      .map((page) => ({ url: nameOf(page), similarity: similarities.get(page) ?? 0 })),
  };
}

function diagnosisOf(group: Prescription[]): string {
  const { cause } = group[0];
  const isPartial = cause === 'copy' && group.some(({ similarity }) => similarity < CLOSE_TEXT);
  return isPartial ? 'These pages share much of their text.' : (DIAGNOSES[cause] ?? '');
}

/** Only a pin makes such a page the one to keep. */
function preconditionsOf(kept: PageRow): string[] {
  const steps = kept.noindex ? ['remove its noindex'] : [];
  if (pointsAway(kept)) steps.push('make its canonical name itself');
  return steps.length === 0 ? [] : [`The pinned page cannot be found as it is: first ${steps.join(' and ')}.`];
}

const isHome = ({ url }: PageRow): boolean => url !== null && isHomePage(url);

function listInstruction(lists: PageRow[], target: string): string {
  const orHide = lists.some(isHome) ? '' : ', or mark such lists noindex';
  return `A list repeats ${target}. Give ${named(lists)} short excerpts and an introduction that no other page has${orHide}.`;
}

function instructionFor({ kept, cause, cure }: Prescription, pages: PageRow[]): string {
  const [them, target] = [named(pages), nameOf(kept)];
  if (cure === 'redirect') return `Redirect ${them} to ${target} with a 301, and link only to that.`;
  if (pages.every(({ url }) => areOtherPagesOfList(url, kept.url)))
    return `These are pages of one list. Make ${them} show other items than ${target}, with any introduction on the first page only, and answer 404 past the last.`;
  if (cause === 'copy' && pages.every(({ url }) => isPersonalPage(url)))
    return `Visitors who have not signed in see the same at ${them} as at ${target}. Do not redirect: mark such pages noindex.`;
  if (cause === 'copy' && pages.every(({ url }) => url !== null && looksLikeList(url)) && cure === 'rewrite')
    return listInstruction(pages, target);
  if (cure === 'rewrite') return `Rewrite ${them} to say something that ${target} does not, or merge them into one.`;
  const instruction = `Give ${them} a canonical link to ${target}`;
  if (pages.some(({ url }) => isDowngrade(url, kept.url)))
    return `${instruction}; or better, pin the https page and redirect to that.`;
  if (cause === 'copy' && pages.some((page) => isEdition(page, kept)))
    return `${instruction}. If they are releases, first pin the current one. For another language or country, translate the text or link the versions with hreflang instead.`;
  return `${instruction}, so that visitors keep both and search engines count one.`;
}
