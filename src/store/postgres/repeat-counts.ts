import type { Repeat } from '../store.js';
import type { Connection } from './connection.js';
import { templateWrites } from './template-statements.js';

interface Known {
  repeat: Repeat;
  /** The count in its row. */
  written: number;
}

interface Site {
  collection: number;
  site: number;
}

/**
 * The repeats that a transaction has met. A site's template is on each of its pages, and each update of a row leaves a
 * version that the next must step over, so further holders are counted here and written once.
 */
export class RepeatCounts {
  readonly #connection: Connection;
  readonly #sites = new Map<string, Site & { known: Map<number, Known> }>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Counts a new holder of the sentences, and gives those that are repeats. */
  async countIn(site: Site, sentences: number[]): Promise<Repeat[]> {
    const known = this.#of(site);
    const keys: number[] = [];
    for (const sentence of sentences) {
      const met = known.get(sentence);
      if (met === undefined) keys.push(sentence);
      else met.repeat.pages += 1;
    }
    for (const repeat of await this.#connection.all(templateWrites.countIn, { ...site, keys }))
      known.set(repeat.sentence, { repeat, written: repeat.pages });
    return sentences.flatMap((sentence) => {
      const met = known.get(sentence);
      return met === undefined ? [] : { ...met.repeat };
    });
  }

  /** Call it with each change of a row's sample. */
  decided(collection: number, { site, sentence, sample, isTemplate }: Repeat): void {
    const met = this.#of({ collection, site }).get(sentence);
    if (met !== undefined) Object.assign(met.repeat, { sample, isTemplate });
  }

  /** Call it before the rows' counts are read or changed in any other way, and before the commit. */
  async flush(): Promise<void> {
    for (const [name, { collection, known }] of this.#sites) {
      this.#sites.delete(name);
      for (const { repeat, written } of known.values()) {
        if (repeat.pages !== written) await this.#connection.send(templateWrites.setCount, { collection, ...repeat });
      }
    }
  }

  #of({ collection, site }: Site): Map<number, Known> {
    const name = `${collection} ${site}`;
    const entry = this.#sites.get(name) ?? { collection, site, known: new Map<number, Known>() };
    this.#sites.set(name, entry);
    return entry.known;
  }
}
