import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';

test('the import rule reports each kind of fault, and nothing else', async () => {
  const root = temporaryFolder();
  const files = {
    'match/upward.ts': "import { a } from '../text/a.js';",
    'text/downward.ts': "export * from '../store/a.js';",
    'extract/disk.ts': "const fs = await import('node:fs');",
    'match/clock.ts': 'export const now = Date.now();',
    'catalog/sql.ts': "import { sql } from 'drizzle-orm';",
    'client/types.ts': "import type { A } from '../contract/a.js';",
    'client/values.ts': "import { A } from '../contract/a.js';",
    'client/builtin.ts': "import { a } from 'node:fs';",
    'payload/fine.ts': "import { A } from '../client/a.js'; import { B } from 'node:util';",
    'payload/server.ts': "import { A } from '../store/a.js';",
    'payload/package.ts': "import { z } from 'zod';",
    'ui/calling.tsx': "import { A } from '../client/a.js'; import { B } from '../text/a.js';",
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
    ['builtin', 'bypassing', 'clock', 'disk', 'downward', 'package', 'server', 'sql', 'unplaced', 'values'],
  ]);
});
