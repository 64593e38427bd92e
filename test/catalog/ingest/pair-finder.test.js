import { expect, test } from 'vitest';
import { startService } from '../../support/service.js';

const wordsOf = (name, length) => Array.from({ length }, (_, i) => `${name}word${i}`).join(' ');

test('a long page that shares only a phrase with a new one is not read', async () => {
  const statements = [];
  const { store, clusters } = await startService({ trace: (statement) => statements.push(statement) });
  const textsRead = () => statements.splice(0).filter((statement) => /^select .*"contents"."text"/.test(statement));
  const phrase = wordsOf('shared', 12);
  await store([{ id: 'long', text: `${wordsOf('long', 2000)} ${phrase}` }]);
  await store([{ id: 'short', text: `${wordsOf('short', 100)} ${phrase}` }]);
  expect(textsRead()).toEqual([]);

  await store([{ id: 'copy', text: `${wordsOf('long', 1900)} ${phrase}` }]);
  expect(textsRead()).not.toEqual([]);
  expect(await clusters()).toEqual([['copy', 'long']]);
});
