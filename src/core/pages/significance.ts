// Whether a page has changed in a way that matters, or only in a date, a counter or its template.
import type { Analysis } from '../fingerprint/analysis.js';
import { blanked } from '../fingerprint/ignored.js';
import { sentencesOf } from '../fingerprint/sentences.js';
import { keyOf } from '../fingerprint/shingles.js';
import { wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import { summaryOf } from '../fingerprint/variants.js';
import { templateStretches, type TemplateRanges } from '../template/ranges.js';
import { OWN_WORDS } from '../template/rule.js';
import { isCharacter, wordSizeOf, splitWords, writtenAt, type Words } from '../text/words.js';

/** A change is significant from this share of a page's words, but never needs more words or fewer than these. */
const SIGNIFICANT = { share: 0.02, fewest: 8, most: 50 };

/** A page of a few words cannot change by `fewest`. A date still takes fewer than these. */
const TINY = { share: 0.25, fewest: 3 };

/** A counter weighs next to nothing, but a table of new prices adds up. */
const NUMBER_WEIGHT = 0.1;

/** "days" that turns into "weeks" under every comment is one change. */
const MOST_REPEATS = 2;

/** New text where template stood is taken for the new template, up to this many times its length. */
const TEMPLATE_GROWTH = 2;

/** Beyond this share of a page's own words, a wrong guess at a new template could hide a duplicate. */
const LARGEST_GUESS = 1 / 2;

const DIGIT = /\p{Nd}/u;
const NUMBERS = /\p{Nd}[\p{Nd}.,]*/gu;

/** `doubtful`: much new text stands where template stood. It may be a new template, or the page's own. */
export type Significance = 'minor' | 'doubtful' | 'significant';

interface Version {
  analysis: Analysis;
  templateRanges: TemplateRanges;
}

interface Line extends Stretch {
  key: number;
  isTemplate: boolean;
}

interface Text {
  words: Words;
  lines: Line[];
  /** The words that count. */
  size: number;
}

/** A sentence that the other version lacks, with the key of the last one before it that both have. */
type Stray = Line & { anchor: number };

/** Its summary is the start of its text unless it has one. */
export const descriptionOf = ({ summary, text }: Analysis): string | undefined =>
  summary === summaryOf(text) ? undefined : summary;

export function significanceOf(before: Version, after: Version): Significance {
  if (declarationsOf(before.analysis) !== declarationsOf(after.analysis)) return 'significant';
  if (before.analysis.text === after.analysis.text) return 'minor';
  const [old, current] = [textOf(before), textOf(after)];
  const [removed, added] = [straysOf(old, current), straysOf(current, old)];
  const size = Math.max(old.size, current.size);
  const fewest = Math.min(SIGNIFICANT.fewest, Math.max(TINY.share * size, Math.min(TINY.fewest, size)));
  const needed = Math.min(SIGNIFICANT.most, Math.max(fewest, SIGNIFICANT.share * size));
  const weightOf = (text: Text, strays: Stray[], other: Text, otherStrays: Stray[]): number =>
    surplus(
      text,
      strays.filter(({ isTemplate }) => !isTemplate),
      other,
      otherStrays,
    );
  const unexplained = weightOf(current, withoutNewTemplate(added, removed), old, removed);
  const weight = Math.max(weightOf(old, removed, current, added), unexplained);
  if (weight > 0 && weight >= needed) return 'significant';
  return weightOf(current, added, old, removed) > Math.max(needed, old.size * LARGEST_GUESS) ? 'doubtful' : 'minor';
}

/** What a page tells search engines. Findings rest on each of these. */
function declarationsOf(analysis: Analysis): string {
  const { title, headline, canonical, noindex, hreflang, truncated } = analysis;
  // A large page's size changes with every minor edit, and so does a date that is always a month ahead.
  const { bytes: _bytes, unavailableAfter: _date, ...markup } = analysis.markup;
  const labels = [title, headline, descriptionOf(analysis)].map((label) => label?.replace(NUMBERS, '0'));
  return JSON.stringify([...labels, canonical, noindex, hreflang, truncated, markup]);
}

function textOf({ analysis, templateRanges }: Version): Text {
  const text = blanked(analysis);
  const words = splitWords(text);
  const { hashes } = words;
  const inTemplate = new Uint8Array(hashes.length);
  let size = wordsWorth(hashes);
  for (const { start, end } of templateStretches(templateRanges)) {
    inTemplate.fill(1, start, end);
    size -= wordsWorth(hashes, start, end);
  }
  // A page that is next to nothing but template, or is about it, is compared by that template, which then has to stay true.
  const isBare = size < OWN_WORDS || templateRanges.subject !== undefined;
  const lines = sentencesOf(text, words).map(({ start, end }) => ({
    ...{ start, end, key: keyOf(hashes, start, end - start) },
    isTemplate: !isBare && inTemplate[start] === 1,
  }));
  return { words, lines, size: isBare ? wordsWorth(hashes) : size };
}

function straysOf({ lines }: Text, other: Text): Stray[] {
  const unpaired = new Map<number, number>();
  for (const { key } of other.lines) unpaired.set(key, (unpaired.get(key) ?? 0) + 1);
  const strays: Stray[] = [];
  let anchor = 0;
  for (const line of lines) {
    const count = unpaired.get(line.key) ?? 0;
    if (count === 0) strays.push({ ...line, anchor });
    else unpaired.set((anchor = line.key), count - 1);
  }
  return strays;
}

/** A site's new template is not learned before some pages are stored with it, so it is known by its place. */
function withoutNewTemplate(added: Stray[], removed: Stray[]): Stray[] {
  const room = new Map<number, number>();
  for (const { anchor, isTemplate, start, end } of removed)
    if (isTemplate) room.set(anchor, (room.get(anchor) ?? 0) + TEMPLATE_GROWTH * (end - start));
  return added.filter(({ anchor, start, end }) => {
    const left = (room.get(anchor) ?? 0) - (end - start);
    if (left >= 0) room.set(anchor, left);
    return left < 0;
  });
}

/** The weight of the words in some lines of a text that some lines of another do not make up for. */
function surplus(text: Text, lines: Stretch[], other: Text, otherLines: Stretch[]): number {
  const counts = new Map<number, { count: number; weight: number }>();
  for (const { start, end } of lines) {
    for (let i = start; i < end; i += 1) {
      const [hash, written] = [text.words.hashes[i], writtenAt(text.words, i)];
      const word = counts.get(hash) ?? { count: 0, weight: DIGIT.test(written) ? NUMBER_WEIGHT : wordSizeOf(hash) };
      word.count += 1;
      counts.set(hash, word);
    }
  }
  for (const { start, end } of otherLines) {
    for (const hash of other.words.hashes.subarray(start, end)) {
      const word = counts.get(hash);
      if (word !== undefined && word.count > 0) word.count -= 1;
    }
  }
  let sum = 0;
  for (const [hash, { count, weight }] of counts)
    sum += weight * (isCharacter(hash) ? count : Math.min(count, MOST_REPEATS));
  return sum;
}
