import type { Catalog } from '../catalog/catalog.js';
import type { ImportResult, RecordOf } from '../contract/transfer.js';
import { saveWatch } from '../crawl/watch/watches.js';
import type { Writer } from '../store/store.js';
import { warningsOfLoss } from './damage.js';
import { contentCounts, fill } from './fill.js';
import { collectionIn, readExport, refusal } from './read.js';
import { restore } from './restore.js';
import { Staging } from './staging.js';

/** They act on the world outside, so they are stored only when all else is. */
type Connection = RecordOf<'watch' | 'webhook'>;

const MOST_CONNECTIONS = 100;

/** Makes an export the collection `name`, whole or not at all. */
export const importCollection: typeof stageAndPublish = (catalog, ...rest) =>
  catalog.store.importing(() => stageAndPublish(catalog, ...rest));

async function stageAndPublish(
  catalog: Catalog,
  name: string,
  chunks: AsyncIterable<Uint8Array>,
  { replace }: { replace: boolean },
): Promise<ImportResult> {
  const result: ImportResult = {
    ...{ collection: name, pages: 0, rulings: 0, choices: 0, traffic: 0, webhooks: 0 },
    ...{ watch: false, warnings: [] },
  };
  const lost: string[] = [];
  const records = readExport(chunks, lost);
  let staging: Staging | undefined;
  try {
    staging = await Staging.open(catalog, name, (await collectionIn(records)).settings, replace);
    const connections: Connection[] = [];
    const counts = await fill(staging, records, async (writer, collection, { record, line }) => {
      if (record.type === 'collection') throw refusal(`Line ${line} starts a second collection; an import takes one.`);
      if (record.type !== 'watch' && record.type !== 'webhook') await restore(writer, collection, record);
      else if (connections.push(record) > MOST_CONNECTIONS) throw refusal('The export has too many webhooks.');
    });
    Object.assign(result, contentCounts(counts), { warnings: warningsOfLoss(lost) });
    await staging.publish(async (writer, collection) => {
      for (const connection of connections) await connect(writer, collection, connection, result);
    });
  } catch (error) {
    await staging?.discard();
    throw error;
  } finally {
    await records.return();
  }
  catalog.background.wake();
  return result;
}

async function connect(writer: Writer, collection: number, record: Connection, result: ImportResult): Promise<void> {
  const leaveOut = (what: string): void =>
    void result.warnings.push(`${what} was left out, because the export was made without secrets. Add it again.`);
  if (record.type === 'watch') {
    const { request } = record;
    if (record.lacksSecrets) return leaveOut(`The watch of ${request.url}`);
    await saveWatch(writer, collection, request, Date.now());
    result.watch = true;
  } else {
    const { type: _type, secret, ...hook } = record;
    if (secret === null) return leaveOut(`The webhook to ${new URL(hook.url).origin}`);
    if ((await writer.webhooks.of(collection)).some(({ id }) => id === hook.id))
      throw refusal(`The export has the webhook ${hook.id} twice.`);
    await writer.webhooks.create({ ...hook, collection, secret });
    result.webhooks += 1;
  }
}
