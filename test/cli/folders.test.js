import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { DEFAULT, startService } from '../support/service.js';

test('pin and accept choose hosts and folders, the latest first, and take them back', async () => {
  const { url, call } = await startService();
  const pageprint = (line) => run([...line.split(' '), '--server', url]);
  await pageprint('pin --folder /docs/ --folder example.com');
  expect((await pageprint('pin --folder EXAMPLE.com/')).stdout).toBe('preferredFolders: EXAMPLE.com/, /docs/\n');
  expect((await pageprint('pin --folder /docs --undo')).stdout).toBe('preferredFolders: EXAMPLE.com/\n');
  const { settings } = JSON.parse((await pageprint('accept --folder /old/ --json')).stdout);
  expect(settings).toMatchObject({ preferredFolders: ['EXAMPLE.com/'], acceptedFolders: ['/old/'] });

  for (const [line, cause] of [
    ['pin', 'either a page'],
    ['pin /a --folder /docs/', 'either a page'],
    ['accept --folder /old/*', 'must be a host'],
    ['accept --folder /new/ --undo', 'has /old/, not /new/'],
    ['accept --folder /old/ --collection typo', 'no collection'],
  ])
    expect(await pageprint(line), line).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect((await call('GET', DEFAULT)).settings).toEqual(settings);
});
