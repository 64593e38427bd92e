import { expect, test, vi } from 'vitest';
import { reworded, sentencesOf, startWithMeaning, story } from '../../support/meaning.js';
import { DEFAULT, temporaryFolder } from '../../support/service.js';

const SOURCE = { id: 'source', text: story('a'), lang: 'en' };
const DRAFT = { text: reworded(story('a')), lang: 'en' };
const COMPARE = '/v1/compare?collection=default';

test('a comparison has the reworded sentences, at their places in both texts, and no copied one', async () => {
  const { call } = await startWithMeaning([SOURCE]);
  const sentences = sentencesOf('a');
  const text = sentences.map((one, i) => (i < 3 ? one : reworded(one))).join(' ');
  const { a, b, comparison } = await call('POST', `${DEFAULT}/side-by-side`, { a: { text, lang: 'de' }, b: 'source' });
  expect(comparison.rewrite).toMatchObject({ coverage: 1, translated: true });
  expect(
    comparison.rewrite.passages.map((one) => [
      a.text.slice(one.start, one.end),
      b.text.slice(one.matchStart, one.matchEnd),
    ]),
  ).toEqual(sentences.slice(3).map((one) => [reworded(one), one]));
  expect((await call('POST', COMPARE, { a: DRAFT, b: SOURCE })).rewrite).toMatchObject({ translated: false });
  expect((await call('POST', COMPARE, { a: { text: story('b') }, b: SOURCE })).rewrite).toBeNull();
});

test('without meaning, a comparison asks no model', async () => {
  const { call, endpoint } = await startWithMeaning([SOURCE], { settings: { meaning: false } });
  for (const path of ['/v1/compare', COMPARE])
    expect(Object.keys(await call('POST', path, { a: DRAFT, b: SOURCE })).join()).toMatch(/omittedPassages$/);
  expect(endpoint.texts).toEqual([]);
});

test('a failing model, or one that is yet to be fetched, is a gap', async () => {
  const { call, endpoint } = await startWithMeaning();
  const gap = async () => {
    const { duplicate, rewrite, rewritesGap } = await call('POST', COMPARE, { a: DRAFT, b: SOURCE });
    expect([duplicate, rewrite]).toEqual([false, undefined]);
    return rewritesGap;
  };
  endpoint.status = 400;
  expect(await gap()).toMatch(/endpoint .* failed/);
  for (const name of Object.keys(endpoint.env)) vi.stubEnv(name, undefined);
  vi.stubEnv('HF_ENDPOINT', endpoint.env.PAGEPRINT_MEANING_URL);
  vi.stubEnv('PAGEPRINT_MODELS', temporaryFolder());
  expect(await gap()).toContain('is not yet fetched');
});
