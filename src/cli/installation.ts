import type { Command } from 'commander';
import type { Catalog } from '../catalog/catalog.js';
import { Problem } from '../contract/problem.js';
import { withClient } from './connect.js';

/** Runs `work` on a whole database. No route offers that, so no key of a service can read or plant the others. */
export async function withInstallation<Result>(
  command: Command,
  access: 'export' | 'ingest',
  work: (catalog: Catalog) => Promise<Result>,
): Promise<Result> {
  // PAGEPRINT_COLLECTION is meant for the commands that take one.
  if (command.getOptionValueSource('collection') === 'cli')
    throw new Problem(
      'invalid_request',
      '--collection: a whole installation moves with all its collections, under their own names.',
    );
  return withClient(command, access, (_client, _catchUp, catalog) => {
    if (catalog !== undefined) return work(catalog);
    throw new Problem(
      'invalid_request',
      '--server: a whole installation does not move through a service. Name its database with --db.',
    );
  });
}
