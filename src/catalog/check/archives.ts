// A scan also stores the pages on which a site lists its posts. Their text is that of the posts.
import { isHomePage } from '../../core/clusters/classes/spelling.js';
import { entriesOf } from '../../core/extract/links/entries.js';
import { weightedLinks } from '../../core/extract/links/references.js';
import { looksLikeList, siteOf } from '../../core/template/site.js';
import type { Reader } from '../../store/store.js';
import { withoutTracking } from '../../util/tracking.js';
import type { FoundMatch } from './search.js';

/** `own` shows the post itself. `unsure` may show another, which may be gone. */
export type Archive = 'own' | 'unsure';

/** Enough to tell which entry holds a passage. */
const OPENING_LETTERS = 40;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');

/** Undefined unless a match is an archive of the post's site. `addresses` are the post's present and earlier ones. */
export async function archiveOf(
  reader: Reader,
  { page, comparison }: FoundMatch,
  { url, addresses }: { url: string | null; addresses: Set<string | null | undefined> },
): Promise<Archive | undefined> {
  if (page.url !== page.id || siteOf(page.url) !== siteOf(url)) return undefined;
  const references = await reader.sites.references(page.key);
  const isList = looksLikeList(page.url);
  const leadsToPost = ({ url }: { url?: string }): boolean =>
    url !== undefined && (addresses.has(url) || addresses.has(withoutTracking(url)));
  // A home page may have text of its own.
  if (references === undefined || !weightedLinks(references).some(leadsToPost))
    return isList && !isHomePage(page.url) ? 'unsure' : undefined;
  if (isList) return 'own';
  const { html } = await reader.source(page.key);
  if (html === undefined) return 'unsure';
  const entries = entriesOf(html, references.base).filter(leadsToPost);
  const shown = lettersOf(entries.map(({ text }) => text).join());
  const isShown = comparison.passages.some(({ excerpt }) =>
    shown.includes(lettersOf(excerpt).slice(0, OPENING_LETTERS)),
  );
  return isShown ? 'own' : undefined;
}
