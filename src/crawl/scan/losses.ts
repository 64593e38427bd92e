// Answers that would take a stored page's text away. One alone cannot tell a removal from an outage, so they wait.
import type { Incoming } from '../../catalog/intake.js';
import { differingBits, readSketch } from '../../fingerprint/vocabulary-sketch.js';
import { placeholderOf, type Placeholder } from '../../match/placeholder.js';
import type { PageRow, Reader } from '../../store/store.js';
import type { Answer } from './answer.js';

/** What is compared of two answers: a status, a redirect's target, or a page's headings and the sketch of its words. */
export interface Gist {
  label: string;
  vocabulary?: string;
}

export interface Loss {
  /** Null for a URL that only redirects to a lost page. */
  gist: Gist | null;
  detail: string;
  /** Whether the site still lists the URL, or links to it. */
  isListed: boolean;
}

export const GONE: Gist = { label: 'gone' };

/** A notice may echo an address, a time or a request's id. */
const MOST_ECHOED_WORDS = 24;
const MOST_SHARED_KEYWORDS = 2;
const CONTROL_PAGES = 2;

/** Held pages beyond this are fetched again if they are accepted. */
const MOST_KEPT_CHARACTERS = 4_000_000;

export const gistOfPage = ({ analysis, vocabulary }: Incoming): Gist => ({
  label: `${analysis.title}\n${analysis.headline}`,
  vocabulary,
});

export const gistOfRedirect = (target: string): Gist => ({ label: target.split('?')[0] });

export const areAlike = (a: Gist, b: Gist): boolean =>
  a.label === b.label &&
  (a.vocabulary === undefined ||
    b.vocabulary === undefined ||
    differingBits(readSketch(a.vocabulary), readSketch(b.vocabulary)) <= MOST_ECHOED_WORDS);

/** What a fetched page is, if it only stands in for the stored one. */
export const placeholderFor = (old: PageRow, page: Incoming): Placeholder | undefined =>
  old.digest === page.digest || placeholderOf(old) !== undefined
    ? undefined
    : placeholderOf({ ...page.analysis, url: page.url });

/** Whether a page is about something else than the stored one. */
export async function isOtherText(reader: Reader, old: PageRow, page: Incoming): Promise<boolean> {
  if (old.digest === page.digest) return false;
  const terms = new Set((await reader.analysis(old.key)).keywords.map(({ term }) => term));
  return terms.size > 0 && page.analysis.keywords.filter(({ term }) => terms.has(term)).length <= MOST_SHARED_KEYWORDS;
}

/** Their URLs stay pending, so a scan that goes on after a stop meets them again. */
export class Losses {
  readonly held = new Map<string, Loss>();
  /** Those that are visited again, and whose answer then counts. */
  readonly accepted = new Set<string>();
  /** Pages that were read. If they no longer can be, the site is down. */
  readonly controls: string[] = [];

  readonly #answers = new Map<string, Answer>();
  #keptCharacters = 0;

  keep(url: string, answer: Extract<Answer, { kind: 'page' }>): void {
    this.#keptCharacters += answer.page.source.content.length;
    if (this.#keptCharacters <= MOST_KEPT_CHARACTERS) this.#answers.set(url, answer);
  }

  keptAnswerOf(url: string): Answer | undefined {
    return this.#answers.get(url);
  }

  noteRead(url: string): void {
    if (this.controls.length < CONTROL_PAGES && !this.controls.includes(url)) this.controls.push(url);
  }
}
