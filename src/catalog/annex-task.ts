// What the annex's thread loads.
import { Problem, type ProblemCode } from '../contract/problem.js';
import { openStore } from '../store/open.js';
import { inlineAnalyst } from './analyst.js';
import { catalogOn } from './catalog.js';
import { doJob, type JobAnswer, type PageJob, type Prepared } from './page-jobs.js';

interface Task {
  database: string;
  job: PageJob;
  prepared: Prepared | undefined;
}

/** A refusal travels as a value, since an error would lose its class. */
export async function doInAnnex({
  database,
  job,
  prepared,
}: Task): Promise<JobAnswer | { code: ProblemCode; detail: string }> {
  try {
    const store = await openStore(database, { isBrief: true });
    const { json, created } = await doJob(catalogOn(store, inlineAnalyst), job, prepared).finally(() => store.close());
    return { json: typeof json === 'string' ? new TextEncoder().encode(json) : json, created };
  } catch (error) {
    if (error instanceof Problem) return { code: error.code, detail: error.message };
    throw error;
  }
}
