import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { expect, test, vi } from 'vitest';
import { run, serve } from '../support/program.js';
import { startReceiver } from '../support/receiver.js';
import { temporaryFolder } from '../support/service.js';

test('a key that is made on the file works at once in a running service, until it is revoked', async () => {
  const cwd = temporaryFolder();
  const { send, url } = await serve([], { cwd });
  const made = await run(['keys', 'create', 'word press', '--write', 'blog', '--check', 'shop,blog'], { cwd });
  expect(made).toMatchObject({ code: 0, stdout: expect.stringMatching(/^pp_\w{12}_[\w-]{43}\n$/) });
  expect(made.stderr).toContain('answers no one without a key');
  const key = made.stdout.trim();
  const caller = () => send('GET', '/v1/key', undefined, { authorization: `Bearer ${key}` });
  expect((await caller()).body.access).toEqual({ blog: 'write', shop: 'check' });

  const remote = await run(['keys', 'list', '--server', url], { env: { PAGEPRINT_API_KEY: key } });
  expect(remote).toMatchObject({ code: 3, stderr: expect.stringContaining('"admin" in every collection') });

  expect((await run(['keys', 'revoke', key], { cwd })).code).toBe(0);
  expect((await caller()).status).toBe(401);
  expect((await run(['keys', 'list'], { cwd })).stdout).toMatch(
    /^\w{12} {2}word press: check in shop, write in blog; 600 a minute; revoked \d{4}-\d\d-\d\d\n$/,
  );
});

test('revoking the last admin key on the file says how to get another', async () => {
  const cwd = temporaryFolder();
  const key = (await run(['keys', 'create', 'owner', '--admin', '*'], { cwd })).stdout.trim();
  expect(await run(['keys', 'revoke', key], { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("--admin '*'"),
  });
});

test.each([
  [['create', 'cms'], '--check, --write or --admin'],
  [['create', 'cms', '--write', '*', '--check', 'shop'], 'less than "write" in every collection'],
  [['create'], 'missing required argument'],
  [['create', 'cms', '--write', 'blog', '--rate-limit', '0'], 'whole number'],
  [['create', 'cms', '--write', 'My Blog'], 'collection name'],
])('keys %j is refused with the cause', async (args, cause) => {
  const cwd = temporaryFolder();
  const { code, stderr } = await run(['keys', ...args], { cwd });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(join(cwd, 'pageprint.db'))).toBe(false);
});

test('what a command queues for a webhook, a service sends later', async () => {
  const cwd = temporaryFolder();
  const { url, received } = await startReceiver();
  const secret = (await run(['webhooks', 'add', url, '--event', 'scan.finished'], { cwd })).stdout.trim();
  const [{ id, events }] = JSON.parse((await run(['webhooks', 'list', '--json'], { cwd })).stdout);
  expect(events).toEqual(['scan.finished']);
  await run(['webhooks', 'test', id], { cwd });
  await serve(['--allow-host', '127.0.0.1'], { cwd });
  await vi.waitFor(
    async () => expect((await run(['webhooks', 'deliveries', id], { cwd })).stdout).toContain('delivered, 1 attempt'),
    { timeout: 100_000 },
  );
  expect(new Webhook(secret).verify(received[0].body, received[0].headers).type).toBe('webhook.test');
  await run(['webhooks', 'delete', id], { cwd });
  expect((await run(['webhooks', 'list'], { cwd })).stdout).toBe('"default" has no webhooks.\n');
});
