import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpackPages } from '../../../src/catalog/ingest/packed-pages.js';
import { analysed } from '../../../src/catalog/ingest/prepare.js';
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.js';
import { analyze } from '../../../src/core/match/analyze.js';
import { unpackText, unpackTexts } from '../../../src/store/packing.js';
import { article, webPage } from '../../support/texts.js';

const text = fc.oneof(
  fc.string({ unit: 'grapheme', size: 'medium' }),
  fc.array(fc.nat(), { maxLength: 60 }).map((seeds) => article(...seeds)),
);
const source = fc.oneof(
  fc.record({ content: text, format: fc.constant('text') }),
  text.map((body) => ({ content: webPage(`<p>${body}</p>`), format: 'html', url: 'https://a.example/' })),
);

test('packed pages come out as they were analysed', () => {
  fc.assert(
    fc.property(fc.array(source, { maxLength: 5 }), (sources) => {
      const submissions = sources.map((source, i) => ({ id: `${i}`, url: source.url ?? null, source }));
      const unpacked = [...unpackPages(structuredClone(pack(analysed(submissions, DEFAULT_SETTINGS))))];
      expect(unpacked.map(({ id }) => id)).toEqual(submissions.map(({ id }) => id));
      for (const [i, page] of unpacked.entries()) {
        const { analysis, references, published, shingles, sentences, wordHashes, packed } = page;
        const leanHtml = packed.html && unpackText(packed.html);
        const direct = analyze(sources[i], DEFAULT_SETTINGS);
        const { summary, text } = direct.analysis;
        expect({ analysis, references, published, shingles, sentences, wordHashes, leanHtml }).toEqual(direct);
        expect(unpackTexts(packed.text, Buffer.byteLength(summary))).toEqual({ summary, text });
        expect(new Set(page.sentenceKeys)).toEqual(new Set(direct.sentences.flatMap(({ keys }) => keys)));
      }
    }),
    { numRuns: 30 },
  );
});
