// The way of a page into a collection. A batch takes the same two steps, for a group of pages at a time.
import type { Page } from '../../contract/page.js';
import type { Catalog } from '../catalog.js';
import type { CheckRequest } from '../check/check.js';
import { withRewrites } from '../meaning/with-rewrites.js';
import { poolFor } from '../pools.js';
import { commitPages } from './commit.js';
import type { Status } from './page-writer.js';
import { prepareChecked } from './prepare.js';
import { submissionOf, type Submission } from './submission.js';

interface Added {
  id: string;
  status: Status;
  /** The answer. */
  json: string;
}

/** Checks a page and stores it, as one step. */
export function addPage(catalog: Catalog, name: string, page: Page, request: CheckRequest): Promise<Added> {
  const submission = submissionOf(page);
  return withRewrites(
    catalog,
    name,
    () => submission,
    request,
    (whole) => checkAndStore(catalog, name, submission, whole),
  );
}

async function checkAndStore(
  { workers }: Catalog,
  name: string,
  submission: Submission,
  request: CheckRequest,
): Promise<Added | undefined> {
  for (;;) {
    const prepared = await workers.analyse(poolFor([submission.source]), prepareChecked, name, submission, request);
    if (prepared === undefined) return undefined;
    const committed = await workers.write(commitPages, name, prepared, request);
    if (committed !== 'outdated')
      return { id: submission.id, status: committed.statuses[0], json: committed.answer ?? '' };
  }
}
