import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { article } from '../support/texts.js';

test('clusters marks what is resolved, and --unresolved leaves it out', async () => {
  const cwd = temporaryFolder();
  const pageprint = async (line) => (await run(line.split(' '), { cwd })).stdout.replace(/Cluster \w+/g, 'Cluster');
  const canonical = '<link rel="canonical" href="https://site.example/a.html">';
  const heads = { a: canonical, b: canonical, c: '<meta name="robots" content="noindex">' };
  for (const [name, head] of Object.entries(heads))
    writeFileSync(join(cwd, `${name}.html`), `${head}<p>${article(1, 2)}`);
  await pageprint('add . --base-url https://site.example');
  expect((await pageprint('clusters')).split('\n')).toEqual([
    'Cluster, 3 pages, resolved by canonical and noindex',
    '  keep  https://site.example/a.html  (canonical: itself)',
    '  100%  https://site.example/b.html  (canonical: https://site.example/a.html)',
    '  100%  https://site.example/c.html  (noindex)',
    '        The canonical tags favour it.',
    '',
    '1 cluster, with 3 of 3 pages.',
    '--unresolved leaves out the 1 resolved cluster.',
    '',
  ]);
  expect(await pageprint('clusters --unresolved')).toBe(
    'No unresolved duplicates among 3 pages.\nLeft out: 1 resolved cluster.\n',
  );
  expect(await pageprint('clusters --unresolved --format ndjson')).toBe('');
  expect(await pageprint('analyze b.html')).toMatch(/\nCanonical: https:\/\/site.example\/a.html\n$/);
});
