import type { InstallationRecord, Moved } from '../../contract/installation.js';
import type { RecordStream } from '../read.js';

/** Divides the records of an installation where each collection starts. */
export class Sections {
  /** The collection at which the last body stopped. Undefined at the end of the export. */
  head: Moved<'collection'> | undefined;
  readonly #records: RecordStream<InstallationRecord>;

  constructor(records: RecordStream<InstallationRecord>) {
    this.#records = records;
  }

  /** The records up to the next collection. */
  async *body(): RecordStream<InstallationRecord> {
    this.head = undefined;
    for (let next = await this.#records.next(); !next.done; next = await this.#records.next()) {
      const { record } = next.value;
      if (record.type === 'collection') return void (this.head = record);
      yield next.value;
    }
  }
}
