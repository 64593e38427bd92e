import { createHash } from 'node:crypto';
import { isStaging } from '../../catalog/collections.js';
import { walk } from '../../catalog/walk.js';
import { INSTALLATION_FORMAT, INSTALLATION_VERSION, type InstallationRecord } from '../../contract/installation.js';
import { VERSION } from '../../contract/version.js';
import type { Reader, StoredCollection } from '../../store/store.js';
import { inChunks, lineOf } from '../lines.js';
import { contentOf } from '../records.js';
import { activityOf } from './activity.js';
import { keyRecords } from './keys.js';

/** All that the reader's snapshot holds, secrets included, as fast as it is taken. */
export async function* exportInstallation(reader: Reader): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  let records = 0;
  for await (const chunk of inChunks(recordsOf(reader))) {
    const bytes = Buffer.from(chunk.text);
    hash.update(bytes);
    records += chunk.records;
    yield bytes;
  }
  yield Buffer.from(lineOf({ type: 'end', records, sha256: hash.digest('hex') } satisfies InstallationRecord));
}

async function* recordsOf(reader: Reader): AsyncGenerator<InstallationRecord> {
  const collections: StoredCollection[] = [];
  for await (const some of walk(reader.collections.bind(reader), ({ name }) => name))
    collections.push(...some.filter(({ name }) => !isStaging(name)));
  yield { type: 'header', format: INSTALLATION_FORMAT, version: INSTALLATION_VERSION, release: VERSION };
  yield { type: 'installation', collections: collections.map(({ name }) => name) };
  yield* keyRecords(reader);
  for (const collection of collections) {
    yield* contentOf(reader, collection);
    yield* activityOf(reader, collection.key);
  }
}
