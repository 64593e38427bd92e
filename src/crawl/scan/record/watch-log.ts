// What a watch's round finds changed is noted in the transaction that stores it, so that no crash can lose it.
import type { PreparedPage } from '../../../catalog/ingest/packed-pages.js';
import type { WatchChangeKind } from '../../../contract/watch.js';
import { differencesInWords } from '../../../core/pages/differences.js';
import type { PageRow } from '../../../store/pages.js';
import type { ScanUrl } from '../../../store/scans.js';
import type { Writer } from '../../../store/store.js';
import { counted } from '../../../util/figures.js';
import { firstCharacters } from '../../../util/strings.js';
import type { ScanJob } from '../job.js';

const LONGEST_TITLE = 300;
const LONGEST_DETAIL = 1000;

interface Reading {
  basis: string;
  /** Undefined if the stored page is what a CMS sent. */
  isChanged: boolean | undefined;
}

/** Call each method before the page or its fetch record is changed. */
export class WatchLog {
  readonly #job: ScanJob;
  readonly #writer: Writer;

  constructor(job: ScanJob, writer: Writer) {
    this.#job = job;
    this.#writer = writer;
  }

  /** A page that is about to be stored. `basis` is that of its new fetch record. */
  async read(row: ScanUrl, old: PageRow | undefined, page: PreparedPage, { basis, isChanged }: Reading): Promise<void> {
    const last = await this.#writer.scans.fetchRecord(this.#job.collection, row.url);
    if (last === undefined) return this.#added(row, old, page);
    if (old === undefined) return;
    const { title } = page.analysis;
    if (isChanged === true)
      await this.#note(
        'changed',
        row.url,
        title,
        differencesInWords(await this.#writer.analysis(old.key), page.analysis),
      );
    // What a CMS has sent since is no version of the page to compare with, but the record tells of the last one.
    if (isChanged === undefined && last.basis !== basis)
      await this.#note('changed', row.url, title, 'Its text changed.');
  }

  /** `old` is what a CMS sent of it. */
  async #added({ url, foundIn }: ScanUrl, old: PageRow | undefined, { analysis }: PreparedPage): Promise<void> {
    const { collection } = this.#job;
    const { watches } = this.#writer;
    const own = await watches.entry(collection, url);
    const entry = own ?? (foundIn === null ? undefined : await watches.entry(collection, foundIn));
    if (entry === undefined || entry.trackedSince === null) return;
    // Where a known URL redirects is no new page: the target may have a session's id in it.
    const wasAway = own !== undefined && own.outcome !== 'stored' && own.outcome !== 'unchanged' && old === undefined;
    if (entry.hint !== 'new' && !wasAway) return;
    await this.#note('added', url, analysis.title, `It has ${counted(analysis.words, 'word')}.`);
  }

  /** A page that a CMS sent outlasts its fetch record, and is not lost anew with each fetch. */
  async lost(url: string, { title }: PageRow, how: string, redirectsTo: string | null = null): Promise<void> {
    const { collection, isRound } = this.#job;
    if (!isRound || (await this.#writer.scans.fetchRecord(collection, url)) === undefined) return;
    await this.#note(redirectsTo === null ? 'gone' : 'redirected', url, title, `It ${how}.`, redirectsTo);
  }

  async #note(
    kind: WatchChangeKind,
    url: string,
    title: string | null,
    detail: string,
    redirectsTo: string | null = null,
  ): Promise<void> {
    const { collection, now } = this.#job;
    const { watches } = this.#writer;
    // A fetch on demand may outlast its watch.
    if ((await watches.of(collection)) === undefined) return;
    await watches.addChange(collection, {
      ...{ kind, url, redirectsTo, foundAt: now() },
      ...{ title: title && firstCharacters(title, LONGEST_TITLE), detail: firstCharacters(detail, LONGEST_DETAIL) },
    });
  }
}
