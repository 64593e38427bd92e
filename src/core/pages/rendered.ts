// How a page that a browser has rendered differs from the HTML that its server sent.
import { LEAST_MAIN_TEXT_WEIGHT } from '../extract/links/references.js';
import { SCRIPT_CHANGES, type ScriptChange } from '../extract/markup.js';
import type { Analysed } from '../fingerprint/analysis.js';
import { wordSizeOf } from '../text/words.js';

/** A clock, a price or a greeting adds fewer words, or a smaller share. */
const MANY_WORDS = 25;
const LARGE_SHARE = 1 / 5;

/** A table of contents or a row of share buttons adds fewer links than the page has. */
const MANY_LINKS = 3;

export type Version = Pick<Analysed, 'analysis' | 'wordHashes' | 'references'>;

const sizeOf = (words: Int32Array): number => words.reduce((sum, word) => sum + wordSizeOf(word), 0);

function addedWords(raw: Version, rendered: Version): number {
  const left = new Map<number, number>();
  for (const word of raw.wordHashes) left.set(word, (left.get(word) ?? 0) + 1);
  const isNew = (word: number): boolean => (left.set(word, (left.get(word) ?? 0) - 1).get(word) ?? 0) < 0;
  return sizeOf(rendered.wordHashes.filter(isNew));
}

const addedLinks = (raw: Version, rendered: Version): number =>
  new Set([...(raw.references?.links ?? []), ...(rendered.references?.links ?? [])]).size -
  (raw.references?.links.length ?? 0);

/** Whether scripts have put several links into the main text. */
export function addsList(raw: Version, rendered: Version): boolean {
  const [before, after] = [raw, rendered].map(
    ({ references }) => references?.weights.filter((weight) => weight >= LEAST_MAIN_TEXT_WEIGHT).length ?? 0,
  );
  return after - before >= MANY_LINKS;
}

export function scriptChanges(raw: Version, rendered: Version): ScriptChange[] {
  const [a, b] = [raw.analysis, rendered.analysis];
  const isChanged = {
    text: a.text !== b.text,
    title: a.title !== b.title,
    links: addedLinks(raw, rendered) > 0,
    canonical: a.canonical !== b.canonical,
    hreflang: JSON.stringify(a.hreflang) !== JSON.stringify(b.hreflang),
    noindex: a.noindex !== b.noindex,
  };
  return SCRIPT_CHANGES.filter((part) => isChanged[part]);
}

/** Whether the raw HTML would give a wrong picture of the page. */
export function needsRendering(raw: Version, rendered: Version): boolean {
  const [words, links] = [addedWords(raw, rendered), addedLinks(raw, rendered)];
  return (
    words >= Math.max(MANY_WORDS, LARGE_SHARE * sizeOf(rendered.wordHashes)) ||
    links >= Math.max(MANY_LINKS, raw.references?.links.length ?? 0) ||
    scriptChanges(raw, rendered).some((part) => part === 'canonical' || part === 'hreflang' || part === 'noindex')
  );
}
