import type { Editor } from '../../catalog/editor.js';
import { underSettings, type Incoming } from '../../catalog/intake.js';
import { isRead, type Outcome } from '../../contract/scan.js';
import type { Settings } from '../../contract/settings.js';
import { ENOUGH_WORDS } from '../../match/verdict.js';
import type { ScanUrl } from '../../store/scans.js';
import type { PageRow } from '../../store/store.js';
import { originOf } from '../../text/url.js';
import { basisOf, behind, ownPageAt } from './answer.js';
import type { Job } from './job.js';
import type { Ledger } from './ledger.js';
import { absorb, changeOf } from './trifles.js';
import type { Visit } from './visitor.js';

/** A temporary redirect may lead to a maintenance page or a login. After this long, it is no passing failure. */
const LONGEST_ABSENCE_MS = 7 * 24 * 3600_000;

/** Nobody looks on while a watch runs, and a bad deployment answers 404 to everything. */
const LONGEST_MISHAP_MS = 6 * 3600_000;

interface Result {
  outcome: Outcome;
  detail: string | null;
}

/** Writes what visits found, within one transaction: pages, their fetch records, and the URLs' outcomes. */
export class Recorder {
  readonly #job: Job;
  readonly #ledger: Ledger;
  readonly #editor: Editor;
  readonly #settings: Settings;

  constructor(job: Job, ledger: Ledger, editor: Editor, settings: Settings) {
    this.#job = job;
    this.#ledger = ledger;
    this.#editor = editor;
    this.#settings = settings;
  }

  /** Gives whether the trail's last URL was settled by this visit, and not by an earlier one. */
  async record(visit: Visit): Promise<boolean> {
    const { row, trail, answer } = visit;
    const url = trail[trail.length - 1];
    const isPage = answer.kind !== 'other';
    if (isPage && url !== row.url)
      await this.#ledger.add([{ url, via: 'redirect', depth: row.depth, foundIn: row.url }]);
    const last = await this.#ledger.row(url);
    const isOpen = last?.outcome === 'pending' || (isPage && last?.outcome === 'skipped');
    // That a redirect was not followed to a URL says nothing of the URL itself.
    const settles = isOpen && (isPage || url === row.url || answer.outcome !== 'skipped');
    const result = settles ? await this.#settle(last, answer) : isPage ? last : answer;
    const own = url === row.url ? undefined : await this.#ledger.row(row.url);
    if (own?.outcome === 'pending' && result !== undefined) await this.#settleRedirect(own, visit, result);
    return settles;
  }

  async #settle(row: ScanUrl, answer: Visit['answer']): Promise<Result> {
    const result = await this.#apply(row, answer);
    if (isRead(result.outcome)) await this.#tally(row.url);
    await this.#noteAddress(row, result.outcome, null);
    const isUnlisted = row.via === 'earlierScan' && isRead(result.outcome);
    await this.#ledger.settle(
      row,
      result.outcome,
      isUnlisted ? 'is no longer listed, but still answers' : result.detail,
    );
    return result;
  }

  async #noteAddress({ url, via }: ScanUrl, outcome: Outcome, redirectsTo: string | null): Promise<void> {
    const { collection, plan, isRound } = this.#job;
    const { sites } = this.#ledger.writer;
    // Whether a text is new is the scan's news, and no change in what is known of the site.
    await sites.setOutcome(collection, url, outcome === 'unchanged' ? 'stored' : outcome, redirectsTo);
    // A round reads no sitemap, and so cannot tell what is missing from it.
    if (via !== 'list' && !isRound)
      await sites.unlist(collection, url, via === 'earlierScan' ? undefined : (plan.source ?? ''));
  }

  async #tally(url: string): Promise<void> {
    const page = await this.#pageAt(url);
    const { progress } = this.#ledger;
    this.#job.originsRead.add(originOf(url));
    if (page?.noindex === false) progress.indexable += 1;
    if (page !== undefined && page.words < ENOUGH_WORDS) progress.thin += 1;
  }

  async #applyGone({ url, via }: ScanUrl, gone: Result): Promise<Result> {
    const isDoubted = this.#job.isRound && via !== 'earlierScan';
    if (isDoubted && ((await this.#absence(url)) ?? Infinity) < LONGEST_MISHAP_MS)
      return { outcome: 'failed', detail: `${gone.detail}, and is deleted if that lasts` };
    await this.#remove(url);
    return gone;
  }

  async #apply(row: ScanUrl, answer: Visit['answer']): Promise<Result> {
    if (answer.kind === 'other') return answer.outcome === 'gone' ? this.#applyGone(row, answer) : answer;
    const { url } = row;
    const { collection, plan, catalog, exclusion, isRound } = this.#job;
    // A page on the way to the included ones is read only for its links.
    const excluded = exclusion(url);
    if (excluded !== undefined) return { outcome: 'skipped', detail: excluded };
    const record = { ...answer.fetched, url, source: plan.source, fetchedAt: Date.now(), awaySince: null };
    const { scans } = this.#ledger.writer;
    if (answer.kind === 'notModified') {
      await scans.putFetchRecord(collection, { ...record, basis: answer.basis });
      return { outcome: 'unchanged', detail: null };
    }
    const old = await this.#pageAt(url);
    const [page] = await underSettings(catalog.analyst, [answer.page], this.#settings);
    const isTeaser = old !== undefined && (await this.#isTeaser(page, old));
    const { writer } = this.#ledger;
    const isWatched = isRound && old !== undefined && (await this.#isFromLastFetch(url, old));
    const change = isWatched ? await changeOf(writer, collection, old, page) : undefined;
    if (old !== undefined && change === 'trifle') {
      await absorb(writer, collection, old, page);
      const basis = basisOf(this.#job, old, this.#settings);
      const isSame = old.digest === page.digest;
      await scans.putFetchRecord(collection, { ...record, basis: isSame ? basis : behind(basis) });
      return { outcome: 'unchanged', detail: null };
    }
    await scans.putFetchRecord(collection, { ...record, basis: basisOf(this.#job, page, this.#settings) });
    if (isTeaser) return { outcome: 'unchanged', detail: 'shows under half of the text that was sent, which stays' };
    // What its owner said of a page's id, views and date stays.
    const publishedAt = old?.publishedAt ?? page.publishedAt;
    await this.#editor.store(old ? { ...page, id: old.id, views: old.views, publishedAt } : page);
    const hasChanged = change === undefined ? old?.digest !== page.digest : change === 'significant';
    const detail = page.analysis.truncated ? 'only its first 15 MB were read' : null;
    return { outcome: hasChanged ? 'stored' : 'unchanged', detail };
  }

  /** Notes that a stored page does not answer as itself, and gives for how long it has not. */
  async #absence(url: string): Promise<number | undefined> {
    const { scans } = this.#ledger.writer;
    const record = await scans.fetchRecord(this.#job.collection, url);
    if (record === undefined) return undefined;
    const awaySince = record.awaySince ?? this.#job.now();
    await scans.putFetchRecord(this.#job.collection, { ...record, awaySince });
    return this.#job.now() - awaySince;
  }

  /** Behind a paywall or a login, a crawler sees less of a post than its CMS sent. */
  async #isTeaser(page: Incoming, old: PageRow): Promise<boolean> {
    if (old.id === page.id || 2 * page.analysis.words >= old.words) return false;
    return !(await this.#isFromLastFetch(page.id, old));
  }

  /** Whether a crawl stored the page, under the present settings, and nothing else has since. */
  async #isFromLastFetch(url: string, page: PageRow): Promise<boolean> {
    const last = await this.#ledger.writer.scans.fetchRecord(this.#job.collection, url);
    const basis = basisOf(this.#job, page, this.#settings);
    return last?.basis === basis || last?.basis === behind(basis);
  }

  async #settleRedirect(row: ScanUrl, { trail, hasMoved }: Visit, end: Result): Promise<void> {
    const target = trail[trail.length - 1];
    const copy = await this.#pageAt(row.url);
    const staysStored = copy !== undefined && !(await this.#isReplaced(row.url, copy, target, hasMoved, end));
    if (!staysStored) await this.#remove(row.url);
    if (copy !== undefined && hasMoved && isRead(end.outcome))
      await this.#ledger.writer.sites.moveChoice(this.#job.collection, row.url, target);
    const outcome = isRead(end.outcome) ? 'redirected' : end.outcome === 'gone' && staysStored ? 'failed' : end.outcome;
    await this.#noteAddress(row, outcome, target);
    return this.#ledger.settle(row, outcome, isRead(end.outcome) ? target : `leads to ${target}: ${end.detail}`);
  }

  async #isReplaced(url: string, copy: PageRow, target: string, hasMoved: boolean, end: Result): Promise<boolean> {
    if (end.outcome === 'failed' || end.outcome === 'blocked') return false;
    if (hasMoved || (isRead(end.outcome) && (await this.#isDuplicate(copy, await this.#pageAt(target))))) return true;
    return ((await this.#absence(url)) ?? 0) > LONGEST_ABSENCE_MS;
  }

  async #isDuplicate(page: PageRow, other: PageRow | undefined): Promise<boolean> {
    const pairs = await this.#ledger.writer.pairsOf(this.#job.collection, page.key);
    return (
      page.digest === other?.digest ||
      pairs.some((pair) => pair.other === other?.key && pair.similarity >= this.#settings.threshold)
    );
  }

  async #remove(url: string): Promise<void> {
    const page = await this.#pageAt(url);
    if (page !== undefined) await this.#editor.delete(page);
    await this.#ledger.writer.scans.deleteFetchRecord(this.#job.collection, url);
  }

  #pageAt(url: string): Promise<PageRow | undefined> {
    return ownPageAt(this.#ledger.writer, this.#job.collection, url);
  }
}
