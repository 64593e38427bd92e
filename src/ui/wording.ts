// The API's codes in the words of an editor.
import type { RuleQuery } from '../client/inputs.js';
import type { Cluster, Comparison } from '../contract/answers.js';
import type { Cause, Conflict, Cure, Finding, FindingKind } from '../contract/findings.js';
import type { Tier } from '../contract/watch.js';
import type { BlockReason } from '../core/extract/blocks/reasons.js';
import type { Method } from '../core/match/methods.js';
import { counted, percent } from '../util/figures.js';

export const METHOD_NAMES: Record<Method, string> = {
  passages: 'Shared passages',
  segments: 'Equal segments',
  summary: 'Same summary',
  keywordOrder: 'Same keywords, in order',
  keywordSet: 'Same keywords, in any order',
  keywordOrderWeighted: 'Same keywords and weights, in order',
  keywordSetWeighted: 'Same keywords and weights, in any order',
};

/** Completes "Two pages are duplicates if". */
export function ruleInWords({ method, threshold, minSegments, maxWeightDistance }: Required<RuleQuery>): string {
  const closeWeights = `and the distance of their weights is below ${maxWeightDistance}`;
  return {
    passages: `${percent(threshold)} or more of their words are in shared passages`,
    segments: `they share ${counted(minSegments, 'segment')}, or all of the shorter page's`,
    summary: 'their summaries are the same',
    keywordOrder: 'they have the same keywords in the same order',
    keywordSet: 'they have the same keywords',
    keywordOrderWeighted: `they have the same keywords in the same order, ${closeWeights}`,
    keywordSetWeighted: `they have the same keywords, ${closeWeights}`,
  }[method];
}

export const RELATION_SENTENCES: Record<Comparison['relation'], string> = {
  exact: 'The words are the same.',
  near: 'They are nearly the same text.',
  contains: 'A has nearly all of B, and more.',
  within: 'B has nearly all of A, and more.',
  passages: 'They share some passages.',
  none: 'They share no passage.',
};

export const KIND_NAMES: Record<FindingKind, string> = {
  duplicate: 'Duplicate',
  mirror: 'Mirror',
  pattern: 'Same wording, different subjects',
  hreflang: 'hreflang error',
  'soft-404': 'Soft 404',
  placeholder: 'Placeholder',
  'over-2mb': 'Over 2 MB',
  stitched: 'Stitched together',
  competing: 'Competing pages',
  'canonical-conflict': 'Canonical conflict',
  'duplicate-title': 'Duplicate title',
  'duplicate-description': 'Duplicate description',
  thin: 'Thin page',
  orphan: 'Orphan',
  'over-15mb': 'Over 15 MB',
  'blocked-resource': 'Blocked resource',
  'crawl-waste': 'Crawl waste',
};

const CAUSES: Record<Cause, string> = {
  parameters: 'parameters',
  slash: 'trailing slash or index file',
  case: 'letter case',
  scheme: 'http and https',
  host: 'another host',
  print: 'print view',
  download: 'PDF of a page',
  copy: 'copied text',
  variant: 'product variants',
  folder: 'another folder',
  syndication: 'copy on another site',
  list: 'a list repeats a page',
  pagination: 'pages of a list',
  staging: 'staging site',
  backup: 'backup copy',
  untranslated: 'untranslated edition',
  release: 'another release',
  missing: 'missing links',
  'return-link': 'no return link',
  code: 'invalid code',
  canonical: 'canonical leads elsewhere',
  body: 'outside the head',
  translation: 'translations without it',
  login: 'login wall',
  challenge: 'bot challenge',
  maintenance: 'maintenance page',
  shell: 'empty until a script runs',
};

const CONFLICTS: Record<Conflict, string> = {
  script: 'changed by a script',
  several: 'several canonicals',
  loop: 'a loop',
  chain: 'a chain',
  gone: 'the target is gone',
  redirects: 'the target redirects',
  noindex: 'the target is noindex',
  unrelated: 'the target has another text',
  unlisted: 'the target is not listed',
  disagreement: 'duplicates disagree',
  pagination: 'another page of a list',
  body: 'outside the head',
  sister: 'names another subject',
  kept: 'the page to keep names another',
};

export function findingHeadingOf({ kind, cause, conflict }: Finding): string {
  const detail = (conflict && CONFLICTS[conflict]) ?? (cause && CAUSES[cause]);
  return detail === undefined ? KIND_NAMES[kind] : `${KIND_NAMES[kind]}: ${detail}`;
}

type Resolution = [name: string, meaning: string];

/** The reasons why a cluster needs no work, though no page of it has yielded to another. */
const UNTAGGED: Partial<Record<Cluster['resolvedBy'][number], Resolution>> = {
  accepted: ['accepted as intended', 'These pages are meant to be alike. A new copy opens the cluster again.'],
  acceptedFolder: ['in an accepted folder', 'The copies are in a host or folder that the settings accept.'],
  subjects: ['different subjects', 'Pages on different subjects share their wording. Keep each as it is.'],
  pagination: ['pages of one list', 'The pages of a numbered list are alike by nature. Keep each as it is.'],
  placeholder: [
    'placeholders',
    'Login walls, not-found pages and their like are no one’s duplicates. The findings say what to do with them.',
  ],
};

export function resolutionsOf({ resolvedBy }: Cluster): Resolution[] {
  const tags = resolvedBy.filter((resolver) => UNTAGGED[resolver] === undefined).join(' and ');
  const others = resolvedBy.map((resolver) => UNTAGGED[resolver]).filter((one) => one !== undefined);
  if (tags === '' && others.length > 0) return others;
  const told = 'Search engines are already told which of these pages to show.';
  return [[tags === '' ? 'resolved' : `resolved by ${tags}`, told], ...others];
}

/** Whether its pages are known to stand each for itself, so that none is the one to keep. */
export const hasSeparatePages = ({ resolvedBy }: Cluster): boolean =>
  resolvedBy.some((resolver) => ['subjects', 'pagination', 'placeholder'].includes(resolver));

export const FIXES: Record<Cure, string> = {
  redirect: 'Redirect',
  canonical: 'Set a canonical',
  noindex: 'Keep out of search',
  rewrite: 'Rewrite',
};

export const REASONS: Record<BlockReason, string> = {
  content: 'main text',
  included: 'by your selector',
  excluded: 'by your selector',
  notIncluded: 'outside your selectors',
  navigation: 'navigation',
  links: 'mostly links',
  notice: 'a notice',
  comments: 'comments',
  hidden: 'hidden',
  boilerplate: 'boilerplate',
  outsideContent: 'outside the main text',
};

export const TIER_NAMES: Record<Tier, string> = {
  hourly: 'Hourly',
  fourHourly: 'Every four hours',
  twiceDaily: 'Twice a day',
  daily: 'Daily',
  twiceWeekly: 'Twice a week',
  weekly: 'Weekly',
  fortnightly: 'Every two weeks',
  monthly: 'Monthly',
};

/** What a view says after a form, by the `done` of its address. No text of a link's own is ever shown. */
export const SERVERS = ['nginx', 'Apache', 'Netlify', 'Cloudflare', 'WordPress'];

export const DONE = {
  pinned: 'The page is pinned as the one to keep.',
  unpinned: 'The pin is gone, and the primary is chosen as usual.',
  accepted: 'The cluster is accepted as intended, and has left the findings.',
  reopened: 'The cluster is no longer accepted.',
  preferred: 'The host or folder is now the one to keep. You can take that back in the settings.',
  acceptedFolders: 'The copies are accepted as intended. You can take that back in the settings.',
  saved: 'The settings are saved.',
  sample: 'The sample site is loaded. Open a finding, and compare its pages.',
  deleted: 'The collection is deleted.',
  removed: 'The page is deleted from the collection.',
  watching: 'The watch is set.',
  unwatched: 'The watch has ended. The pages stay.',
  cleared: 'The imported traffic is forgotten.',
  ruled: 'The template is changed.',
  chosen: 'Your choice is saved.',
  withdrawn: 'The choice is taken back.',
  revoked: 'The key is revoked.',
  signedOut: 'You are signed out.',
};

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Rounded to the nearest, for parts of a whole. A part that is there never shows as nothing, nor as everything. */
export function portion(part: number, whole: number): string {
  if (part === 0 || part === whole) return part === 0 ? '0%' : '100%';
  const rounded = Math.round((100 * part) / whole);
  return rounded === 0 ? '<1%' : rounded === 100 ? '>99%' : `${rounded}%`;
}

/** The parts of one whole. The largest takes what rounding leaves over, so that they add up to 100%. */
export function portions(parts: number[]): string[] {
  const whole = parts.reduce((sum, part) => sum + part, 0);
  const over = parts.reduce((sum, part) => sum + Math.round((100 * part) / whole), -100);
  const largest = parts.indexOf(Math.max(...parts));
  return parts.map((part, i) =>
    i === largest && whole > 0 && over !== 0 ? `${Math.round((100 * part) / whole) - over}%` : portion(part, whole),
  );
}

export const shareInWords = (share: number): string => (share > 0 && share < 0.01 ? '<1%' : percent(share));

export function durationInWords(from: string, to: string): string {
  const seconds = Math.max(1, Math.round((Date.parse(to) - Date.parse(from)) / 1000));
  if (seconds < 120) return counted(seconds, 'second');
  return seconds < 7200 ? counted(Math.round(seconds / 60), 'minute') : counted(Math.round(seconds / 3600), 'hour');
}

export const LINK_RANK =
  'Link rank is the share of time that a visitor would spend on a page, by following the site’s links at random.';

/** A link rank as a share of the site's. */
export const rankInWords = (linkRank: number): string =>
  `${(linkRank * 100).toLocaleString('en', { maximumSignificantDigits: 2 })}%`;

const LANGUAGES = new Intl.DisplayNames('en', { type: 'language' });

export const languageName = (lang: string): string => (lang === 'und' ? 'Unknown' : (LANGUAGES.of(lang) ?? lang));
