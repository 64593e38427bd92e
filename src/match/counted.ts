import { wordsWorth } from '../fingerprint/stretches.js';
import { kinshipOf } from './kinship.js';
import { NO_MASK, OWN_WORDS, maskedStretches, type Mask } from './template.js';
import { View } from './view.js';

/** A colour, a size or a town and its postcode take fewer words than this. A short description takes more. */
const TELLING_WORDS = 8;

const NOTHING = new View(new Int32Array(), [], []);

/** A page's words as they count in a collection. */
export class Counted {
  /** Without any template. */
  readonly own: View;
  /** Without only what a user ruled to be template. */
  readonly whole: View;
  /** Whether it has too few words of its own to be judged by them alone. */
  readonly isBare: boolean;

  constructor(all: View, mask: Mask = NO_MASK) {
    this.whole = mask.ruled.length === 0 ? all : new View(all.words, mask.ruled);
    this.own = mask.learned.length === 0 ? this.whole : new View(all.words, maskedStretches(mask));
    this.isBare = wordsWorth(this.own.words) < OWN_WORDS;
  }

  /** The view by which its matches are looked up. */
  get searched(): View {
    return this.isBare ? this.whole : this.own;
  }
}

/**
 * What counts of two pages when they are compared. Two that are next to nothing but the same template are duplicates
 * by it, as doorway pages are. Two that are made of different templates, such as two lists of teasers, are not.
 */
export function viewsOf(a: Counted, b: Counted): [View, View] {
  if (!a.isBare || !b.isBare || (a.own === a.whole && b.own === b.whole)) return [a.own, b.own];
  if (saysMore(a.own, b.own) && saysMore(b.own, a.own)) return [a.own, b.own];
  return kinshipOf(a.whole, b.whole) === 'distinct' ? [NOTHING, NOTHING] : [a.whole, b.whole];
}

function saysMore(a: View, b: View): boolean {
  const known = new Set(b.words);
  return wordsWorth(Int32Array.from(new Set(a.words)).filter((word) => !known.has(word))) >= TELLING_WORDS;
}
