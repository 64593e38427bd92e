// Answers that would take a stored page's text away. One alone cannot tell a removal from an outage, so they wait.
import type { PreparedPage } from '../../../catalog/ingest/packed-pages.js';
import { MOST_PLACEHOLDER_WORDS } from '../../../core/extract/signs.js';
import { differingBits, readSketch } from '../../../core/fingerprint/vocabulary-sketch.js';
import { ENOUGH_WORDS } from '../../../core/match/verdict.js';
import { placeholderOf, type Placeholder } from '../../../core/pages/placeholder.js';
import type { PageRow } from '../../../store/pages.js';
import type { Reader } from '../../../store/store.js';
import type { Answer } from '../visit/answer-kinds.js';

export type Text = Pick<PageRow, 'words' | 'vocabulary'>;

/** What is compared of two answers: their texts, or else a name for what they were. */
export type Replacement = Text | string;

export interface Loss {
  /** Null for a URL that only redirects to a lost page. */
  replacement: Replacement | null;
  detail: string;
  /** Whether the site still lists the URL, or links to it. */
  isListed: boolean;
}

export const GONE = 'gone';
const EMPTIED = 'emptied';

/** A notice may echo an address, a time or a request's id. */
const MOST_ECHOED_WORDS = 24;

/** Held pages beyond this are fetched again if they are accepted. */
const MOST_KEPT_CHARACTERS = 4_000_000;

export const textOf = ({ analysis, vocabulary }: PreparedPage): Text => ({ words: analysis.words, vocabulary });

const hasShrunk = (old: Text, { words }: Text, most: number): boolean =>
  old.words >= ENOUGH_WORDS && words <= most && 2 * words < old.words;

/** Of a text that takes the place of `old`. */
export const replacementOf = (old: Text, text: Text): Replacement =>
  hasShrunk(old, text, ENOUGH_WORDS) ? EMPTIED : { words: text.words, vocabulary: text.vocabulary };

export function areAlike(a: Replacement, b: Replacement): boolean {
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  const distance = differingBits(readSketch(a.vocabulary), readSketch(b.vocabulary));
  return distance <= Math.min(MOST_ECHOED_WORDS, a.words / 2, b.words / 2);
}

export const fits = (replacement: Replacement, text: Text): boolean =>
  replacement === EMPTIED ? text.words <= ENOUGH_WORDS : areAlike(replacement, text);

/** What a fetched page is, if it only stands in for the stored one. */
export const placeholderFor = (old: PageRow, page: PreparedPage): Placeholder | undefined =>
  old.digest === page.digest || placeholderOf(old) !== undefined
    ? undefined
    : placeholderOf({ ...page.analysis, url: page.url });

/** Whether a page has lost most of the stored one's text, or is about something else. */
export async function isOtherText(reader: Reader, old: PageRow, page: PreparedPage): Promise<boolean> {
  if (old.digest === page.digest) return false;
  if (hasShrunk(old, textOf(page), MOST_PLACEHOLDER_WORDS)) return true;
  const terms = new Set((await reader.analysis(old.key)).keywords.map(({ term }) => term));
  return 2 * page.analysis.keywords.filter(({ term }) => terms.has(term)).length < terms.size;
}

/** Their URLs stay pending, so a scan that goes on after a stop meets them again. */
export class Losses {
  readonly held = new Map<string, Loss>();
  /** Those that are visited again, and whose answer then counts. */
  readonly accepted = new Set<string>();
  /** Folders that a redirect no longer leads to, as with a session's id in the path. */
  readonly leftFolders = new Set<string>();
  readonly #answers = new Map<string, Answer>();
  #keptCharacters = 0;

  keep(url: string, answer: Extract<Answer, { kind: 'page' }>): void {
    this.#keptCharacters += answer.page.source.content.length;
    if (this.#keptCharacters <= MOST_KEPT_CHARACTERS) this.#answers.set(url, answer);
  }

  keptAnswerOf(url: string): Answer | undefined {
    return this.#answers.get(url);
  }
}
