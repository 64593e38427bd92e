// What is asked of a single page, in a form that any thread can do.
import type { Page } from '../contract/page.js';
import { derivationKey } from '../fingerprint/analysis.js';
import type { Catalog } from './catalog.js';
import { checkPage } from './check.js';
import { addPage, deletePage, type CheckOptions } from './pages.js';
import { unwrap, type Parcel } from './parcel.js';
import { prepublish, publish, type PrepublishOptions } from './prepublish.js';

export type PageJob = { collection: string } & (
  | { kind: 'check' | 'add'; page: Page; options: CheckOptions }
  | { kind: 'prepublish' | 'publish'; page: Page; options: PrepublishOptions }
  | { kind: 'delete'; id: string; url: string | undefined }
);

export interface JobAnswer {
  /** The answer, as JSON. */
  json: string | Uint8Array<ArrayBuffer>;
  /** The id of the page, if the job created it. */
  created?: string;
}

/** The job's page, if it has been analysed already, and the key of the settings that this was under. */
export interface Prepared {
  parcel: Parcel;
  derivation: string;
}

export async function doJob(whole: Catalog, job: PageJob, prepared?: Prepared): Promise<JobAnswer> {
  const catalog = prepared === undefined ? whole : reusing(whole, prepared);
  switch (job.kind) {
    case 'check':
      return { json: JSON.stringify(await checkPage(catalog, job.collection, job.page, job.options)) };
    case 'prepublish':
      return { json: JSON.stringify(await prepublish(catalog, job.collection, job.page, job.options)) };
    case 'publish':
      return { json: JSON.stringify(await publish(catalog, job.collection, job.page, job.options)) };
    case 'add': {
      const check = await addPage(catalog, job.collection, job.page, job.options);
      return { json: JSON.stringify(check), created: check.status === 'created' ? check.page.id : undefined };
    }
    case 'delete':
      await deletePage(catalog, job.collection, job.id, job.url);
      return { json: '' };
  }
}

function reusing(catalog: Catalog, { parcel, derivation }: Prepared): Catalog {
  const { analyst } = catalog;
  const analyze: typeof analyst.analyze = async (sources, settings) =>
    derivationKey(settings) === derivation ? unwrap(parcel) : analyst.analyze(sources, settings);
  return { ...catalog, analyst: { ...analyst, analyze } };
}
