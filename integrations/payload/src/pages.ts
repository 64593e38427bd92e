import { draftsOf, isRecord, type Collection, type Doc, type Id, type Payload, type Scope } from './host.js';
import { localesOf, type Locale } from './locales.js';
import { optionsFor, type CollectionOptions, type Settings } from './options.js';
import { proseOf } from './prose.js';

/** The service refuses a page whose title is longer, or whose language is no such tag. */
const LONGEST_TITLE = 2000;
const LANGUAGE_TAG = /^[a-z]{2,3}([-_][a-z0-9]{1,8}){0,4}$/i;
/** The service takes 2,048 characters, and a check adds a mark. */
const LONGEST_URL = 2000;

/** A document in one locale, as the service takes it. */
export interface Page {
  id: string;
  text: string;
  url?: string;
  title?: string;
  lang?: string;
  publishedAt?: string;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function publishedAtOf({ pageprint, publishedAt, createdAt }: Doc): string | undefined {
  return [isRecord(pageprint) && pageprint.liveSince, publishedAt, createdAt]
    .map((date) => new Date(typeof date === 'string' ? date : NaN))
    .find((date) => !Number.isNaN(date.getTime()))
    ?.toISOString();
}

/** Reads the documents of one of Payload's collections as pages. */
export class PageReader {
  readonly #payload: Payload;
  readonly #collection: Collection;
  readonly #options: CollectionOptions;

  constructor(payload: Payload, settings: Settings, slug: string) {
    this.#payload = payload;
    this.#collection = payload.collections[slug].config;
    this.#options = optionsFor(settings, slug);
  }

  /** The default locale has no suffix, so that turning localisation on leaves the ids as they are. */
  pageId(id: Id, locale: Locale): string {
    return [this.#collection.slug, id, ...(this.#isDefault(locale) ? [] : [locale])].join(':');
  }

  /** In the order of the locales. */
  pageIds(id: Id): string[] {
    return localesOf(this.#payload).map((locale) => this.pageId(id, locale));
  }

  /**
   * Undefined if there is nothing to compare. Only a document's first page holds what its locales share, or each
   * translation would be a copy of the others.
   */
  async pageOf(id: Id, doc: Doc, locale: Locale, isFirst: boolean): Promise<Page | undefined> {
    const { fields, admin } = this.#collection;
    const usualTitle = admin?.useAsTitle === 'id' ? undefined : admin?.useAsTitle;
    const { fields: paths, titleField = usualTitle ?? 'title', isPublic } = this.#options;
    if (isPublic?.({ doc, locale }) === false) return undefined;
    const blocks = this.#payload.config.blocks ?? [];
    const text = proseOf(fields, doc, { blocks, paths, titleField, onlyLocalised: !isFirst }).join('\n');
    if (text === '') return undefined;
    const title = doc[titleField];
    return {
      id: this.pageId(id, locale),
      text,
      url: await this.#urlOf(doc, locale),
      title: typeof title === 'string' ? title.slice(0, LONGEST_TITLE).toWellFormed() : undefined,
      lang: LANGUAGE_TAG.test(locale ?? '') ? locale : undefined,
      publishedAt: publishedAtOf(doc),
    };
  }

  /** Without a fallback: a locale that only shows another's text is no page of its own. Null if gone or trashed. */
  async read(id: Id, locale: Locale, draft: boolean, req?: Scope): Promise<Doc | null> {
    const collection = this.#collection.slug;
    const how = { locale, fallbackLocale: false, draft, depth: 0, disableErrors: true } as const;
    return (await this.#payload.findByID({ collection, id, req, ...how })) as Doc | null;
  }

  /** What readers can see of a document now. */
  async livePages(id: Id, req?: Scope): Promise<Page[]> {
    const pages: Page[] = [];
    for (const locale of localesOf(this.#payload)) {
      const doc = await this.read(id, locale, false, req);
      if (doc === null || (draftsOf(this.#collection) && doc._status !== 'published')) continue;
      const page = await this.pageOf(id, doc, locale, pages.length === 0);
      if (page !== undefined) pages.push(page);
    }
    return pages;
  }

  #isDefault(locale: Locale): boolean {
    return locale === localesOf(this.#payload)[0];
  }

  /** A page without an address can still be compared. */
  async #urlOf(doc: Doc, locale: Locale): Promise<string | undefined> {
    try {
      const address = await this.#options.url?.({ doc, locale });
      if (!address) return undefined;
      const { href, protocol } = new URL(address, this.#payload.config.serverURL || undefined);
      if (/^https?:$/.test(protocol) && href.length <= LONGEST_URL) return href;
      throw new Error(`it must be http or https, and have at most ${LONGEST_URL} characters`);
    } catch (error) {
      this.#payload.logger.warn(
        `pageprint: \`url\` of "${this.#collection.slug}" gave no address: ${messageOf(error)}`,
      );
      return undefined;
    }
  }
}
