import type { Doc } from './host.js';

export interface DocumentArgs {
  /** In one locale, with its relations as ids. Before its first save it has no `id`. */
  doc: Doc;
  locale: string | undefined;
}

export interface UserArgs {
  user: Doc;
}

export interface CollectionOptions {
  /** The document's public address: absolute, or a path on Payload's `serverURL`. */
  url?: (args: DocumentArgs) => string | null | undefined | Promise<string | null | undefined>;
  /** The fields that hold its text, such as `content` or `hero.intro`. By default, all that hold public prose. */
  fields?: string[];
  /** By default `admin.useAsTitle`, else `title`. */
  titleField?: string;
  /** A published document for which this is false is neither checked nor indexed. */
  isPublic?: (args: DocumentArgs) => boolean;
}

export interface PageprintOptions {
  /** The service's address. */
  url: string;
  /** Needs `write` in `collection`, and `check` in each of `also`. */
  apiKey?: string | undefined;
  /** The service's collection that holds this site: `default` unless set. */
  collection?: string;
  /** The service's collections of sister sites, to check against too. */
  also?: string[];
  /** Payload's collections to check and index, by slug. */
  collections: Record<string, CollectionOptions | true>;
  /** Whether publishing goes ahead when a document cannot be checked: `publish` unless set. */
  whenUnavailable?: 'publish' | 'block';
  /** Who may publish in spite of a block. By default, no one. */
  canOverride?: (args: UserArgs) => boolean | Promise<boolean>;
  /** Who may read a document's `pageprint` field. By default, the users of the admin panel's collection. */
  canReadNotice?: (args: UserArgs) => boolean | Promise<boolean>;
  /** The longest that an editor waits for one answer: 5,000 unless set. */
  timeoutMs?: number;
  /** The pause before the index's updates are tried again: 30,000 unless set. */
  retryMs?: number;
}

export type Settings = PageprintOptions &
  Required<Pick<PageprintOptions, 'collection' | 'whenUnavailable' | 'timeoutMs' | 'retryMs'>>;

export function settingsOf(options: PageprintOptions): Settings {
  const { url, collection = 'default', whenUnavailable = 'publish', timeoutMs = 5000, retryMs = 30_000 } = options;
  if (!URL.canParse(url)) throw new Error("pageprint: `url` must be the service's address.");
  if (!['publish', 'block'].includes(whenUnavailable))
    throw new Error('pageprint: `whenUnavailable` must be "publish" or "block".');
  for (const [name, value] of Object.entries({ timeoutMs, retryMs }))
    if (!(value > 0 && value < 2 ** 31)) throw new Error(`pageprint: \`${name}\` must be a number of milliseconds.`);
  return { ...options, collection, whenUnavailable, timeoutMs, retryMs };
}

export function optionsFor({ collections }: Settings, slug: string): CollectionOptions {
  const options = collections[slug];
  return options === true ? {} : options;
}
