// Pages that say "not found" with status 200.
import { MOST_PLACEHOLDER_WORDS } from '../extract/markup.js';

/** What is compared of a page and of a site's answer for an address that cannot exist. */
export interface Answered {
  url: string | null;
  title: string | null;
  headline: string | null;
  words: number;
  digest: string;
  vocabulary: string;
  canonical: string | null;
}

/** The page that a site gave, with status 200, for an address that cannot exist. `url` is where its redirects ended. */
export interface MissingPage extends Answered {
  url: string;
}

export function isSoft404(page: Answered, missing: MissingPage | undefined): boolean {
  if (missing?.digest === page.digest && page.url !== missing.url) return true;
  return page.words <= MOST_PLACEHOLDER_WORDS && /^(?:page )?not found$/i.test(page.headline ?? page.title ?? '');
}
