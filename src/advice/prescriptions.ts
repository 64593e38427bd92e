// Which page of a cluster is to give way to which.
import type { RankedCluster } from '../catalog/ranked-cluster.js';
import { pace } from '../store/pace.js';
import { primaryOf } from '../match/primary.js';
import type { PageRow } from '../store/store.js';
import { appendTo } from '../text/lists.js';
import { alternatesOf, competes, type Audit } from './audit.js';
import { spellingKey } from './cause.js';
import { showsPost, treatmentOf, type Treatment } from './cure.js';
import { oncePerAudit } from './once.js';

/** A page that is less alike than this has no quarrel with the page to keep, only with a third that is like both. */
const STRANGER = 0.1;

/** Each further page to keep is compared with all that are left, so a long chain of look-alikes is cut short. */
const MOST_KEPT = 4;

const prescribed = oncePerAudit(() => new Map<RankedCluster, readonly Prescription[]>());

export interface Prescription extends Treatment {
  page: PageRow;
  /** The primary, or a page that stays beside it. */
  kept: PageRow;
  similarity: number;
}

/** One for each page of a cluster that needs something done. */
export async function prescriptionsFor(audit: Audit, cluster: RankedCluster): Promise<readonly Prescription[]> {
  const prescriptions = prescribed(audit).get(cluster) ?? (await prescribeFor(audit, cluster));
  prescribed(audit).set(cluster, prescriptions);
  return prescriptions;
}

async function prescribeFor(audit: Audit, cluster: RankedCluster): Promise<Prescription[]> {
  if (cluster.resolvedBy !== undefined) return [];
  const [primary, ...others] = audit.rowsOf(cluster.pages);
  // Then every page names another, which is a conflict of canonicals.
  if (!competes(primary) && !cluster.isPinned) return [];
  const prescriptions: Prescription[] = [];
  let left = [primary, ...others.filter(({ noindex }) => !noindex)];
  let kept = cluster.isPinned ? primary : orItsPost(audit, primary, left);
  for (let round = 1; ; round += 1) {
    const prescriber = await Prescriber.of(audit, kept);
    const strangers: PageRow[][] = [];
    for (const spellings of await bySpelling(left.filter((page) => page !== kept))) {
      if (audit.method === 'passages' && round < MOST_KEPT && (await prescriber.areStrangers(spellings)))
        strangers.push(spellings);
      else
        for (const one of await prescriber.forSpellings(spellings))
          if (!isFollowed(audit, one)) prescriptions.push(one);
    }
    left = strangers.flat();
    const next = bestOf(audit, left);
    if (next === undefined) return prescriptions;
    kept = orItsPost(audit, next, left);
  }
}

function bestOf(audit: Audit, pages: PageRow[], favoured = new Set<string | null>()): PageRow | undefined {
  const contenders = pages.filter(competes).map((page) => {
    const { views, linkRank } = audit.standingOf(page);
    return { ...page, views, linkRank, pin: Number(favoured.has(page.url)), row: page };
  });
  return contenders.length === 0 ? undefined : primaryOf(contenders).page.row;
}

function orItsPost(audit: Audit, best: PageRow, pages: PageRow[]): PageRow {
  const posts = pages.filter((page) => showsPost(best, page));
  return bestOf(audit, posts) ?? best;
}

const keyOf = ({ url, key }: PageRow): string | number => (url === null ? key : spellingKey(url));

async function bySpelling(pages: PageRow[]): Promise<Iterable<PageRow[]>> {
  const groups = new Map<string | number, PageRow[]>();
  for (const page of pages) {
    appendTo(groups, keyOf(page), page);
    await pace();
  }
  return groups.values();
}

function isFollowed(audit: Audit, { page: { url, canonical }, kept }: Prescription): boolean {
  return url !== null && (url === kept.url || (canonical !== null && audit.destinationOf(canonical) === kept.url));
}

class Prescriber {
  readonly #audit: Audit;
  readonly #primary: PageRow;
  readonly #alternates: Set<string | null>;
  /** The known similarities to the primary. */
  readonly #similarities: Map<number, number>;

  private constructor(audit: Audit, primary: PageRow, alternates: Set<string | null>, pairs: Map<number, number>) {
    this.#audit = audit;
    this.#primary = primary;
    this.#alternates = alternates;
    this.#similarities = pairs;
  }

  static async of(audit: Audit, primary: PageRow): Promise<Prescriber> {
    const pairs = await audit.reader.pairsOf(audit.collection, primary.key);
    const similarities = new Map(pairs.map(({ other, similarity }) => [other, similarity]));
    return new Prescriber(audit, primary, await alternatesOf(audit, primary), similarities);
  }

  async areStrangers(spellings: PageRow[]): Promise<boolean> {
    if (keyOf(spellings[0]) === keyOf(this.#primary)) return false;
    for (const page of spellings) if ((await this.#prescribe(page)).similarity >= STRANGER) return false;
    return true;
  }

  /** Where the red can stays beside the green one, `/red/` goes to `/red`. */
  async forSpellings(spellings: PageRow[]): Promise<Prescription[]> {
    const head =
      keyOf(spellings[0]) === keyOf(this.#primary) ? undefined : bestOf(this.#audit, spellings, this.#alternates);
    const cureOfHead = head && !this.#alternates.has(head.url) ? (await this.#prescribe(head)).cure : undefined;
    const prescriptions: Prescription[] = [];
    for (const page of spellings.filter(({ url }) => !this.#alternates.has(url))) {
      const isBesideHead = head !== undefined && page !== head && cureOfHead !== 'redirect';
      const toHead = isBesideHead ? await this.#prescribe(page, head) : undefined;
      // A canonical must not name a page that is itself to name another.
      const isSound = toHead !== undefined && (toHead.cure === 'redirect' || cureOfHead !== 'canonical');
      prescriptions.push(isSound ? toHead : await this.#prescribe(page));
    }
    return prescriptions;
  }

  async #prescribe(page: PageRow, kept = this.#primary): Promise<Prescription> {
    const { reader, texts, threshold } = this.#audit;
    const stored = kept === this.#primary ? this.#similarities.get(page.key) : undefined;
    const similarity = stored ?? texts.similarity(await texts.masked(reader, kept), await texts.masked(reader, page));
    if (kept === this.#primary) this.#similarities.set(page.key, similarity);
    await pace();
    return { page, kept, similarity, ...treatmentOf(page, kept, similarity, threshold) };
  }
}
