import { cover, type Cover } from '../align/align.js';
import { TextView } from '../align/view.js';
import { wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import { NO_TEMPLATE, templateStretches, type TemplateRanges } from '../template/ranges.js';
import { OWN_WORDS, PARAGRAPH, addsText, likenessOf, type Subject } from '../template/rule.js';

/** A colour, a size or a town and its postcode take fewer words than this. A short description takes more. */
const TELLING_WORDS = 8;

const NOTHING = new TextView(new Int32Array(), [], []);

/** A page's words as they count in a collection. */
export class CountedWords {
  /** Without any template. */
  readonly own: TextView;
  /** Without only what a user ruled to be template. */
  readonly whole: TextView;
  /** Whether it has too few words of its own to be judged by them alone. */
  readonly hasFewOwnWords: boolean;
  readonly subject: Subject | undefined;
  /** The words of the whole text that may not belong to it. */
  readonly doubtful: Stretch[];

  constructor(all: TextView, templateRanges: TemplateRanges = NO_TEMPLATE, doubtful: Stretch[] = []) {
    this.whole = templateRanges.ruled.length === 0 ? all : new TextView(all.words, templateRanges.ruled);
    this.own =
      templateRanges.learned.length === 0 ? this.whole : new TextView(all.words, templateStretches(templateRanges));
    this.hasFewOwnWords = wordsWorth(this.own.words) < OWN_WORDS;
    this.subject = templateRanges.subject;
    this.doubtful = doubtful;
  }

  /** Whether its template may count, as it has little else or is about that. */
  get needsTemplate(): boolean {
    return this.hasFewOwnWords || this.subject !== undefined;
  }

  /** The view by which its matches are looked up. */
  get searched(): TextView {
    return this.needsTemplate ? this.whole : this.own;
  }
}

/**
 * What counts of two pages when they are compared. Two that are about the same template, or are next to nothing else,
 * are duplicates by it. Two that are made of different templates, such as two lists of teasers, are not.
 */
export function viewsOf(a: CountedWords, b: CountedWords): [TextView, TextView] {
  if (!a.needsTemplate || !b.needsTemplate || (a.own === a.whole && b.own === b.whole)) return [a.own, b.own];
  if (a.subject?.heading !== undefined && a.subject.heading === b.subject?.heading) return [a.whole, b.whole];
  const [aboutA, aboutB] = [a, b].map(({ subject }) => subject?.sentence !== undefined);
  if (!(aboutA || a.hasFewOwnWords) || !(aboutB || b.hasFewOwnWords)) return [a.own, b.own];
  const haveSubjects = aboutA && aboutB && mayBeAboutOneThing(a, b);
  if (!haveSubjects && saysMore(a.own, b.own) && saysMore(b.own, a.own)) return [a.own, b.own];
  const [ofA, ofB] = [cover(a.whole.alignable, b.whole.alignable), cover(b.whole.alignable, a.whole.alignable)];
  const areAlike = haveSubjects || !addsText(a.whole, ofA) || !addsText(b.whole, ofB);
  if (areAlike && coversSubject(a, ofA) && coversSubject(b, ofB)) return [a.whole, b.whole];
  return a.hasFewOwnWords && b.hasFewOwnWords ? [NOTHING, NOTHING] : [a.own, b.own];
}

/** If a page is about what is template on another, or is nothing else, all that the other has of it. */
export function coverByTemplate(a: CountedWords, b: CountedWords): Cover | undefined {
  if (a.own === a.whole || (a.subject === undefined && wordsWorth(a.own.words) >= TELLING_WORDS)) return undefined;
  const found = cover(a.whole.alignable, b.whole.alignable);
  return 2 * found.count > a.whole.words.length && coversSubject(a, found) ? found : undefined;
}

/** A shop's care instructions name both wool and cotton, and the products of either have a paragraph of their own. */
const mayBeAboutOneThing = (a: CountedWords, b: CountedWords): boolean =>
  [a, b].some(({ own }) => wordsWorth(own.words) < PARAGRAPH) ||
  likenessOf(new Set(a.subject?.terms), new Set(b.subject?.terms)) > 1 / 2;

function coversSubject({ subject, whole }: CountedWords, { matched }: Cover): boolean {
  const sentence = subject?.sentence;
  return sentence === undefined || 2 * whole.countIn([sentence], matched) >= sentence.end - sentence.start;
}

function saysMore(a: TextView, b: TextView): boolean {
  const known = new Set(b.words);
  return wordsWorth(Int32Array.from(new Set(a.words)).filter((word) => !known.has(word))) >= TELLING_WORDS;
}
