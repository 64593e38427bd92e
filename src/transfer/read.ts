// Reads an export, and refuses one that is foreign, damaged or incomplete.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { INSTALLATION_FORMAT, INSTALLATION_VERSION, InstallationRecord } from '../contract/installation.js';
import { readJsonLines, type JsonLine } from '../contract/ndjson.js';
import { Problem, parse } from '../contract/problem.js';
import { EXPORT_FORMAT, EXPORT_VERSION, ExportRecord, type RecordOf } from '../contract/transfer.js';
import { Unpacker } from '../formats/unpacker.js';
import { lineOf } from './lines.js';

const Header = z.object({ format: z.enum([EXPORT_FORMAT, INSTALLATION_FORMAT]), version: z.int() });

type AnyRecord = ExportRecord | InstallationRecord;
type Inner<Record> = Exclude<Record, { type: 'header' | 'lost' | 'end' }>;

interface Format<Record> {
  name: z.infer<typeof Header>['format'];
  version: number;
  schema: z.ZodType<Record>;
  /** What is said of a file in the other format. */
  mismatch: string;
}

const COLLECTION: Format<ExportRecord> = {
  ...{ name: EXPORT_FORMAT, version: EXPORT_VERSION, schema: ExportRecord },
  mismatch: 'The file holds a whole installation, with its keys. Only "pageprint import FILE --db …" reads it.',
};

const INSTALLATION: Format<InstallationRecord> = {
  ...{ name: INSTALLATION_FORMAT, version: INSTALLATION_VERSION, schema: InstallationRecord },
  mismatch: 'The file holds one collection, not a whole installation.',
};

export interface ReadRecord<Record> {
  record: Record;
  line: number;
  bytes: number;
}

/** The records between the header and the end. Only if it finishes without an error were they all there. */
export type RecordStream<Record> = AsyncGenerator<ReadRecord<Inner<Record>>, void>;

export const refusal = (cause: string): Problem => new Problem('invalid_request', `${cause} Nothing was imported.`);

/** `lost` gets what the export says that it lacks. */
export const readExport = (chunks: AsyncIterable<Uint8Array>, lost: string[] = []): RecordStream<ExportRecord> =>
  read(chunks, COLLECTION, lost);

export const readInstallation = (
  chunks: AsyncIterable<Uint8Array>,
  lost: string[] = [],
): RecordStream<InstallationRecord> => read(chunks, INSTALLATION, lost);

/** It reads no further than the header. */
export async function holdsInstallation(chunks: AsyncIterable<Uint8Array>): Promise<boolean> {
  for await (const line of readJsonLines(unpacked(chunks))) return headerIn(line)?.format === INSTALLATION_FORMAT;
  return false;
}

async function* read<Record extends AnyRecord>(
  chunks: AsyncIterable<Uint8Array>,
  format: Format<Record>,
  lost: string[],
): RecordStream<Record> {
  let [count, hasEnded] = [0, false];
  const hash = createHash('sha256');
  const lines = readJsonLines(unpacked(chunks));
  for await (const line of lines) {
    if (hasEnded) throw refusal(`Line ${line.line} follows the end of the export.`);
    if (count === 0) assertHeader(line, format);
    if ('problem' in line) {
      if ((await lines.next()).done) break;
      throw refusal(`Line ${line.line} of the export is damaged: ${line.problem.message.replace(/\.$/, '')}.`);
    }
    const record: AnyRecord = recordIn(line, format.schema);
    if (record.type === 'end') {
      if (record.records !== count)
        throw refusal(`The export was written with ${record.records} records before its end, but has ${count}.`);
      if (record.sha256 !== undefined && record.sha256 !== hash.digest('hex'))
        throw refusal('The export is damaged or was edited: its checksum does not match.');
      hasEnded = true;
    } else if (record.type === 'lost') lost.push(record.what);
    else if (record.type !== 'header') yield { record: record as Inner<Record>, line: line.line, bytes: line.bytes };
    else if (count > 0) throw refusal(`Line ${line.line} starts another export.`);
    // A line that is written again from its value is the same, whatever has become of its line break.
    if (!hasEnded) hash.update(lineOf(line.value));
    count += 1;
  }
  if (count === 0) throw refusal('The file is empty.');
  if (!hasEnded) throw refusal(`The export is cut short after ${count} records. Export or copy it again.`);
}

/** Takes the record with which a collection starts. */
export async function collectionIn(records: RecordStream<ExportRecord>): Promise<RecordOf<'collection'>> {
  const record = (await records.next()).value?.record;
  if (record?.type !== 'collection') throw refusal('The export names no collection after its header.');
  return record;
}

/** Takes the record with which an installation starts, and gives the names of its collections. */
export async function collectionNamesIn(records: RecordStream<InstallationRecord>): Promise<string[]> {
  const record = (await records.next()).value?.record;
  if (record?.type !== 'installation') throw refusal('The export does not list its collections after its header.');
  return record.collections;
}

async function* unpacked(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const unpacker = new Unpacker();
  yield* unpacker.blocks(chunks);
  if (unpacker.failure !== undefined) throw unpacker.failure.error;
  if (unpacker.fault !== undefined) throw refusal(`The file cannot be unpacked: ${unpacker.fault.split(';')[0]}.`);
  if (unpacker.hasRemainder) throw refusal('Something else follows the gzip data of the export.');
}

const headerIn = (line: JsonLine): z.infer<typeof Header> | undefined =>
  'value' in line ? Header.safeParse(line.value).data : undefined;

function assertHeader(line: JsonLine, format: Format<AnyRecord>): void {
  const header = headerIn(line);
  if (header === undefined) {
    throw refusal(
      'The file does not start with the line that "pageprint export" writes first. For a file of pages, use "pageprint add".',
    );
  }
  if (header.format !== format.name) throw refusal(format.mismatch);
  if (header.version > format.version) {
    throw refusal(
      `The export is from a newer release (version ${header.version}; this one reads up to ${format.version}). Upgrade pageprint.`,
    );
  }
}

function recordIn({ line, value }: { line: number; value: unknown }, schema: z.ZodType<AnyRecord>): AnyRecord {
  try {
    return parse(schema, value, 'record');
  } catch (error) {
    throw error instanceof Problem ? refusal(`Line ${line} of the export is not valid: ${error.message}.`) : error;
  }
}
