// How much each URL matters, by its traffic and by the site's links.
import type { StoredCollection } from '../../store/collections.js';
import type { Reader } from '../../store/store.js';
import { unlistedOf, type Traffic } from '../../store/traffic.js';
import { originOf } from '../../util/url.js';
import { walk } from '../../util/walk.js';
import type { LinkGraph, LinkGraphCache } from './link-graph.js';

/** Where there is traffic it says more than links, which then speak for the pages that are too new to have any. */
const SHARE_OF_VIEWS = 0.9;

/** A URL that passes its rank on still needs a look now and then. */
const LEAST_IMPORTANCE = 0.01;

/** A click-through rate is believed by half at this many impressions. */
const TELLING_IMPRESSIONS = 100;
const WIDEST_APPEAL = 2;

export interface PageStats extends Omit<Traffic, 'url'> {
  linkRank: number;
  inlinks: number;
  /** The largest of what its sender stated, its logged views and its clicks. They count the same visitors. */
  views: number;
  /** Set if its views are unknown, as it is missing from an export that was cut. */
  viewsAtMost: number | null;
  /** Its views and its link rank in one figure: 1 for an average page. */
  importance: number;
  /** Its click-through rate against the site's, as a factor from a half to 2. */
  appeal: number;
}

const NO_TRAFFIC = { views: 0, crawls: 0, variantCrawls: 0, clicks: null, impressions: null };

const sumOf = (a: number | null, b: number | null): number | null =>
  a === null && b === null ? null : (a ?? 0) + (b ?? 0);

export class Importance {
  readonly graph: LinkGraph;
  readonly #traffic = new Map<string, Omit<Traffic, 'url'>>();
  readonly #total = { views: 0, clicks: 0, impressions: 0 };
  readonly #mostUnlistedClicks = new Map<string, number>();

  private constructor(graph: LinkGraph) {
    this.graph = graph;
  }

  static async of(reader: Reader, graphs: LinkGraphCache, collection: StoredCollection): Promise<Importance> {
    const importance = new Importance(await graphs.of(reader, collection));
    const { traffic } = reader;
    for await (const rows of walk(traffic.all.bind(traffic, collection.key), ({ url }) => url))
      for (const row of rows) importance.#add(row);
    return importance;
  }

  statsOf({ url, views: stated }: { url: string | null; views: number | null }): PageStats {
    const traffic = this.#traffic.get(url ?? '') ?? NO_TRAFFIC;
    const views = Math.max(stated ?? 0, traffic.views, traffic.clicks ?? 0);
    const [linkRank, inlinks] = [this.graph.rankOf(url), this.graph.inlinksOf(url)];
    const allViews = Math.max(this.graph.statedViews, this.#total.views);
    const isUnlisted = url !== null && views === 0 && traffic.clicks === null && this.#mostUnlistedClicks.size > 0;
    const viewsAtMost = (isUnlisted && this.#mostUnlistedClicks.get(originOf(url))) || null;
    const likely = viewsAtMost === null ? views : Math.min(viewsAtMost, linkRank * allViews);
    const share = allViews === 0 ? linkRank : (SHARE_OF_VIEWS * likely) / allViews + (1 - SHARE_OF_VIEWS) * linkRank;
    const importance = Math.max(LEAST_IMPORTANCE, share * Math.max(1, this.graph.size));
    const { clicks, impressions, crawls, variantCrawls } = traffic;
    return {
      views,
      viewsAtMost,
      clicks,
      impressions,
      crawls,
      variantCrawls,
      linkRank,
      inlinks,
      importance,
      appeal: this.#appealOf(traffic),
    };
  }

  /** A redirect's visitors are its target's. Googlebot's visits stay with the URL that it asked for. */
  #add({ url, views, clicks, impressions, crawls, variantCrawls }: Traffic): void {
    if (url === unlistedOf(originOf(url))) return void this.#mostUnlistedClicks.set(originOf(url), clicks ?? 0);
    this.#traffic.set(url, { ...(this.#traffic.get(url) ?? NO_TRAFFIC), crawls, variantCrawls });
    const destination = this.graph.destinationOf(url);
    const old = this.#traffic.get(destination) ?? NO_TRAFFIC;
    this.#traffic.set(destination, {
      ...old,
      views: old.views + views,
      clicks: sumOf(old.clicks, clicks),
      impressions: sumOf(old.impressions, impressions),
    });
    this.#total.views += Math.max(views, clicks ?? 0);
    this.#total.clicks += clicks ?? 0;
    this.#total.impressions += impressions ?? 0;
  }

  #appealOf({ clicks, impressions }: Pick<Traffic, 'clicks' | 'impressions'>): number {
    const usual = this.#total.clicks / this.#total.impressions;
    if (clicks === null || impressions === null || !(usual > 0 && usual < Infinity)) return 1;
    const rate = (clicks + usual * TELLING_IMPRESSIONS) / (impressions + TELLING_IMPRESSIONS);
    return Math.min(WIDEST_APPEAL, Math.max(1 / WIDEST_APPEAL, Math.sqrt(rate / usual)));
  }
}
