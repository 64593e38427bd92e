import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reworded, sentencesOf, startEndpoint, story } from '../support/meaning.js';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';

async function setUp() {
  const [cwd, endpoint] = [temporaryFolder(), await startEndpoint()];
  const files = { 'source.txt': story('a'), 'draft.txt': reworded(story('a')), 'own.txt': story('b') };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const pageprint = (line) => run(line.split(' '), { cwd, env: endpoint.env });
  await pageprint('add source.txt');
  return { endpoint, pageprint };
}

test('check and compare show each sentence above its source, and fail on a rewrite only when asked', async () => {
  const { pageprint } = await setUp();
  expect(await pageprint('settings meaning=true onRewrite=block')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/meaning +true.*onRewrite +"block"/s),
    stderr: expect.stringContaining('Embedding the pages of "default": 0 of 1.'),
  });
  const [first] = sentencesOf('a');
  const pair = new RegExp(`\\] ${reworded(first)}\n +from ${first}\n`);
  const checked = await pageprint('check draft.txt');
  expect(checked).toMatchObject({ code: 0, stdout: expect.stringMatching(/^rewrite: 100% .*\n\nsource.txt\n/) });
  expect(checked.stdout).toMatch(pair);
  expect((await pageprint('check draft.txt --fail-on-rewrite')).code).toBe(1);
  expect((await pageprint('check own.txt --fail-on-rewrite')).code).toBe(0);
  expect(await pageprint('compare draft.txt source.txt -c default --fail-on-rewrite')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(pair),
  });
  expect((await pageprint('compare own.txt source.txt -c default --fail-on-rewrite')).code).toBe(0);
});

test('where rewrites could not be looked for, the commands say so, and a gate does not pass', async () => {
  const { pageprint, endpoint } = await setUp();
  expect(await pageprint('check draft.txt --fail-on-rewrite')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('meaning=true'),
  });
  endpoint.status = 400;
  const switched = await pageprint('settings meaning=true');
  expect(switched).toMatchObject({ code: 3, stdout: expect.stringContaining('embedded: 0 of 1') });
  expect(switched.stderr.match(/endpoint .* failed/g)).toHaveLength(1);
  expect(await pageprint('check draft.txt')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Rewrites may be missing.*1 page still waits/),
  });
  expect(await pageprint('compare draft.txt source.txt -c default --fail-on-rewrite')).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/Rewrites may be missing.*endpoint .* failed/),
  });
});
