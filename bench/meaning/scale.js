// Checks by meaning as a collection grows. Embedding its pages would take hours, so they are given the vectors of real
// pages, each with noise of its own. A draft is really embedded, and has near pages to be aligned with.
import { join } from 'node:path';
import { meanVector, normalise, packVectors, passageSigns, signsOf } from '../../dist/core/meaning/vectors.js';
import { Encoder } from '../../dist/embed/encoder.js';
import { modelSource } from '../../dist/embed/source.js';
import { openStore } from '../../dist/store/open.js';
import { distinct, writePages } from '../performance/collections.js';
import { inFolder, withServiceIn } from '../performance/service.js';
import { randomFrom } from '../performance/texts.js';
import { median, millisecondsOf } from '../performance/timing.js';

const SIZES = [10_000, 100_000];
const [LENDERS, DRAFTS, WARM_UP] = [30, 60, 10];
const NOISE = 0.15;
const WORDS_OF_SENTENCE = 12;

async function giveVectors(home, lent, model, mark) {
  const [store, random] = [await openStore(join(home, 'pages.db')), randomFrom(1)];
  for (let after = ''; after !== undefined;)
    after = await store.writeTo('default', async (writer) => {
      const { key } = await writer.collection('default');
      const pages = await writer.embeddings.lacking(key, model, after, 1000);
      for (const page of pages) {
        const noise = lent[0][0].map(() => NOISE * (random() - 0.5));
        const vectors = lent[page.key % lent.length].map((vector) =>
          normalise(vector.map((value, i) => value + noise[i])),
        );
        await writer.embeddings.put(key, model, {
          ...{ page: page.key, resemblances: [], vectors: packVectors([vectors[0], ...vectors]) },
          sentences: vectors.map((_, i) => ({ start: WORDS_OF_SENTENCE * i, end: WORDS_OF_SENTENCE * (i + 1) })),
          signs: Buffer.concat([mark, signsOf(meanVector(vectors)), ...passageSigns(vectors)]),
        });
      }
      await writer.setSettings(key, { meaning: true });
      return pages.at(-1)?.id;
    });
  await store.close();
}

export const scale = (pages, textsOf, report) =>
  inFolder(async (home) => {
    const [drafts, lent, checks] = [pages.slice(0, DRAFTS), [], []];
    const encoder = new Encoder(modelSource());
    for (const text of drafts.slice(-LENDERS)) lent.push(await encoder.embed(textsOf(text)));
    for (const [step, size] of SIZES.entries()) {
      await withServiceIn(home, async (service) => {
        await service.call('PUT', '', { settings: { meaning: false } });
        writePages(join(home, 'pages'), distinct, SIZES[step - 1] ?? 0, size);
        await service.store(join(home, 'pages'));
      });
      await giveVectors(home, lent, encoder.source.id, await encoder.mark());
      await withServiceIn(home, async (service) => {
        // Another encoder, which remembers no sentence.
        const [alone, times] = [new Encoder(modelSource()), { check: [], alone: [] }];
        await service.call('GET', '/clusters');
        for (const text of drafts) {
          let answer;
          times.check.push(await millisecondsOf(async () => (answer = await service.call('POST', '/check', { text }))));
          if (answer.rewritesGap !== undefined) throw new Error(answer.rewritesGap);
          times.alone.push(await millisecondsOf(() => alone.embed(textsOf(text))));
        }
        const [check, embedding] = Object.values(times).map((all) => median(all.slice(WARM_UP)));
        checks.push({ check, embedding, first: times.check[0], bytes: service.peakBytes() });
      });
    }
    const [small, { check, embedding, first, bytes }] = checks;
    const both = (other) => [(check / other).toFixed(2), `${check.toFixed(0)} and ${other.toFixed(0)} ms`];
    report('A check at 100,000 pages, beside one at 10,000', ...both(small.check));
    report('The same, beside embedding its draft alone', ...both(embedding));
    report('The first check after a start, in seconds', (first / 1000).toFixed(1), '');
    report('Peak resident memory at 100,000 pages, in GB', (bytes / 1e9).toFixed(2), '');
  });
