// Whether search engines are already told what to do with a cluster, so that at most one of its pages competes.
import { isHeeded, type Alternate, type Indexing } from '../extract/indexing/indexing.js';

export const RESOLVERS = [
  'canonical',
  'noindex',
  'hreflang',
  'accepted',
  'acceptedFolder',
  'subjects',
  'pagination',
  'placeholder',
] as const;

export type Resolver = (typeof RESOLVERS)[number];

export interface Directed extends Pick<Indexing, 'canonical' | 'noindex'> {
  url: string | null;
}

interface Remainder<Page> {
  /** The cluster's pages that still compete. */
  pages: Page[];
  /** The URLs outside the cluster that compete in the place of its pages. */
  outside: string[];
  /** What took the others out. */
  by: Resolver[];
}

export const pointsAway = ({ url, canonical }: Directed): boolean => canonical !== null && canonical !== url;

/** What is left after noindex and canonical. Undefined if canonicals lead in a loop, or to a noindex page. */
export function remainderOf<Page extends Directed>(cluster: Page[]): Remainder<Page> | undefined {
  const byUrl = new Map(cluster.map((page) => [page.url, page]));
  const [pages, outside] = [new Map<string | Page, Page>(), new Set<string>()];
  /** The page from which the walk began that first passed each page. */
  const passedFrom = new Map<Page, Page>();
  const indexable = cluster.filter(({ noindex }) => !noindex);
  for (const start of indexable) {
    let page: Page | undefined = start;
    while (page !== undefined && !passedFrom.has(page)) {
      if (page.noindex) return undefined;
      passedFrom.set(page, start);
      const target: string | null = pointsAway(page) ? page.canonical : null;
      if (target === null) pages.set(page.url ?? page, page);
      else if (!byUrl.has(target)) outside.add(target);
      page = target === null ? undefined : byUrl.get(target);
    }
    if (page !== undefined && passedFrom.get(page) === start) return undefined;
  }
  const by: Resolver[] = indexable.some(pointsAway) ? ['canonical'] : [];
  if (indexable.length < cluster.length) by.push('noindex');
  return { pages: [...pages.values()], outside: [...outside], by };
}

/** Whether two pages name each other as alternates in a way that search engines heed, and for different audiences. */
export function areAlternates(...pages: { url: string | null; alternates: Alternate[] }[]): boolean {
  const codes = new Map(pages.map(({ url }) => [url, new Set<string>()]));
  for (const { url: own, alternates } of pages) {
    const named = new Set([own]);
    for (const { lang, url } of alternates.filter(isHeeded))
      if (codes.get(url)?.add(lang.toLowerCase())) named.add(url);
    if (named.size < pages.length) return false;
  }
  // Sites often make each version its own x-default, which does no harm beside a language.
  const languages = [...codes.values()].flatMap((all) =>
    [...all].filter((code) => code !== 'x-default' || all.size === 1),
  );
  return new Set(languages).size === languages.length;
}
