// Reads an export, and refuses one that is foreign, damaged or incomplete.
import { z } from 'zod';
import { readJsonLines, type JsonLine } from '../contract/ndjson.js';
import { Problem, parse } from '../contract/problem.js';
import { EXPORT_FORMAT, EXPORT_VERSION, ExportRecord, type RecordOf } from '../contract/transfer.js';
import { MOST_MEMBERS } from '../crawl/fetch/gzip.js';
import { Unpacker, type UnpackLimits } from '../crawl/sitemap/unpack.js';

/** No limit that one layer of gzip could reach. */
const LIMITS: UnpackLimits = {
  bytes: (received) => 1024 * 1024 + 1100 * received,
  members: (received) => MOST_MEMBERS + received / 50,
  tooLarge: 'it is gzip within gzip',
};

const Header = z.object({ format: z.literal(EXPORT_FORMAT), version: z.int() });

export interface ReadRecord {
  record: Exclude<ExportRecord, { type: 'header' | 'end' }>;
  line: number;
  bytes: number;
}

export const refusal = (cause: string): Problem => new Problem('invalid_request', `${cause} Nothing was imported.`);

/** The records between the header and the end. Only if it finishes without an error were they all there. */
export async function* readExport(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<ReadRecord, void> {
  let [count, hasEnded] = [0, false];
  const lines = readJsonLines(unpacked(chunks));
  for await (const line of lines) {
    if (hasEnded) throw refusal(`Line ${line.line} follows the end of the export.`);
    if (count === 0) assertHeader(line);
    if ('problem' in line) {
      if ((await lines.next()).done) break;
      throw refusal(`Line ${line.line} of the export is damaged: ${line.problem.message.replace(/\.$/, '')}.`);
    }
    const record = recordIn(line);
    if (record.type === 'end') {
      if (record.records !== count)
        throw refusal(`The export was written with ${record.records} records before its end, but has ${count}.`);
      hasEnded = true;
    } else if (record.type !== 'header') yield { record, line: line.line, bytes: line.bytes };
    else if (count > 0) throw refusal(`Line ${line.line} starts another export.`);
    count += 1;
  }
  if (count === 0) throw refusal('The file is empty.');
  if (!hasEnded) throw refusal(`The export is cut short after ${count} records. Export or copy it again.`);
}

/** Takes the record with which a collection starts. */
export async function collectionIn(records: AsyncGenerator<ReadRecord, void>): Promise<RecordOf<'collection'>> {
  const record = (await records.next()).value?.record;
  if (record?.type !== 'collection') throw refusal('The export names no collection after its header.');
  return record;
}

async function* unpacked(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const unpacker = new Unpacker(LIMITS);
  yield* unpacker.blocks(chunks);
  if (unpacker.failure !== undefined) throw unpacker.failure.error;
  if (unpacker.fault !== undefined) throw refusal(`The file cannot be unpacked: ${unpacker.fault.split(';')[0]}.`);
  if (unpacker.hasRemainder) throw refusal('Something else follows the gzip data of the export.');
}

function assertHeader(line: JsonLine): void {
  const version = 'value' in line ? Header.safeParse(line.value).data?.version : undefined;
  if (version === undefined) {
    throw refusal(
      'The file does not start with the line that "pageprint export" writes first. For a file of pages, use "pageprint add".',
    );
  }
  if (version > EXPORT_VERSION) {
    throw refusal(
      `The export is from a newer release (version ${version}; this one reads up to ${EXPORT_VERSION}). Upgrade pageprint.`,
    );
  }
}

function recordIn({ line, value }: { line: number; value: unknown }): ExportRecord {
  try {
    return parse(ExportRecord, value, 'record');
  } catch (error) {
    throw error instanceof Problem ? refusal(`Line ${line} of the export is not valid: ${error.message}.`) : error;
  }
}
