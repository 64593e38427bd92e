// What sets two versions of a page apart, in words for its owner.
import { counted, grouped } from '../../util/figures.js';
import type { Analysis } from '../fingerprint/analysis.js';
import { descriptionOf } from './significance.js';

export function differencesInWords(before: Analysis, after: Analysis): string {
  const differ = (part: (analysis: Analysis) => unknown): boolean =>
    JSON.stringify(part(before)) !== JSON.stringify(part(after));
  const size = `from ${grouped(before.words)} to ${counted(after.words, 'word')}`;
  const sentences = [
    before.noindex !== after.noindex && `It is ${after.noindex ? 'now' : 'no longer'} noindex.`,
    before.canonical !== after.canonical &&
      (after.canonical === null ? 'It no longer has a canonical.' : `Its canonical is now ${after.canonical}.`),
    before.text !== after.text && `Its text changed${before.words === after.words ? '' : `, ${size}`}.`,
    before.title !== after.title && (before.title === null ? 'It had no title.' : `Its title was “${before.title}”.`),
    before.headline !== after.headline && before.title === after.title && 'Its headline changed.',
    differ(descriptionOf) && 'Its description changed.',
    differ(({ hreflang }) => hreflang) && 'Its hreflang links changed.',
  ];
  return sentences.filter(Boolean).join(' ') || 'Its markup changed.';
}
