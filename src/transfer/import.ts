import type { Catalog } from '../catalog/catalog.js';
import { pace } from '../store/pace.js';
import { LARGEST_PAGE_BYTES } from '../contract/limits.js';
import type { ImportResult, RecordOf } from '../contract/transfer.js';
import { saveWatch } from '../crawl/watches.js';
import type { Writer } from '../store/store.js';
import { collectionIn, readExport, refusal, type ReadRecord } from './read.js';
import type { Fact } from './restore.js';
import { Staging } from './staging.js';

/** Records are committed in groups, which bounds the memory of an import of any size. */
const GROUP_RECORDS = 250;
const GROUP_BYTES = 1024 * 1024;

/** They act on the world outside, so they are stored only when all else is. */
type Connection = RecordOf<'watch' | 'webhook'>;

const MOST_CONNECTIONS = 100;

interface Group {
  facts: Fact[];
  pages: RecordOf<'page'>[];
}

/** Makes an export the collection `name`, whole or not at all. */
export async function importCollection(
  catalog: Catalog,
  name: string,
  chunks: AsyncIterable<Uint8Array>,
  { replace }: { replace: boolean },
): Promise<ImportResult> {
  const result: ImportResult = {
    ...{ collection: name, pages: 0, rulings: 0, choices: 0, traffic: 0, webhooks: 0 },
    ...{ watch: false, warnings: [] },
  };
  const records = readExport(chunks);
  let staging: Staging | undefined;
  try {
    staging = await Staging.open(catalog, name, (await collectionIn(records)).settings, replace);
    const connections: Connection[] = [];
    await fill(staging, groupsOf(records, connections), result);
    await staging.publish(async (writer, collection) => {
      for (const connection of connections) await connect(writer, collection, connection, result);
    });
  } catch (error) {
    // If the store is what failed, the next import clears up.
    await staging?.discard().catch(() => {});
    throw error;
  } finally {
    await records.return();
  }
  catalog.background.wake();
  return result;
}

/** The next group is analysed while one is written. */
async function fill(staging: Staging, groups: AsyncIterable<Group>, result: ImportResult): Promise<void> {
  let written = Promise.resolve();
  try {
    for await (const { facts, pages } of groups) {
      const [analysed] = await Promise.all([staging.analyse(pages), written]);
      written = staging.store(facts, analysed);
      // A failure surfaces where it is awaited, which may be later than it happens.
      written.catch(() => {});
      const countOf = (kind: Fact['type']): number => facts.filter(({ type }) => type === kind).length;
      result.pages += pages.length;
      result.rulings += countOf('ruling');
      result.choices += countOf('choice');
      result.traffic += countOf('traffic');
    }
  } finally {
    await written;
  }
}

async function* groupsOf(records: AsyncIterable<ReadRecord>, connections: Connection[]): AsyncGenerator<Group> {
  let group: Group = { facts: [], pages: [] };
  let [groupBytes, parts] = [0, ''];
  for await (const { record, line, bytes } of records) {
    await pace();
    groupBytes += bytes;
    if (record.type === 'collection') throw refusal(`Line ${line} starts a second collection; an import takes one.`);
    if (record.type === 'part') {
      parts += record.content;
      if (parts.length > LARGEST_PAGE_BYTES) throw refusal(`The page at line ${line} is over the limit of 32 MiB.`);
      continue;
    }
    if (record.type === 'page') group.pages.push({ ...record, content: parts + record.content });
    else if (parts !== '') throw refusal(`Line ${line} follows the parts of a page, but is no page.`);
    else if (record.type !== 'watch' && record.type !== 'webhook') group.facts.push(record);
    else if (connections.push(record) > MOST_CONNECTIONS) throw refusal('The export has too many webhooks.');
    parts = '';
    if (group.facts.length + group.pages.length < GROUP_RECORDS && groupBytes < GROUP_BYTES) continue;
    yield group;
    [group, groupBytes] = [{ facts: [], pages: [] }, 0];
  }
  if (parts !== '') throw refusal('The export ends with the parts of a page, but not the page.');
  yield group;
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
    await writer.webhooks.create({ ...hook, collection, secret });
    result.webhooks += 1;
  }
}
