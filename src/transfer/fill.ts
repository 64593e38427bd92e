// Stores the records of one collection, a group in each transaction.
import { LARGEST_PAGE_BYTES } from '../contract/limits.js';
import type { ImportResult, RecordOf } from '../contract/transfer.js';
import type { StoredCollection } from '../store/collections.js';
import type { Writer } from '../store/store.js';
import { refusal, type ReadRecord } from './read.js';
import type { Staging } from './staging.js';

/** Groups bound the memory of an import of any size. */
const GROUP_RECORDS = 250;
const GROUP_BYTES = 1024 * 1024;

type Typed = { type: string };
type Other<Record> = ReadRecord<Exclude<Record, { type: 'page' | 'part' }>>;

interface Group<Record> {
  others: Other<Record>[];
  pages: RecordOf<'page'>[];
  bytes: number;
}

/** How many records of a type there were. */
type Counts = (type: string) => number;

export const contentCounts = (countOf: Counts): Pick<ImportResult, 'pages' | 'rulings' | 'choices' | 'traffic'> => ({
  pages: countOf('page'),
  rulings: countOf('ruling'),
  choices: countOf('choice'),
  traffic: countOf('traffic'),
});

/** `put` stores a record that is no page. The next group is analysed while one is written. */
export async function fill<Record extends Typed>(
  staging: Staging,
  records: AsyncIterable<ReadRecord<Record>>,
  put: (writer: Writer, collection: StoredCollection, read: Other<Record>) => Promise<void>,
): Promise<Counts> {
  const counts = new Map<string, number>();
  const countOf: Counts = (type) => counts.get(type) ?? 0;
  let written = Promise.resolve();
  try {
    for await (const { others, pages, bytes } of groupsOf(records)) {
      const [analysed] = await Promise.all([staging.analyse(pages), written]);
      written = staging.store(
        async (writer, collection) => {
          for (const other of others) await put(writer, collection, other);
        },
        analysed,
        bytes,
      );
      // A failure surfaces where it is awaited, which may be later than it happens.
      written.catch(() => {});
      for (const { type } of [...pages, ...others.map(({ record }) => record)]) counts.set(type, countOf(type) + 1);
    }
  } finally {
    await written;
  }
  return countOf;
}

const isPart = (record: Typed): record is RecordOf<'part'> => record.type === 'part';
const isPage = (record: Typed): record is RecordOf<'page'> => record.type === 'page';

async function* groupsOf<Record extends Typed>(
  records: AsyncIterable<ReadRecord<Record>>,
): AsyncGenerator<Group<Record>> {
  let group: Group<Record> = { others: [], pages: [], bytes: 0 };
  let parts = '';
  for await (const read of records) {
    const { record, line, bytes } = read;
    group.bytes += bytes;
    if (isPart(record)) {
      parts += record.content;
      if (parts.length > LARGEST_PAGE_BYTES) throw refusal(`The page at line ${line} is over the limit of 32 MiB.`);
      continue;
    }
    if (isPage(record)) group.pages.push({ ...record, content: parts + record.content });
    else if (parts !== '') throw refusal(`Line ${line} follows the parts of a page, but is no page.`);
    else group.others.push(read as Other<Record>);
    parts = '';
    if (group.others.length + group.pages.length < GROUP_RECORDS && group.bytes < GROUP_BYTES) continue;
    yield group;
    group = { others: [], pages: [], bytes: 0 };
  }
  if (parts !== '') throw refusal('The export ends with the parts of a page, but not the page.');
  yield group;
}
