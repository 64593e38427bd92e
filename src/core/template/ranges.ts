import type { Sentence } from '../fingerprint/sentences.js';
import { inCharacters, joined, wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import type { WordSequence } from '../text/word-sequence.js';
import type { Labelled } from './labels.js';
import { subjectIn, type Subject } from './rule.js';
import type { PageText } from './wording.js';

/** Fewer repeated words in one place are a heading or a label within the page's own text. */
export const SHORTEST_BLOCK = 12;

/** Repeated lines are in one place across this many of the page's own words, as a table's labels are across its values. */
const LONGEST_VALUE = 6;

/** What a collection holds of a sentence's key: that it was learned as template, or what a user ruled. */
export type SentenceStatus = 'learned' | 'ruledTemplate' | 'ruledContent';

/** Which of a page's words are template, in order. */
export interface TemplateRanges {
  learned: Stretch[];
  ruled: Stretch[];
  /** If the page may be about its learned template. */
  subject?: Subject;
}

export const NO_TEMPLATE: TemplateRanges = { learned: [], ruled: [] };

export const hasNoTemplate = ({ learned, ruled }: TemplateRanges): boolean => learned.length + ruled.length === 0;

/** Equal ranges have equal keys. */
export const templateKey = (templateRanges: TemplateRanges): string =>
  hasNoTemplate(templateRanges) ? '' : JSON.stringify(templateRanges);

export const templateStretches = ({ learned, ruled }: TemplateRanges): Stretch[] =>
  joined([...learned, ...ruled].sort((a, b) => a.start - b.start));

export const isMostOf = (stretches: Stretch[], words: number): boolean =>
  2 * stretches.reduce((sum, { start, end }) => sum + end - start, 0) > words;

/** Where the template stands in a text, in UTF-16 units. */
export const templateIn = (templateRanges: TemplateRanges, words: WordSequence): Stretch[] =>
  templateStretches(templateRanges).map((stretch) => inCharacters(stretch, words));

const BY_PRECEDENCE: SentenceStatus[] = ['ruledContent', 'ruledTemplate', 'learned'];

export const statusOf = (
  { keys }: Sentence,
  statuses: ReadonlyMap<number, SentenceStatus>,
): SentenceStatus | undefined => BY_PRECEDENCE.find((status) => keys.some((key) => statuses.get(key) === status));

export function templateRangesOf(
  page: Labelled,
  text: PageText,
  statuses: ReadonlyMap<number, SentenceStatus>,
): TemplateRanges {
  if (statuses.size === 0) return NO_TEMPLATE;
  const [hashes, { sentences }] = [text.all.words, text];
  const blocks = (status: SentenceStatus): Stretch[] =>
    inPlaces(joined(sentences.filter((sentence) => statusOf(sentence, statuses) === status)), hashes)
      .filter((runs) => runs.reduce((sum, { start, end }) => sum + wordsWorth(hashes, start, end), 0) >= SHORTEST_BLOCK)
      .flat();
  const templateRanges = { learned: blocks('learned'), ruled: blocks('ruledTemplate') };
  const isLearned = (key: number): boolean => statuses.get(key) === 'learned';
  const subject = isMostOf(templateRanges.learned, hashes.length)
    ? subjectIn(page, text, templateRanges.learned, isLearned)
    : undefined;
  return subject === undefined ? templateRanges : { ...templateRanges, subject };
}

function inPlaces(runs: Stretch[], hashes: Int32Array): Stretch[][] {
  const places: Stretch[][] = [];
  runs.forEach((run, i) => {
    if (i > 0 && wordsWorth(hashes, runs[i - 1].end, run.start) <= LONGEST_VALUE) places[places.length - 1].push(run);
    else places.push([run]);
  });
  return places;
}
