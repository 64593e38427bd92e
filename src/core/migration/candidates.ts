// The new pages that an old page is compared with.
import { groupedBy } from '../../util/lists.js';
import { pathAndQueryOf } from '../../util/url.js';
import { candidateOf, scoreOf, type CandidatePair } from './pair.js';
import type { PageTerms } from './page-terms.js';
import { cosine, searchAmong, weighByRarity } from './tf-idf.js';

const FIELDS = ['text', 'title', 'address'] as const;
const NEAREST = 8;

/** A cosine from which two pages have the same text, but for small edits. */
export const SAME_TEXT = 0.8;

export function byScore(pairs: CandidatePair[]): CandidatePair[] {
  const scores = new Map(pairs.map((pair) => [pair, scoreOf(pair)]));
  return pairs.sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
}

/** The pages at the top of a site, and of each of its languages. */
function homesOf(site: PageTerms[]): Set<PageTerms> {
  const top = site.reduce(
    (least, { place }) => (place.path.length < least.length ? place.path : least),
    site[0].place.path,
  );
  const isAboveAll = site.length > 1 && site.every(({ place }) => `${place.path}/`.startsWith(`${top}/`));
  const root = isAboveAll ? top : '';
  const isHome = ({ place: { path }, lang }: PageTerms): boolean =>
    path === root || path.toLowerCase().replace(/[-_][a-z]{2,4}$/, '') === `${root.toLowerCase()}/${lang}`;
  return new Set(site.filter(isHome));
}

/** Both sites must have pages. It weighs their terms, in place. */
export class Candidates {
  readonly #news: PageTerms[];
  readonly #searches: ReturnType<typeof searchAmong>[];
  /** By URL, and by path: a staging site's canonicals name the live host. */
  readonly #byUrl: Map<string, PageTerms>;
  readonly #byPath: Map<string | undefined, PageTerms[]>;
  readonly #byWords: Map<string, PageTerms[]>;
  readonly #oldHomes: Set<PageTerms>;
  readonly #newHomes: Set<PageTerms>;

  constructor(olds: PageTerms[], news: PageTerms[]) {
    for (const field of FIELDS) weighByRarity([olds, news].map((site) => site.map((page) => page[field])));
    this.#news = news;
    this.#searches = FIELDS.map((field) => searchAmong(news.map((page) => page[field])));
    this.#byUrl = new Map(news.flatMap((page) => [page.url, pathAndQueryOf(page.url)].map((name) => [name, page])));
    this.#byPath = groupedBy(news, ({ place }) => place.path);
    this.#byWords = groupedBy(news, ({ place }) => place.words.join());
    [this.#oldHomes, this.#newHomes] = [homesOf(olds), homesOf(news)];
  }

  /** The nearest by text, title and address, the best first. */
  of(from: PageTerms): CandidatePair[] {
    const found = FIELDS.flatMap((field, i) => this.#searches[i](from[field], NEAREST).map((at) => this.#news[at]));
    const sameAddress = this.#byWords.get(from.place.words.join())?.slice(0, NEAREST) ?? [];
    return this.widened(from, [], [...sameAddress, ...found, ...(this.#oldHomes.has(from) ? this.#newHomes : [])]);
  }

  at(path: string | undefined): PageTerms[] {
    return this.#byPath.get(path) ?? [];
  }

  /** `pairs`, and one for each of the other pages that may be a successor. */
  widened(from: PageTerms, pairs: CandidatePair[], others: PageTerms[]): CandidatePair[] {
    const known = new Set(pairs.map(({ to }) => to));
    const added = [...new Set(others.map((page) => this.#canonicalOf(page)))]
      .filter((to) => !known.has(to))
      .map((to) => candidateOf(from, to, this.#oldHomes.has(from) && this.#newHomes.has(to)))
      // Search engines take a redirect to the home page for a 404, unless the page has become the home page.
      .filter(({ to, evidence }) => !this.#newHomes.has(to) || evidence.home === 1 || evidence.text >= SAME_TEXT);
    return byScore([...pairs, ...added]);
  }

  /** A canonical to another text is a mistake, which must not draw the redirects after it. */
  #canonicalOf(page: PageTerms): PageTerms {
    const { canonical } = page;
    if (canonical === null) return page;
    const named = this.#byUrl.get(canonical) ?? this.#byUrl.get(pathAndQueryOf(canonical));
    return named !== undefined && cosine(page.text, named.text) >= SAME_TEXT ? named : page;
  }
}
