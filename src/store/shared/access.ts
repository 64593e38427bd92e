// Puts a transaction's Reader or Writer together from its parts.
import type { Reader, Writer } from '../store.js';
import { collectionReader, collectionWriter } from './collections.js';
import { embeddingRecords } from './embeddings.js';
import type { Engine } from './engine.js';
import { fingerprintReader } from './fingerprints.js';
import { keyRecords } from './keys.js';
import { KnownRows } from './known-rows.js';
import { pageWriter } from './page-writer.js';
import { pageReader } from './pages.js';
import { pairReader, pairWriter } from './pairs.js';
import { RepeatCounts } from './repeat-counts.js';
import { scanRecords } from './scans.js';
import { siteRecords } from './sites.js';
import { templateReader, templateWriter } from './template.js';
import { trafficRecords } from './traffic.js';
import { watchRecords } from './watches.js';
import { webhookRecords } from './webhooks.js';

type Records = Pick<Writer, 'scans' | 'keys' | 'webhooks' | 'sites' | 'traffic' | 'watches' | 'embeddings'>;

/** An instance of a class stays on its thread, where a plain object would be copied to the caller's. */
class Access {}

export const readerOf = (engine: Engine): Reader & Records =>
  Object.assign(
    Object.assign(new Access(), collectionReader(engine), pageReader(engine), fingerprintReader(engine)),
    pairReader(engine),
    templateReader(engine),
    {
      scans: scanRecords(engine),
      keys: keyRecords(engine),
      webhooks: webhookRecords(engine),
      sites: siteRecords(engine),
      traffic: trafficRecords(engine),
      watches: watchRecords(engine),
      embeddings: embeddingRecords(engine),
      salvage: engine.salvage,
    },
  );

/** Runs `work`, and then writes what it has gathered. The caller commits. */
export async function withWriter<Result>(engine: Engine, work: (writer: Writer) => Promise<Result>): Promise<Result> {
  const [reader, counts, known] = [readerOf(engine), new RepeatCounts(engine.tx), new KnownRows()];
  const writer = Object.assign(
    Object.assign(reader, collectionWriter(engine, known), pageWriter(engine, reader.sites, counts, known)),
    pairWriter(engine),
    templateWriter(engine, counts),
  );
  const result = await work(writer);
  await counts.flush();
  await engine.changes.flush();
  return result;
}
