import { expect, test } from 'vitest';
import { query } from '../support/postgres-server.js';
import { newDatabase } from '../support/postgres.js';

test('the server of the tests asks for its password, so that a leak of it can be seen', async () => {
  const url = new URL(await newDatabase());
  expect(await query(url.href, 'show server_encoding')).toEqual([{ server_encoding: 'UTF8' }]);
  url.password = 'wrong';
  await expect(query(url.href, 'select 1')).rejects.toThrow('password authentication failed');
});
