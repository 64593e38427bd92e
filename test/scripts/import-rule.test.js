import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';

test('the import rule reports each kind of fault, and nothing else', async () => {
  const root = temporaryFolder();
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
  for (const [path, source] of Object.entries(files)) {
    mkdirSync(join(root, path, '..'), { recursive: true });
    writeFileSync(join(root, path), source);
  }
  const { code, stdout } = await run([root], { script: 'scripts/import-rule.js' });
  expect([code, stdout.match(/\w+(?=\.tsx?:)/g).sort()]).toEqual([
    1,
    ['builtin', 'bypassing', 'clock', 'disk', 'downward', 'sql', 'unplaced', 'values'],
  ]);
});
