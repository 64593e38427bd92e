import type { PreparedPage } from '../../../catalog/ingest/packed-pages.js';
import type { PageWriter } from '../../../catalog/ingest/page-writer.js';
import { preparationKey, prepareInBulk } from '../../../catalog/ingest/prepare.js';
import { isRead, type Outcome } from '../../../contract/scan.js';
import type { Settings } from '../../../contract/settings.js';
import { ENOUGH_WORDS } from '../../../core/match/verdict.js';
import { addressWords } from '../../../core/pages/headings.js';
import { placeholderOf, type Placeholder } from '../../../core/pages/placeholder.js';
import type { Significance } from '../../../core/pages/significance.js';
import { ACCOUNT } from '../../../core/text/notices.js';
import type { PageRow } from '../../../store/pages.js';
import type { ScanUrl } from '../../../store/scans.js';
import { DAY_MS } from '../../../util/time.js';
import { originOf, withHiddenQuery } from '../../../util/url.js';
import type { ScanJob } from '../job.js';
import { GONE, replacementOf, isOtherText, placeholderFor, textOf, type Replacement } from '../outage/losses.js';
import { basisOf, behind } from '../visit/answer.js';
import type { UrlVisit } from '../visit/visitor.js';
import { WatchLog } from './watch-log.js';
import { absorb, changeOf } from './minor-changes.js';
import { StoredCopies, noteAbsence } from './stored-copies.js';
import type { ScanTransaction } from './transaction.js';

/** A temporary redirect that lasts this long is no passing failure. */
const LONGEST_ABSENCE_MS = 7 * DAY_MS;

const PLACEHOLDERS: Record<Placeholder, string> = {
  challenge: 'a bot challenge',
  maintenance: 'a maintenance notice',
  login: 'a login',
  shell: 'a shell for a script to fill in',
};

const withoutQuery = (url: string): string => url.split('?')[0];

const isEdited = (old: PageRow, page: PreparedPage): boolean =>
  old.digest !== page.digest || old.title !== page.analysis.title;

/** `pending` if the URL's loss is held. */
interface Result {
  outcome: Outcome;
  detail: string | null;
}

/** Writes what visits found, within one transaction: pages, their fetch records, and the URLs' outcomes. */
export class Recorder {
  readonly #job: ScanJob;
  readonly #transaction: ScanTransaction;
  readonly #pages: PageWriter;
  readonly #settings: Settings;
  readonly #copies: StoredCopies;
  readonly #log: WatchLog;

  constructor(job: ScanJob, transaction: ScanTransaction, pages: PageWriter, settings: Settings) {
    this.#job = job;
    this.#transaction = transaction;
    this.#pages = pages;
    this.#settings = settings;
    this.#copies = new StoredCopies(job, transaction.writer, pages, settings);
    this.#log = new WatchLog(job, transaction.writer);
  }

  /** Gives whether the trail's last URL was answered in this visit, and not in an earlier one. */
  async record(visit: UrlVisit): Promise<boolean> {
    const { row, trail, answer } = visit;
    const url = trail[trail.length - 1];
    const isPage = answer.kind !== 'other';
    if (isPage && url !== row.url)
      await this.#transaction.add([{ url, via: 'redirect', depth: row.depth, foundIn: row.url }]);
    const last = await this.#transaction.row(url);
    const isOpen = last?.outcome === 'pending' || (isPage && last?.outcome === 'skipped');
    // That a redirect was not followed to a URL says nothing of the URL itself.
    const settles = isOpen && (isPage || url === row.url || answer.outcome !== 'skipped');
    const result = settles ? await this.#settle(last, await this.#apply(last, answer), answer) : isPage ? last : answer;
    const own = url === row.url ? undefined : await this.#transaction.row(row.url);
    if (own?.outcome === 'pending' && result !== undefined)
      await this.#settle(own, await this.#applyRedirect(own, visit, result), answer, url);
    return settles;
  }

  async #settle(
    row: ScanUrl,
    result: Result,
    answer: UrlVisit['answer'],
    redirectsTo: string | null = null,
  ): Promise<Result> {
    const { outcome, detail } = result;
    if (outcome === 'pending') return result;
    const { progress } = this.#transaction;
    const isUnlisted = row.via === 'earlierScan';
    if (isRead(outcome)) await this.#tally(row);
    if (outcome === 'failed' && !isUnlisted)
      if ((answer.kind === 'other' && answer.isServerError) || (await this.#copies.at(row.url)) !== undefined)
        progress.unavailable = (progress.unavailable ?? 0) + 1;
    await this.#noteAddress(row, outcome, redirectsTo);
    await this.#transaction.settle(
      row,
      outcome,
      isUnlisted && isRead(outcome) ? 'is no longer listed, but still answers' : detail,
    );
    return result;
  }

  async #noteAddress({ url, via }: ScanUrl, outcome: Outcome, redirectsTo: string | null): Promise<void> {
    const { collection, plan, isRound } = this.#job;
    const { sites } = this.#transaction.writer;
    // Whether a text is new is the scan's news, and no change in what is known of the site.
    await sites.setOutcome(collection, url, outcome === 'unchanged' ? 'stored' : outcome, redirectsTo);
    // A round reads no sitemap, and so cannot tell what is missing from it.
    if (via === 'list' || isRound) return;
    // An export without secrets has the second spelling.
    const sources = new Set([plan.source ?? '', withHiddenQuery(plan.source ?? '')]);
    for (const source of via === 'earlierScan' ? [undefined] : sources) await sites.unlist(collection, url, source);
  }

  async #tally({ url, via }: ScanUrl): Promise<void> {
    const page = await this.#copies.at(url);
    const { progress } = this.#transaction;
    this.#job.originsRead.add(originOf(url));
    if (page === undefined) return;
    if (!page.noindex) progress.indexable += 1;
    if (page.words < ENOUGH_WORDS) progress.thin += 1;
    const placeholder = placeholderOf(page);
    const isOwnLogin = placeholder === 'login' && via !== 'redirect' && ACCOUNT.test(addressWords(url));
    if (placeholder !== undefined && placeholder !== 'shell' && !isOwnLogin)
      progress.withheld = (progress.withheld ?? 0) + 1;
  }

  #isAccepted(url: string): boolean {
    return this.#job.plan.confirmRemovals === true || this.#job.losses.accepted.has(url);
  }

  #hold({ url, via }: ScanUrl, replacement: Replacement | null, detail: string): Result {
    this.#job.losses.held.set(url, { replacement, detail, isListed: via !== 'earlierScan' });
    return { outcome: 'pending', detail };
  }

  /** A page may really have gone behind a login or a notice, but only its owner can say so. */
  #failureBy(placeholder: Placeholder | undefined): string | undefined {
    if (placeholder === undefined) return undefined;
    const failure = `answered with ${PLACEHOLDERS[placeholder]}, so the stored page stays`;
    if (placeholder === 'challenge') return failure;
    return this.#job.plan.confirmRemovals ? undefined : `${failure} until a scan is told to confirm removals`;
  }

  async #applyGone(row: ScanUrl, gone: Result): Promise<Result> {
    const copy = await this.#copies.at(row.url);
    const wasSent = copy !== undefined && (await this.#copies.wasSent(copy));
    if (copy !== undefined && !wasSent && !this.#isAccepted(row.url) && !(await this.#livesOn(row, copy)))
      return this.#hold(row, GONE, gone.detail ?? '');
    if (copy !== undefined && !wasSent) await this.#log.lost(row.url, copy, gone.detail ?? 'is gone');
    await this.#copies.remove(row.url);
    return wasSent ? { outcome: 'failed', detail: `${gone.detail}, and stays, as a CMS or a user stored it` } : gone;
  }

  /** Whether an unlisted page's text was read at another address, as after a renaming. */
  async #livesOn({ via }: ScanUrl, copy: PageRow): Promise<boolean> {
    if (via !== 'earlierScan') return false;
    for (const { url } of await this.#transaction.writer.pageRows(await this.#copies.duplicatesOf(copy))) {
      const other = url === null ? undefined : await this.#transaction.row(url);
      if (other !== undefined && isRead(other.outcome)) return true;
    }
    return false;
  }

  async #apply(row: ScanUrl, answer: UrlVisit['answer']): Promise<Result> {
    if (answer.kind === 'other') return answer.outcome === 'gone' ? this.#applyGone(row, answer) : answer;
    const { url } = row;
    const { collection, plan, catalog, exclusion, isRound, isOnDemand } = this.#job;
    // A page on the way to the included ones is read only for its links.
    const excluded = exclusion(url);
    if (excluded !== undefined) return { outcome: 'skipped', detail: excluded };
    if (await this.#isLeftBehind(row)) {
      await this.#copies.remove(url);
      return { outcome: 'skipped', detail: 'is a copy at an address that the site no longer gives out' };
    }
    const record = { ...answer.fetched, url, source: plan.source, fetchedAt: Date.now(), awaySince: null };
    const { writer } = this.#transaction;
    if (answer.kind === 'notModified') {
      await writer.scans.putFetchRecord(collection, { ...record, basis: answer.basis });
      return { outcome: 'unchanged', detail: null };
    }
    const old = await this.#copies.at(url);
    const isCurrent = answer.page.settingsKey === preparationKey(this.#settings);
    const [page] = isCurrent ? [answer.page] : await prepareInBulk(catalog, this.#job.collectionName, [answer.page]);
    const failure = old && this.#failureBy(placeholderFor(old, page));
    if (failure !== undefined) return { outcome: 'failed', detail: failure };
    const isTeaser = old !== undefined && (await this.#isTeaser(page, old));
    if (old !== undefined && !this.#isAccepted(url) && (await isOtherText(writer, old, page))) {
      this.#job.losses.keep(url, answer);
      return this.#hold(row, replacementOf(old, textOf(page)), 'answered with another page');
    }
    const isWatched = isRound && old !== undefined && (await this.#isFromLastFetch(url, old));
    const measured = isWatched ? await changeOf(writer, collection, old, page) : undefined;
    // Whoever asks for a fetch has an edit in mind, however small.
    const change = isWatched && isOnDemand && isEdited(old, page) ? 'significant' : measured;
    if (old !== undefined && change === 'minor') {
      await absorb(writer, collection, old, page);
      const basis = basisOf(this.#job, old, this.#settings);
      const isSame = old.digest === page.digest;
      await writer.scans.putFetchRecord(collection, { ...record, basis: isSame ? basis : behind(basis) });
      return { outcome: 'unchanged', detail: null };
    }
    const basis = basisOf(this.#job, page, this.#settings);
    if (isRound) await this.#log.read(row, old, page, { basis, isChanged: await this.#isChanged(old, page, change) });
    await writer.scans.putFetchRecord(collection, { ...record, basis: answer.isUntried ? '' : basis });
    if (isTeaser) return { outcome: 'unchanged', detail: 'shows under half of the text that was sent, which stays' };
    // What its owner said of a page's id, views and date stays.
    const publishedAt = old?.publishedAt ?? page.publishedAt;
    const stated = old && (await this.#copies.wasSent(old)) ? { ...page.stated, wasSent: true } : page.stated;
    await this.#pages.store(old ? { ...page, id: old.id, views: old.views, publishedAt, stated } : page);
    const hasChanged = change === undefined ? old?.digest !== page.digest : change === 'significant';
    const detail = page.analysis.truncated ? 'only its first 15 MB were read' : (answer.detail ?? null);
    return { outcome: hasChanged ? 'stored' : 'unchanged', detail };
  }

  /** Undefined if the stored page is what a CMS sent. A scan under other options may have stored it too. */
  async #isChanged(old: PageRow | undefined, page: PreparedPage, change?: Significance): Promise<boolean | undefined> {
    if (old === undefined || (change === undefined && (await this.#copies.wasSent(old)))) return undefined;
    return (change ?? (await changeOf(this.#transaction.writer, this.#job.collection, old, page))) === 'significant';
  }

  /** Behind a paywall or a login, a crawler sees less of a post than its CMS sent. */
  async #isTeaser(page: PreparedPage, old: PageRow): Promise<boolean> {
    if (old.id === page.id || 2 * page.analysis.words >= old.words) return false;
    return !(await this.#isFromLastFetch(page.id, old));
  }

  /** Whether a crawl stored the page, under the present settings, and nothing else has since. */
  async #isFromLastFetch(url: string, page: PageRow): Promise<boolean> {
    const last = await this.#transaction.writer.scans.fetchRecord(this.#job.collection, url);
    const basis = basisOf(this.#job, page, this.#settings);
    return last?.basis === basis || last?.basis === behind(basis);
  }

  async #applyRedirect(row: ScanUrl, visit: UrlVisit, end: Result): Promise<Result> {
    const { trail, hasMoved } = visit;
    const target = trail[trail.length - 1];
    const detail = `leads to ${target}: ${end.detail}`;
    if (end.outcome === 'pending') return this.#hold(row, null, detail);
    if (end.outcome === 'failed' || end.outcome === 'blocked') return { outcome: end.outcome, detail };
    const reached = isRead(end.outcome) ? await this.#copies.at(target) : undefined;
    if (reached !== undefined) await this.#dropEarlierTarget(row.url, reached);
    const result: Result = isRead(end.outcome) ? { outcome: 'redirected', detail: target } : { ...end, detail };
    const copy = await this.#copies.at(row.url);
    if (copy === undefined || copy.key === reached?.key) return result;

    const isDuplicate = await this.#copies.isDuplicate(copy, reached);
    const placeholder = reached && !isDuplicate && placeholderOf(copy) === undefined && placeholderOf(reached);
    const failure = this.#failureBy(placeholder === 'shell' ? undefined : placeholder || undefined);
    if (failure !== undefined) return { outcome: 'failed', detail: `leads to ${target}: ${failure}` };
    if (!isDuplicate && !this.#isAccepted(row.url))
      return this.#hold(
        row,
        end.outcome === 'gone' ? GONE : reached ? replacementOf(copy, reached) : withoutQuery(target),
        `leads to ${target}`,
      );

    const { collection } = this.#job;
    const { writer } = this.#transaction;
    const wasSent = await this.#copies.wasSent(copy);
    const isOver =
      hasMoved || isDuplicate || ((await noteAbsence(this.#job, writer, row.url)) ?? 0) > LONGEST_ABSENCE_MS;
    if (isOver && end.outcome !== 'gone')
      await this.#log.lost(row.url, copy, `redirects ${hasMoved ? 'permanently' : 'temporarily'} to ${target}`, target);
    else if (isOver && !wasSent) await this.#log.lost(row.url, copy, detail);
    if (isOver) await this.#copies.remove(row.url);
    if (hasMoved && reached !== undefined) await writer.sites.moveChoice(collection, row.url, target);
    // A page that was sent must not become a duplicate of itself.
    if (wasSent && isDuplicate && reached !== undefined && !(await this.#copies.wasSent(reached))) {
      if (hasMoved) await this.#copies.move(copy, target);
      else if (await this.#isOnlyATarget(target)) await this.#copies.remove(target);
    }
    return end.outcome === 'gone' && (wasSent || !isOver) ? { outcome: 'failed', detail } : result;
  }

  /** A redirect to an ever new address, as with a session's id, would leave a copy at each. */
  async #dropEarlierTarget(url: string, reached: PageRow): Promise<void> {
    const { collection } = this.#job;
    const { sites } = this.#transaction.writer;
    const earlier = (await sites.address(collection, url))?.redirectsTo ?? reached.url;
    const copy = earlier === null || earlier === reached.url ? undefined : await this.#copies.at(earlier);
    if (earlier === null || copy === undefined || !(await this.#isOnlyATarget(earlier))) return;
    const later = reached.url ?? '';
    if (withoutQuery(earlier) !== withoutQuery(later) && !(await this.#copies.isDuplicate(copy, reached))) return;
    await this.#copies.remove(earlier);
    const folder = new URL('.', earlier).href;
    if (!later.startsWith(folder)) this.#job.losses.leftFolders.add(folder);
  }

  /** Whether it is an unlisted copy in a folder that a redirect has left. */
  async #isLeftBehind(row: ScanUrl): Promise<boolean> {
    const isInLeft =
      row.via === 'earlierScan' && [...this.#job.losses.leftFolders].some((folder) => row.url.startsWith(folder));
    const copy = isInLeft ? await this.#copies.at(row.url) : undefined;
    return copy !== undefined && this.#livesOn(row, copy);
  }

  /** Whether no list and no link is known to name a URL. */
  async #isOnlyATarget(url: string): Promise<boolean> {
    const { sites, watches } = this.#transaction.writer;
    const { collection } = this.#job;
    const sightings = [await this.#transaction.row(url), await watches.entry(collection, url)];
    return (
      (await sites.address(collection, url))?.listed !== true &&
      sightings.every((seen) => seen === undefined || seen.via === 'redirect' || seen.via === 'earlierScan')
    );
  }
}
