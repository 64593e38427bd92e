import type { Judgement } from '../../contract/prepublish.js';
import type { Settings } from '../../contract/settings.js';
import { blanked } from '../../core/fingerprint/ignored.js';
import type { Rule } from '../../core/match/methods.js';
import { isInherited } from '../../core/prepublish/inheritance.js';
import { messageFor, sourcesAmong } from '../../core/prepublish/message.js';
import { DECISIONS, decide, type Decision, type DraftFigures } from '../../core/prepublish/policy.js';
import { judgedWithRewrites } from '../../core/prepublish/rewrites.js';
import type { StoredCollection } from '../../store/collections.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { existingCollection } from '../collections.js';
import { addressesOf, isAnotherPost, ownVersions, withRespellings } from '../identity.js';
import type { FoundRewrite, Rewrites } from '../meaning/find-rewrites.js';
import type { CheckOptions } from '../pages.js';
import type { TextCache } from '../text-cache.js';
import { archiveOf, type Archive } from './archives.js';
import { Search, bestFirst, matchOf, type FoundMatch, type CheckedPage } from './search.js';

const MOST_SOURCES = 20;

export interface PrepublishOptions extends CheckOptions {
  also?: string[];
  idPrefixes?: string[];
  since?: string;
  /** Found beforehand, where meaning is on. */
  rewrites?: Rewrites;
  /** The collections whose pages the caller may read. */
  readable?: string[];
}

interface Scope extends PrepublishOptions {
  reader: Reader;
  texts: TextCache;
  home: StoredCollection;
}

/** Judges a draft by a collection's policy. */
export async function judge(scope: Scope, draft: CheckedPage, settings: Settings): Promise<Judgement> {
  const { reader, home, limit, also = [], idPrefixes = [], since } = scope;
  const alsoChecked: StoredCollection[] = [];
  for (const name of also) if (name !== home.name) alsoChecked.push(await existingCollection(reader, name));
  const stored = await reader.page(home.key, draft.id);
  const identity = withRespellings(draft);
  const ownPages = (await ownVersions(reader, home.key, identity, stored)).filter(
    (page) => !isAnotherPost(page, draft.id, idPrefixes),
  );
  const versions = new Map([[home, ownPages]]);
  for (const other of alsoChecked)
    versions.set(other, await ownVersions(reader, other.key, addressesOf(identity, stored), undefined));

  const search = await searchAll(scope, draft, settings, versions);
  const addresses = new Set([draft.url, stored?.url, ...(identity.previousUrls ?? [])]);
  const archives = new Map<FoundMatch, Archive | undefined>();
  for (const found of search.found) archives.set(found, await archiveOf(reader, found, { url: draft.url, addresses }));
  const others = search.found.filter((found) => archives.get(found) !== 'own');
  const inherited = await inheritedAmong(scope, others, ownPages.at(0), draft, settings, versions);
  const fresh = others.filter((found) => !inherited.has(found));
  const isLater = ({ page }: { page: PageRow }): boolean => since !== undefined && (page.publishedAt ?? '') > since;
  const standingBy = (found: FoundMatch[]): DraftFigures => ({
    ...search.figures(found),
    words: draft.analysis.words,
    template: search.templateShare(),
  });
  // A later page is the copy, and an archive may show a post that is gone. Neither is a reason to refuse.
  const firm = fresh.filter((found) => !isLater(found) && archives.get(found) === undefined);
  const strict = decide(standingBy(firm), settings);
  const mild = decide(standingBy(fresh), { ...settings, warnOnly: true });
  const [decision, grounds] = isStricter(mild, strict) ? [mild, fresh] : [strict, firm.length > 0 ? firm : fresh];
  const names = new Map([home, ...alsoChecked].map(({ key, name }) => [key, name]));
  const named = (found: FoundMatch): Judgement['matches'][number] => ({
    collection: names.get(found.collection) ?? home.name,
    ...matchOf(found),
  });
  const sources = sourcesAmong((grounds.length > 0 ? grounds : others).map(named));
  const isEdit = fresh.length === 0 && inherited.size > 0;
  const isFirst = grounds.length > 0 && grounds.every(isLater);
  const byWords = {
    decision,
    message: messageFor({ ...standingBy(grounds), sources, url: draft.url, isEdit, isFirst }),
    sources,
  };
  // A post that was out first is not the rewrite, and its own archive shows it as it was.
  const own = ownPages.at(0) && { ...ownPages[0], publishedAt: ownPages[0].publishedAt ?? draft.publishedAt };
  const liveText = own !== undefined && scope.rewrites?.found?.length ? blanked(await reader.analysis(own.key)) : '';
  // Its date does not cover text that an edit brings in.
  const wasLive = ({ passages }: FoundRewrite): boolean =>
    passages.filter(({ excerpt }) => liveText.includes(excerpt)).length >= passages.length / 2;
  const isItsOwn = (one: FoundRewrite): boolean =>
    (own !== undefined && wasLive(one) && isInherited(own, one.page, { before: 0, now: 0 })) ||
    search.found.some((found) => found.page.key === one.page.key && archives.get(found) === 'own');
  const reworded = scope.rewrites?.found?.filter((one) => !isItsOwn(one));
  const rewrites = reworded?.map((one) => ({ ...one.page, ...one, isLater: isLater(one) }));
  const figures = { ...standingBy(grounds), ownWords: search.ownWords, url: draft.url };
  const judged = scope.rewrites === undefined ? byWords : judgedWithRewrites(byWords, rewrites, figures, settings);
  return {
    ...judged,
    sources: judged.sources.slice(0, MOST_SOURCES),
    ...search.check(),
    matches: search.found.toSorted(bestFirst).slice(0, limit).map(named),
  };
}

const isStricter = (a: Decision, b: Decision): boolean => DECISIONS.indexOf(a) > DECISIONS.indexOf(b);

async function searchAll(
  { reader, texts, limit }: Scope,
  subject: CheckedPage,
  rule: Rule,
  versions: Map<StoredCollection, PageRow[]>,
): Promise<Search> {
  const places = [...versions].map(([{ key }, ownPages]) => ({ collection: key, ownPages }));
  return Search.run(reader, texts, places, subject, rule, limit);
}

/** The matches that the published version has too, with pages that may have copied it. They do not hold up an edit. */
async function inheritedAmong(
  scope: Scope,
  found: FoundMatch[],
  published: PageRow | undefined,
  draft: CheckedPage,
  rule: Rule,
  versions: Map<StoredCollection, PageRow[]>,
): Promise<Set<FoundMatch>> {
  if (published === undefined || found.length === 0) return new Set();
  const live = { ...published, analysis: await scope.reader.analysis(published.key) };
  const { found: foundBefore } = await searchAll(scope, live, rule, versions);
  const before = new Map(foundBefore.map((old) => [old.page.key, sharedWords(old)]));
  const publishedAt = published.publishedAt ?? draft.publishedAt;
  const own = { ...published, publishedAt, words: draft.analysis.words };
  return new Set(
    found.filter((one) => isInherited(own, one.page, { before: before.get(one.page.key), now: sharedWords(one) })),
  );
}

const sharedWords = ({ matched }: FoundMatch): number => matched.reduce((sum, { start, end }) => sum + end - start, 0);
