import { isDeepStrictEqual } from 'node:util';
import { hasNoTemplate, templateKey, templateRangesOf } from '../../core/template/ranges.js';
import { Stale, type PageRow } from '../../store/pages.js';
import type { Writer } from '../../store/store.js';
import type { Repeat } from '../../store/template.js';
import { pagesKnownByUrl } from '../identity.js';
import { TemplateLearner } from '../template/learner.js';
import { currentTemplateRanges, pageTextOf } from '../template/ranges.js';
import type { CachedText, TextCache } from '../text-cache.js';
import type { DuplicateEvents } from './duplicate-events.js';
import type { PreparedPage } from './packed-pages.js';
import { PairFinder, type FoundPairs } from './pair-finder.js';

/** A write renews the template ranges of this many pages before it answers. The rest are left to the background. */
export const RENEWALS_AT_ONCE = 1000;

/** The template and the pairs rest on these too. */
const WITH_TEXT = ['title', 'headline', 'doubtful'] as const;

/** What else of an analysis can differ while its text is the same. */
const BESIDE_TEXT = [
  'lang',
  'summary',
  'linkShare',
  'truncated',
  'canonical',
  'noindex',
  'hreflang',
  'markup',
] as const;

export type Status = 'created' | 'updated' | 'unchanged';

/** Changes a collection's pages within one transaction, and keeps its template and its pairs in step. */
export class PageWriter {
  readonly #writer: Writer;
  readonly #collection: number;
  readonly #texts: TextCache;
  readonly #finder: PairFinder;
  readonly #learner: TemplateLearner;
  readonly #events: DuplicateEvents | undefined;
  /** Sentences that became a site's template or ceased to be. An update of a page may do one and then the other. */
  readonly #switched = new Map<string, number>();
  /** Pages that were given template ranges while a sentence had switched, which may switch back. */
  readonly #markedMeanwhile: number[] = [];
  #hasSwitchedBack = false;
  #renewalsLeft = RENEWALS_AT_ONCE;

  constructor(writer: Writer, texts: TextCache, collection: number, events?: DuplicateEvents) {
    this.#events = events;
    this.#writer = writer;
    this.#collection = collection;
    this.#texts = texts;
    this.#finder = new PairFinder(writer, texts, collection);
    this.#learner = new TemplateLearner(writer, texts, collection);
  }

  /** Stores a page that a user sent, in place of what a scan stored under its present or earlier addresses. */
  async submit(page: PreparedPage): Promise<{ status: Status; page: PreparedPage }> {
    const stored = await this.#writer.page(this.#collection, page.id);
    const versions = await pagesKnownByUrl(this.#writer, this.#collection, page, stored);
    let merged = page;
    for (const { views, publishedAt, firstKey } of versions)
      merged = {
        ...merged,
        views: merged.views ?? views,
        publishedAt: merged.publishedAt ?? publishedAt,
        firstKey: Math.min(merged.firstKey ?? firstKey, firstKey),
      };
    for (const version of versions) {
      await this.#events?.storing(page.id, version);
      await this.withdraw(version);
    }
    const status = await (versions.length > 0 ? this.store(merged) : this.#storeOver(stored, merged));
    return { status: versions.length > 0 ? 'updated' : status, page: merged };
  }

  /** Deletes a page at a user's word. With its fetch record, the next scan would look for it and store it again. */
  async withdraw(page: PageRow): Promise<void> {
    await this.delete(page);
    if (page.url !== null) await this.#writer.scans.deleteFetchRecord(this.#collection, page.url);
  }

  async store(page: PreparedPage): Promise<Status> {
    return this.#storeOver(await this.#writer.page(this.#collection, page.id), page);
  }

  async #storeOver(old: PageRow | undefined, page: PreparedPage): Promise<Status> {
    const isSame = old?.digest === page.digest && old.url === page.url;
    if (isSame && WITH_TEXT.every((field) => isDeepStrictEqual(old[field], page.analysis[field])))
      return this.#refresh(old, page);
    await this.#events?.storing(page.id, old);
    if (old !== undefined) await this.delete(old);
    await this.#insert(old ? { ...page, firstKey: Math.min(page.firstKey ?? old.firstKey, old.firstKey) } : page);
    return old === undefined ? 'created' : 'updated';
  }

  async delete(page: PageRow): Promise<void> {
    const dependants = await this.#finder.dependantsOf(page);
    this.#noteSwitched(await this.#learner.removed(page, await this.#writer.deletePage(this.#collection, page)));
    for (const dependant of dependants) await this.#pairAgain(dependant);
  }

  /** Renews the outdated template ranges, and the pairs that rested on them. Gives whether some still wait. */
  async renewTemplates(): Promise<boolean> {
    if (this.#switched.size > 0) await this.#writer.outdatePagesWith(this.#collection, [...this.#switched.values()]);
    this.#switched.clear();
    const marked = this.#markedMeanwhile.splice(0);
    const meanwhile = this.#hasSwitchedBack ? await this.#writer.pageRows(marked) : [];
    const stale = await this.#writer.stalePages(this.#collection, Stale.Template, this.#renewalsLeft + 1);
    const renewed = stale.slice(0, this.#renewalsLeft);
    this.#renewalsLeft -= renewed.length;
    const unpaired = new Set<number>();
    for (const page of [...meanwhile.filter((row) => row.stale === Stale.Nothing), ...renewed])
      for (const { key } of await this.#renewTemplate(page)) unpaired.add(key);
    for (const page of await this.#writer.pageRows([...unpaired])) await this.#pairAgain(page);
    return stale.length > renewed.length;
  }

  async #insert(page: PreparedPage): Promise<void> {
    const { digest } = page;
    const text = this.#texts.known(digest) ?? { digest, ...pageTextOf(page) };
    const inserted = await this.#writer.insertPage(this.#collection, page);
    const { row, repeats } = inserted;
    // Most pages are never compared, and keeping each for a while would only burden the garbage collector.
    if (repeats.some(({ isTemplate }) => !isTemplate)) this.#texts.add(text);
    this.#noteSwitched(await this.#learner.added(row, repeats));
    row.templateRanges = templateRangesOf(row, text, await inserted.sentenceStatuses());
    if (!hasNoTemplate(row.templateRanges)) {
      row.ownShingles = await this.#countOwnShingles(row, text);
      await this.#writer.setTemplateRanges(row.key, row);
    }
    if (this.#switched.size > 0) this.#markedMeanwhile.push(row.key);
    await this.#keep(row, await this.#finder.findNew(row, text, inserted.pagesWithShingles, page.scores));
  }

  async #pairAgain(page: PageRow): Promise<void> {
    await this.#keep(page, await this.#finder.findMissing(page));
  }

  async #keep(page: PageRow, { pairs, overlapping, sampled }: FoundPairs): Promise<void> {
    if (pairs.length > 0) await this.#writer.addPairs(this.#collection, pairs);
    if (overlapping.length > 0) await this.#writer.sites.addOverlapping(this.#collection, [page.key, ...overlapping]);
    if (sampled !== page.sampled) await this.#writer.setSampled(this.#collection, page.key, sampled);
  }

  /** A page whose text, headings and URL are the same keeps its shingles and pairs. */
  async #refresh(old: PageRow, page: PreparedPage): Promise<Status> {
    const stored = await this.#writer.analysis(old.key);
    const isSame = BESIDE_TEXT.every((field) => isDeepStrictEqual(stored[field], page.analysis[field]));
    if (!isSame || old.stale === Stale.Analysis)
      await this.#writer.replaceAnalysis(this.#collection, old.key, page.analysis);
    if (old.stale === Stale.Analysis) await this.#writer.setStale(old.key, Stale.Template);
    await this.#writer.refreshPage(this.#collection, old.key, page);
    return isSame && old.views === page.views && old.publishedAt === page.publishedAt ? 'unchanged' : 'updated';
  }

  /** Gives the pages that lost pairs by it. */
  async #renewTemplate(page: PageRow): Promise<PageRow[]> {
    const text = await this.#texts.of(this.#writer, page);
    const templateRanges = await currentTemplateRanges(this.#writer, this.#collection, page, text);
    await this.#writer.setStale(page.key, Stale.Nothing);
    if (templateKey(templateRanges) === templateKey(page.templateRanges)) return [];
    const dependants = await this.#finder.dependantsOf(page);
    const ownShingles = await this.#countOwnShingles({ ...page, templateRanges }, text);
    await this.#writer.replaceTemplateRanges(this.#collection, page.key, { templateRanges, ownShingles });
    return [page, ...dependants];
  }

  async #countOwnShingles(page: PageRow, text: CachedText): Promise<number> {
    return (await this.#texts.counted(this.#writer, page, text)).counted.own.shingles.length;
  }

  #noteSwitched(repeats: Repeat[]): void {
    for (const { site, sentence } of repeats)
      if (this.#switched.delete(`${site} ${sentence}`)) this.#hasSwitchedBack = true;
      else this.#switched.set(`${site} ${sentence}`, sentence);
  }
}
