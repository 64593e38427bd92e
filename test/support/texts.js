import { createHash } from 'node:crypto';
import { DEFAULT_SETTINGS } from '../../src/contract/settings.js';
import { analyze } from '../../src/core/match/analyze.js';

/** Made-up words. Two seeds share none. */
export function words(seed, count) {
  const letters = (digest) => [...digest.subarray(0, 7)].map((byte) => 'bcdfghklmnprtvxz'[byte % 16]).join('');
  return Array.from({ length: count }, (_, i) => letters(createHash('md5').update(`${seed} ${i}`).digest()));
}

export const paragraph = (seed, count = 60) => `${words(seed, count).join(' ')}.`;

/** A title that is about the paragraph of this seed. */
export const titleOf = (seed) => words(seed, 3).join(' ');

/** A paragraph for each seed. */
export const article = (...seeds) => seeds.map((seed) => paragraph(seed)).join('\n');

export const analysisOf = (text, fields = {}) =>
  analyze({ content: text, format: 'text', lang: 'en', ...fields }, DEFAULT_SETTINGS).analysis;

export const ORCHARD = [
  'The orchard on the hill was planted with pears before anyone now living in the village was born, and most of the trees still bear fruit.',
  'Every autumn the school closes for a day so that the children can help with the picking, which ends with a supper in the barn.',
  'What cannot be eaten or stored is pressed, and the juice is sold at the gate until the last bottle has gone, usually by February.',
];

export const paragraphs = (texts) => texts.map((text) => `<p>${text}</p>`).join('\n');

export const webPage = (
  body,
  head = '',
) => `<!doctype html><html lang="en"><head><title>Hill Notes</title>${head}</head><body>
<header><a href="/">Hill Notes</a></header><nav><a href="/a">Archive</a> <a href="/b">Subscribe</a></nav>
${body}
<footer>© 2026 Hill Notes</footer></body></html>`;
