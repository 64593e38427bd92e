// The addresses of the views. All are relative, so that they work under any path that a proxy gives the service.
import { createContext } from 'hono/jsx';

type Query = Record<string, string | number | boolean | null | undefined>;

/** Where the evidence is. A report has only some of it. */
export interface EvidenceLinks {
  page(id: string): string | undefined;
  cluster(id: string): string | undefined;
  compare(a: string, b: string): string | undefined;
}

export const LinksContext = createContext<EvidenceLinks>({
  page: () => undefined,
  cluster: () => undefined,
  compare: () => undefined,
});

export function searchOf(query: Query): string {
  const set = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  return set.length === 0
    ? ''
    : `?${new URLSearchParams(set.map(([name, value]) => [name, String(value)])).toString()}`;
}

const LISTS = { clusters: 'Clusters', findings: 'Findings' };

const isList = (name: string): name is keyof typeof LISTS => Object.hasOwn(LISTS, name);

export class Places implements EvidenceLinks {
  readonly #root: string;
  readonly #url: URL;
  readonly #collection: string;
  readonly #rule: Query;

  /** `rule` is carried along to the views that depend on it. */
  constructor(url: URL, collection: string, rule: Query) {
    this.#root = '../'.repeat(url.pathname.split('/').length - 2) || './';
    this.#url = url;
    this.#collection = collection;
    this.#rule = rule;
  }

  top(path = '', query: Query = {}): string {
    return this.#root + path + searchOf(query);
  }

  of(collection: string, path = '', query: Query = {}): string {
    return this.top(`c/${encodeURIComponent(collection)}${path && '/'}${path}`, query);
  }

  /** In the collection at hand. */
  to(path = '', query: Query = {}): string {
    return this.of(this.#collection, path, query);
  }

  underRule(path: string, query: Query = {}): string {
    return this.to(path, { ...this.#rule, ...query });
  }

  /** This view, with some of its query changed. */
  here(changes: Query = {}): string {
    return this.top(this.#url.pathname.replace(/^\/+/, ''), { ...this.#query(), ...changes });
  }

  // An id stands in the query, because some proxies decode the slashes of a path.
  page(id: string): string {
    return this.underRule('page', { id });
  }

  cluster(id: string): string {
    return this.underRule(`clusters/${encodeURIComponent(id)}`, { back: this.#list() });
  }

  /** The list that the visitor came from, with its filter and its page. */
  back(usual: keyof typeof LISTS): { label: string; href: string } {
    const [list, query] = (this.#url.searchParams.get('back') ?? '').split('?');
    if (!isList(list)) return { label: LISTS[usual], href: this.underRule(usual) };
    return { label: LISTS[list], href: this.to(list, Object.fromEntries(new URLSearchParams(query))) };
  }

  #list(): string | undefined {
    const name = this.#url.pathname.split('/').at(3) ?? '';
    return isList(name) && this.#url.pathname.endsWith(name) ? name + searchOf(this.#query()) : undefined;
  }

  #query(): Query {
    return { ...Object.fromEntries(this.#url.searchParams), do: null, done: null, since: null };
  }

  compare(a: string, b: string): string {
    return this.underRule('compare', { a, b });
  }
}
