import { indexingOf, type IndexingLink } from '../../core/extract/indexing/indexing.js';
import { collapseWhitespace, firstCharacters } from '../../util/strings.js';
import { withoutPasswords } from '../../util/url.js';
import { resolveAddress, trimBlanks } from './address.js';
import type { SitemapItem } from './items.js';

const NAMED_FAULTS = 5;
const LONGEST_QUOTE = 80;

/** A wrong guess at an encoding seldom gives only the letters of western Europe. */
const UNCOMMON_LETTER = /[^ -~\sà-ïñ-öø-üß’–]/i;

interface Listing {
  kind: 'page' | 'sitemap';
  address: string;
  base: string | undefined;
  line: number;
  lastmod?: string;
  /** Its `xhtml:link` elements. */
  links?: IndexingLink[];
}

/** A file's words, short and safe to print in a terminal. */
export function quoted(words: string): string {
  const text = withoutPasswords(words.slice(0, 20 * LONGEST_QUOTE));
  const shown = collapseWhitespace(firstCharacters(text, LONGEST_QUOTE).replace(/\p{Cc}/gu, ' '));
  return `"${shown}${text.length > LONGEST_QUOTE ? '…' : ''}"`;
}

/** Collects a file's items until they are taken. */
export class ItemCollector {
  readonly items: SitemapItem[] = [];
  urlCount = 0;
  /** Set until an address has raised a doubt about it. */
  guessedEncoding: string | undefined;
  #faultCount = 0;

  add({ kind, address, base, line, lastmod, links = [] }: Listing): void {
    const written = trimBlanks(address);
    if (written === '') return this.faultAt(line, 'the entry has no address');
    const resolved = resolveAddress(written, base);
    if ('flaw' in resolved) return this.faultAt(line, `${quoted(written)} ${resolved.flaw}`);
    this.#doubtEncoding(written, line);
    this.urlCount += 1;
    const { url } = resolved;
    if (kind === 'sitemap') return void this.items.push({ kind, url });
    const alternates = links.length === 0 ? [] : indexingOf({ links, noindex: false }, url).hreflang;
    this.items.push({
      kind,
      url,
      ...(lastmod !== undefined && { lastmod }),
      ...(alternates.length > 0 && { alternates }),
    });
  }

  /** A fault of one entry. Only the first few are named. */
  faultAt(line: number, detail: string): void {
    this.#faultCount += 1;
    if (this.#faultCount <= NAMED_FAULTS) this.fault(`line ${line}: ${detail}`);
  }

  /** A fault of the whole file. */
  fault(detail: string): void {
    this.items.push({ kind: 'fault', detail });
  }

  #doubtEncoding(address: string, line: number): void {
    if (this.guessedEncoding === undefined || !UNCOMMON_LETTER.test(address)) return;
    this.fault(
      `is not UTF-8 and was read as ${this.guessedEncoding}; if ${quoted(address)} on line ${line} is wrong, save it as UTF-8`,
    );
    this.guessedEncoding = undefined;
  }

  end(): void {
    const unnamed = this.#faultCount - NAMED_FAULTS;
    if (unnamed > 0)
      this.fault(`${unnamed.toLocaleString('en')} more ${unnamed === 1 ? 'entry has a fault' : 'entries have faults'}`);
  }
}
