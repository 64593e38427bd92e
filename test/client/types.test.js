import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inProject, run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';

const PROGRAM = `
import { compare, open, type Finding } from 'pageprint';
import { Client, paginate } from 'pageprint/client';
import { pageprintPlugin } from 'pageprint/payload';

declare const apiKey: string | undefined;
const client = new Client({ url: '', apiKey });
paginate((cursor) => client.listPages('blog', { cursor }));
pageprintPlugin({ url: '', apiKey, collections: {} });

const local = await open('pages.db', { allowHost: ['localhost'] });
const findings: Finding[] = (await local.listFindings('blog')).items;
await local.close();
// @ts-expect-error It has no database.
await compare({ text: '' }, { text: '' }, { collection: 'blog' });

const judgement = await client.prepublish('blog', { text: '' });
// @ts-expect-error There is no such decision.
judgement.decision = 'ask';
// @ts-expect-error It needs the collections.
pageprintPlugin({ url: '' });
`;

test('the declarations compile strictly in a project with no development dependency of ours', async () => {
  const folder = temporaryFolder();
  for (const name of ['dist', 'package.json'])
    cpSync(inProject(name), join(folder, 'node_modules/pageprint', name), { recursive: true });
  symlinkSync(inProject('node_modules/zod'), join(folder, 'node_modules/zod'), 'junction');
  writeFileSync(join(folder, 'program.mts'), PROGRAM);
  const compilerOptions = {
    strict: true,
    exactOptionalPropertyTypes: true,
    noEmit: true,
    target: 'ES2022',
    module: 'NodeNext',
    types: [],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['program.mts'] }));
  const script = 'node_modules/typescript/bin/tsc';
  expect(await run(['-p', folder], { script })).toMatchObject({ code: 0, stdout: '' });
}, 300_000);
