import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RunIndex } from '../../../src/core/align/run-index.js';
import { DEFAULT, startService } from '../../support/service.js';
import { article } from '../../support/texts.js';

const seeds = Array.from({ length: 1200 }, (_, i) => i);

test('checks that quote a very long page stay right while it is kept in memory, and when it changes', async () => {
  const { call, store } = await startService();
  async function quoted(seed) {
    const { matches } = await call('POST', `${DEFAULT}/check`, { text: article(seed) });
    return matches.map(({ id, coverage, passages }) => [id, coverage, passages[0].matchStart]);
  }
  for (const order of [seeds, seeds.toReversed()]) {
    const text = article(...order);
    await store([{ id: 'long', text }]);
    for (const seed of [3, 700, 3]) expect(await quoted(seed)).toEqual([['long', 1, text.indexOf(article(seed))]]);
  }
});

test("a text's runs are found in another alike, whichever is much the longer", () => {
  const words = (maxLength) => fc.int32Array({ min: 1, max: 3, maxLength, size: 'max' });
  fc.assert(
    fc.property(words(12), words(200), (short, long) => {
      const indexes = [short, long].map((text) => new RunIndex(text, 3));
      for (const [one, other] of [indexes, indexes.toReversed()])
        expect(one.firstOfEach(other)).toEqual(other.runs.map((run) => one.runs.indexOf(run)));
    }),
  );
});
