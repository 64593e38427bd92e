import { expect, test } from 'vitest';
import { inProject, run } from '../../support/program.js';

test("the published types of the plugin and the client compile against Payload's own", async () => {
  const script = 'node_modules/typescript/bin/tsc';
  expect(await run(['-p', inProject('integrations/payload/site')], { script })).toMatchObject({ code: 0, stdout: '' });
}, 300_000);
