import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unwrap } from '../../src/catalog/parcel.js';
import { analyzeAll } from '../../src/catalog/tasks.js';
import { DEFAULT_SETTINGS } from '../../src/contract/settings.js';
import { analyze } from '../../src/fingerprint/analysis.js';
import { unpackText, unpackTexts } from '../../src/store/packing.js';
import { article, webPage } from '../support/texts.js';

const text = fc.oneof(
  fc.string({ unit: 'grapheme', size: 'medium' }),
  fc.array(fc.nat(), { maxLength: 60 }).map((seeds) => article(...seeds)),
);
const source = fc.oneof(
  fc.record({ content: text, format: fc.constant('text') }),
  text.map((body) => ({ content: webPage(`<p>${body}</p>`), format: 'html', url: 'https://a.example/' })),
);

test('pages come out of a parcel as they were analysed', () => {
  fc.assert(
    fc.property(fc.array(source, { maxLength: 5 }), (sources) => {
      const unwrapped = [...unwrap(structuredClone(analyzeAll({ sources, settings: DEFAULT_SETTINGS })))];
      expect(unwrapped).toHaveLength(sources.length);
      for (const [
        i,
        { digest: _digest, vocabulary: _vocabulary, sentenceKeys, packed, ...page },
      ] of unwrapped.entries()) {
        const direct = analyze(sources[i], DEFAULT_SETTINGS);
        const { summary, text } = direct.analysis;
        expect({ ...page, leanHtml: packed.html && unpackText(packed.html) }).toEqual(direct);
        expect(unpackTexts(packed.text, Buffer.byteLength(summary))).toEqual({ summary, text });
        expect(new Set(sentenceKeys)).toEqual(new Set(direct.sentences.flatMap(({ keys }) => keys)));
      }
    }),
    { numRuns: 30 },
  );
});
