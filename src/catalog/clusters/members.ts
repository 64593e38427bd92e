// The pages of clusters, with all that is needed to choose among them and to classify them.
import type { Member } from '../../core/clusters/classes/classify.js';
import { headingOf } from '../../core/clusters/classes/heading.js';
import type { Mirrors } from '../../core/clusters/classes/mirrors.js';
import { weightedLinks } from '../../core/extract/links/references.js';
import { blanked } from '../../core/fingerprint/ignored.js';
import { comparable } from '../../core/match/comparable.js';
import { matcherOf } from '../../core/match/matchers/matchers.js';
import { LINKS_OF_INDEX } from '../../core/match/verdict.js';
import { placeholderOf } from '../../core/pages/placeholder.js';
import { isSoft404, type MissingPage } from '../../core/pages/soft-404.js';
import { siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { folderNamed, isInFolder, type Folder } from '../../util/folder.js';
import { originOf } from '../../util/url.js';
import type { Importance } from '../importance/importance.js';
import type { TextCache } from '../text-cache.js';
import { Choices } from './choices.js';
import type { Scope } from './scope.js';

export type StoredMember = PageRow & Member;

const foldersNamed = (names: string[]): Folder[] => names.flatMap((name) => folderNamed(name) ?? []);

/** Reads within one snapshot. */
export class Members {
  readonly #preferred: Folder[];
  readonly #accepted: Folder[];

  private constructor(
    readonly reader: Reader,
    readonly texts: TextCache,
    readonly scope: Scope,
    readonly importance: Importance | undefined,
    readonly choices: Choices,
    readonly missingPages: Map<string, MissingPage>,
  ) {
    this.#preferred = foldersNamed(scope.settings.preferredFolders).reverse();
    this.#accepted = foldersNamed(scope.settings.acceptedFolders);
  }

  static async in(
    reader: Reader,
    texts: TextCache,
    scope: Scope,
    importance: Importance | undefined,
  ): Promise<Members> {
    const { key } = scope.collection;
    const [choices, missingPages] = [await Choices.of(reader, key), await reader.sites.missingPages(key)];
    return new Members(reader, texts, scope, importance, choices, missingPages);
  }

  /** `rows` are one cluster. */
  async of(rows: PageRow[], mirrors?: Mirrors): Promise<StoredMember[]> {
    const { reader, importance } = this;
    const declared = await reader.sites.alternates(
      this.scope.collection.key,
      rows.map(({ key }) => key),
    );
    const members: StoredMember[] = [];
    for (const row of rows) {
      const { key, url, canonical } = row;
      const { views = row.views, viewsAtMost, linkRank = 0 } = importance?.statsOf(row) ?? {};
      const alternates = declared.get(key) ?? [];
      members.push({
        ...row,
        views,
        viewsAtMost,
        linkRank,
        alternates,
        // In a folder, a canonical of `/a/index.html` names the page `/a/`.
        canonical: canonical !== null && importance?.graph.destinationOf(canonical) === url ? url : canonical,
        heading: headingOf(row),
        pin: this.choices.pinOf(row),
        preference: this.#preferred.findLastIndex((folder) => url !== null && isInFolder(url, folder)) + 1,
        isAlternate: alternates.some((alternate) => alternate.url === url),
        isMirrored: false,
        sitePages: importance?.graph.pagesBySite.get(siteOf(url)) ?? 0,
        ...this.#readersOf(row),
      });
    }
    for (const copy of mirrors?.copiesAmong(members) ?? []) copy.isMirrored = true;
    return members;
  }

  /** Has a member of an earlier snapshot read through this one. */
  adopt(member: StoredMember): void {
    Object.assign(member, this.#readersOf(member));
  }

  #readersOf(row: PageRow): Pick<Member, 'text' | 'isIndex' | 'links'> {
    const { reader, texts } = this;
    return {
      // Each is read about once, so the cache would only fill the heap.
      text: async () => texts.known(row.digest)?.text ?? blanked(await reader.analysis(row.key)),
      isIndex: async () => (await reader.analysis(row.key)).linkShare > LINKS_OF_INDEX,
      async links() {
        const references = await reader.sites.references(row.key);
        return references === undefined ? [] : weightedLinks(references).map((link) => link.url);
      },
    };
  }

  isAccepted({ url }: PageRow): boolean {
    return url !== null && this.#accepted.some((folder) => isInFolder(url, folder));
  }

  /** Whether what was read is a login wall, a "not found" or the like, and not the page. */
  lacksContent(page: PageRow): boolean {
    const missing = page.url === null ? undefined : this.missingPages.get(originOf(page.url));
    return placeholderOf(page) !== undefined || isSoft404(page, missing);
  }

  /** Gives each page's similarity to `kept`, or undefined if the comparison would not call the two duplicates. */
  async similaritiesTo(kept: PageRow): Promise<(page: PageRow) => Promise<number | undefined>> {
    const { reader, texts } = this;
    const { collection, settings } = this.scope;
    const stored = new Map(
      (await reader.pairsOf(collection.key, kept.key)).map((pair) => [pair.other, pair.similarity]),
    );
    const aligned = async (page: PageRow): Promise<number> =>
      stored.get(page.key) ?? texts.similarity(await texts.counted(reader, kept), await texts.counted(reader, page));
    return async (page) => {
      if (settings.method !== 'passages') {
        const [a, b] = [comparable(await reader.analysis(page.key)), comparable(await reader.analysis(kept.key))];
        return matcherOf(settings.method).score(a, b, settings).duplicate ? aligned(page) : undefined;
      }
      // Only among pages with frequent fingerprints are there duplicates with no stored pair.
      const similarity = page.sampled || kept.sampled ? await aligned(page) : (stored.get(page.key) ?? 0);
      return similarity >= settings.threshold ? similarity : undefined;
    };
  }
}
