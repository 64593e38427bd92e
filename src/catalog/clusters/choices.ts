// What users say of a cluster: which page to keep, and whether it is meant to be one.
import { randomUUID } from 'node:crypto';
import type { PageRow } from '../../store/pages.js';
import type { Choice } from '../../store/sites.js';
import type { Reader, Writer } from '../../store/store.js';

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
    return this.#sharedBy(cluster).length > 0;
  }

  /** Takes the pins of `rivals` away, and gives `primary` one that is later than any other. */
  async pin(writer: Writer, rivals: PageRow[], primary: PageRow | undefined): Promise<void> {
    await this.#change(writer, rivals, () => ({ pin: null }));
    const pin = [...this.#byPage.values()].reduce(
      (latest, other) => Math.max(latest, (other.pin ?? 0) + 1),
      Date.now(),
    );
    await this.#change(writer, primary ? [primary] : [], () => ({ pin }));
  }

  /** On trial, a cluster's pages may be in other clusters too, whose acceptances stay. */
  async accept(writer: Writer, cluster: PageRow[], isAccepted: boolean, isOnTrial: boolean): Promise<void> {
    const shared = this.#sharedBy(cluster);
    if (isAccepted && shared.length > 0) return;
    const added = isAccepted ? [randomUUID()] : [];
    await this.#change(writer, cluster, (page) => {
      const kept = isOnTrial ? this.#acceptancesOf(page).filter((one) => !shared.includes(one)) : [];
      return { acceptance: [...kept, ...added].join(' ') || null };
    });
  }

  #acceptancesOf(page: PageRow): string[] {
    return this.#of(page).acceptance?.split(' ') ?? [];
  }

  #sharedBy(cluster: PageRow[]): string[] {
    return this.#acceptancesOf(cluster[0]).filter((one) =>
      cluster.every((page) => this.#acceptancesOf(page).includes(one)),
    );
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
    }
  }
}
