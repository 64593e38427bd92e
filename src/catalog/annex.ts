// Aligning, indexing and describing a very long text takes seconds, in steps too long for the thread that answers
// everyone else. Such a job runs whole in another thread, which opens the database as another process would.
import { Problem } from '../contract/problem.js';
import { derivationKey } from '../fingerprint/analysis.js';
import type { PageRow } from '../store/store.js';
import { BULK_NICENESS } from './analyst.js';
import { doInAnnex } from './annex-task.js';
import type { Catalog } from './catalog.js';
import { settingsOf } from './collections.js';
import { sourceOf } from './intake.js';
import { Lane } from './lane.js';
import { doJob, type JobAnswer, type PageJob, type Prepared } from './page-jobs.js';

/** A shorter text holds up the thread for a few hundredths of a second at most. */
export const LONG_TEXT_WORDS = 50_000;

class LongCandidate extends Error {}

function refuseLong(pages: PageRow[]): void {
  if (pages.some(({ words }) => words >= LONG_TEXT_WORDS)) throw new LongCandidate();
}

export class Annex {
  readonly #database: string;
  readonly #lane = new Lane({
    module: new URL('./annex-task.js', import.meta.url),
    standing: 0,
    most: 1,
    niceness: BULK_NICENESS,
  });

  constructor(database: string) {
    this.#database = database;
  }

  /** Does a job on this thread, unless its page is long, or a page that a check leads to. */
  async run(catalog: Catalog, job: PageJob): Promise<JobAnswer> {
    const { words, prepared } = await weighed(catalog, job);
    const writes = job.kind !== 'check' && job.kind !== 'prepublish';
    if (words < LONG_TEXT_WORDS) {
      try {
        return await doJob({ ...catalog, vet: writes ? undefined : refuseLong }, job, prepared);
      } catch (error) {
        if (!(error instanceof LongCandidate)) throw error;
      }
    }
    const aside = async (): Promise<JobAnswer> => {
      const outcome = await this.#lane.run(doInAnnex, { database: this.#database, job, prepared });
      if ('code' in outcome) throw new Problem(outcome.code, outcome.detail);
      return outcome;
    };
    return writes ? catalog.store.standAside(aside).finally(() => catalog.background.wake()) : aside();
  }

  close(): Promise<void> {
    return this.#lane.close();
  }
}

async function weighed({ store, analyst }: Catalog, job: PageJob): Promise<{ words: number; prepared?: Prepared }> {
  if (job.kind === 'delete') {
    const page = await store.read(async (reader) => {
      const collection = await reader.collection(job.collection);
      return collection && reader.page(collection.key, job.id);
    });
    return { words: page?.words ?? 0 };
  }
  const { html, text } = job.page;
  if ((html?.length ?? 0) + (text?.length ?? 0) < LONG_TEXT_WORDS) return { words: 0 };
  const settings = settingsOf(await store.read((reader) => reader.collection(job.collection)));
  const parcel = await analyst.prepare([sourceOf(job.page)], settings);
  return { words: parcel.words, prepared: { parcel, derivation: derivationKey(settings) } };
}

/** Only a service has an annex: a command has no one else to answer. */
export const runJob = (catalog: Catalog, job: PageJob): Promise<JobAnswer> =>
  catalog.annex?.run(catalog, job) ?? doJob(catalog, job);
