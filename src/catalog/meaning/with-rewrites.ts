import { Problem } from '../../contract/problem.js';
import type { Catalog } from '../catalog.js';
import type { CheckRequest } from '../check/check.js';
import type { Submission } from '../ingest/submission.js';
import { findRewrites } from './find-rewrites.js';

/** The answer by words still holds if the model's thread fails, and a page must not be lost. */
export function gapOf(error: Error): string {
  if (error instanceof Problem && error.code !== 'too_costly') throw error;
  return `Matching by meaning failed: ${error.message}`;
}

/**
 * Runs a check. Where meaning is on, it first gives undefined, and is run again with the rewrites, which another thread
 * finds. So it costs nothing where that is off, and no transaction waits for a model.
 */
export async function withRewrites<Result>(
  { workers, embedder }: Catalog,
  name: string,
  page: () => Submission | string,
  request: CheckRequest,
  check: (request: CheckRequest) => Promise<Result | undefined>,
): Promise<Result> {
  const plain = await check(request);
  if (plain !== undefined) return plain;
  const { also = [], idPrefixes = [] } = request;
  const rewrites = await workers
    .analyse('meaning', findRewrites, [name, ...also], page(), idPrefixes)
    .catch((error: Error) => ({ found: undefined, gap: gapOf(error) }));
  const why = rewrites.found === undefined && embedder.detail !== rewrites.gap ? embedder.detail : undefined;
  const gap = why === undefined ? rewrites.gap : `${rewrites.gap} ${why}`;
  return (await check({ ...request, rewrites: { ...rewrites, gap } })) as Result;
}
