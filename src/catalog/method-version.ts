// Fingerprints of two versions of the method do not meet, so one database is worked on by one version at a time.
import { Problem } from '../contract/problem.js';
import { METHOD_VERSION } from '../fingerprint/analysis.js';
import type { StoredCollection } from '../store/store.js';

/** A process of a newer release may take the database over at any time, as in a rolling upgrade. */
export function assertOwnMethod(collection: StoredCollection | undefined): void {
  if (collection === undefined || collection.methodVersion <= METHOD_VERSION) return;
  throw new Problem(
    'store_unavailable',
    `The database was written by a newer release of pageprint (method ${collection.methodVersion}; this one has ${METHOD_VERSION}). It was not changed. Upgrade pageprint to open it.`,
  );
}
