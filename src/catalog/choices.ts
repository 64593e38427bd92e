// What users say of a cluster: which page to keep, and whether it is meant to be one.
import { randomUUID } from 'node:crypto';
import type { Choice } from '../store/sites.js';
import type { PageRow, Reader, Writer } from '../store/store.js';
import { pace } from '../store/pace.js';

/** A scan knows a page by its URL, and a CMS may later give the same page an id. */
export const nameOf = ({ id, url }: PageRow): string => url ?? id;

export class Choices {
  readonly #collection: number;
  readonly #byPage: Map<string, Choice>;

  private constructor(collection: number, all: Choice[]) {
    this.#collection = collection;
    this.#byPage = new Map(all.map((choice) => [choice.page, choice]));
  }

  static async of(reader: Reader, collection: number): Promise<Choices> {
    return new Choices(collection, await reader.sites.choices(collection));
  }

  pinOf(page: PageRow): number | null {
    return this.#of(page).pin;
  }

  /** A page that joins an accepted cluster opens it again; one that leaves does not. */
  accepts(cluster: PageRow[]): boolean {
    const { acceptance } = this.#of(cluster[0]);
    return acceptance !== null && cluster.every((page) => this.#of(page).acceptance === acceptance);
  }

  /** Without a page, takes the cluster's pins away. */
  async pin(writer: Writer, cluster: PageRow[], primary: PageRow | undefined): Promise<void> {
    const pin = Date.now();
    await this.#change(writer, cluster, (page) => ({ pin: primary && nameOf(page) === nameOf(primary) ? pin : null }));
  }

  async accept(writer: Writer, cluster: PageRow[], isAccepted: boolean): Promise<void> {
    const acceptance = isAccepted ? randomUUID() : null;
    await this.#change(writer, cluster, () => ({ acceptance }));
  }

  #of(page: PageRow): Choice {
    return this.#byPage.get(nameOf(page)) ?? { page: nameOf(page), pin: null, acceptance: null };
  }

  async #change(writer: Writer, cluster: PageRow[], changeOf: (page: PageRow) => Partial<Choice>): Promise<void> {
    for (const page of cluster) {
      const old = this.#of(page);
      const choice = { ...old, ...changeOf(page) };
      if (choice.pin === old.pin && choice.acceptance === old.acceptance) continue;
      this.#byPage.set(choice.page, choice);
      await writer.sites.putChoice(this.#collection, choice);
      await pace();
    }
  }
}
