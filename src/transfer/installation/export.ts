import { isStaging } from '../../catalog/collections.js';
import { INSTALLATION_FORMAT, INSTALLATION_VERSION, type InstallationRecord } from '../../contract/installation.js';
import { VERSION } from '../../contract/version.js';
import type { Reader } from '../../store/store.js';
import { orLost, readableCollections } from '../damage.js';
import { linesWithEnd } from '../lines.js';
import { contentOf } from '../records.js';
import { activityOf } from './activity.js';
import { exportedKeys } from './keys.js';

/** All that the reader's snapshot holds, secrets included, as fast as it is taken. */
export async function* exportInstallation(reader: Reader): AsyncGenerator<Uint8Array> {
  for await (const lines of linesWithEnd(recordsOf(reader))) yield Buffer.from(lines);
}

async function* recordsOf(reader: Reader): AsyncGenerator<InstallationRecord> {
  const collections = (await readableCollections(reader)).filter(({ name }) => !isStaging(name));
  yield { type: 'header', format: INSTALLATION_FORMAT, version: INSTALLATION_VERSION, release: VERSION };
  yield { type: 'installation', collections: collections.map(({ name }) => name) };
  yield* orLost('any further API keys', exportedKeys(reader));
  for (const collection of collections) {
    yield* contentOf(reader, collection, true);
    yield* activityOf(reader, collection);
  }
}
