import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';

function check(files) {
  const root = temporaryFolder();
  for (const [path, source] of Object.entries(files)) {
    mkdirSync(join(root, path, '..'), { recursive: true });
    writeFileSync(join(root, path), source);
  }
  return run([root], { script: 'scripts/import-rule.js' });
}

test('the import rule reports each kind of fault, and nothing else', async () => {
  const files = {
    'core/match/upward.ts': "import { a } from '../text/a.js';",
    'core/text/downward.ts': "export * from '../match/a.js';",
    'core/extract/disk.ts': "const fs = await import('node:fs');",
    'core/match/clock.ts': 'export const now = Date.now();',
    'catalog/sql.ts': "import { sql } from 'drizzle-orm';",
    'client/types.ts': "import type { A } from '../contract/a.js';",
    'client/values.ts': "import { A } from '../contract/a.js';",
    'client/builtin.ts': "import { a } from 'node:fs';",
    'ui/calling.tsx': "import { A } from '../client/a.js'; import { B } from '../core/text/a.js';",
    'ui/bypassing.tsx': "import { A } from '../catalog/a.js';",
    'utils/unplaced.ts': '',
  };
  const { code, stdout } = await check(files);
  expect([code, stdout.match(/\w+(?=\.tsx?:)/g).sort()]).toEqual([
    1,
    ['builtin', 'bypassing', 'clock', 'disk', 'downward', 'sql', 'unplaced', 'values'],
  ]);
});

test('a circle is a fault, even one of types, and two ways to one file are not', async () => {
  const { code, stdout } = await check({
    'ui/a.ts': "import type { B } from './b.js';",
    'ui/b.tsx': "export { c } from './c.js';",
    'ui/c.ts': "const a = await import('./a.js');",
    'util/a.ts': "import { b } from './b.js'; import { c } from './c.js';",
    'util/b.ts': "import { c } from './c.js';",
    'util/c.ts': '',
  });
  expect([code, stdout.trim()]).toEqual([1, 'ui/a.ts: is in a circle of imports, with ui/b.tsx, ui/c.ts']);
});

test('a name is exported by one file, or once by each engine of the store', async () => {
  const { code, stdout } = await check({
    'contract/page.ts': 'export const Page = 1;\nexport type Page = 1;',
    'client/index.ts': "export type { Page } from '../contract/page.js';",
    'ui/own.ts': 'interface Page {}',
    'ui/page.tsx': 'export async function Page() {}',
    'store/postgres/a.ts': 'export const pages = 1;',
    'store/sqlite/a.ts': 'export const pages = 1;',
    'store/sqlite/b.ts': 'export const pages = 1;',
  });
  expect([code, ...stdout.trim().split('\n')]).toEqual([
    1,
    'store/sqlite/b.ts: exports pages, as store/sqlite/a.ts does',
    'ui/page.tsx: exports Page, as contract/page.ts does',
  ]);
});
