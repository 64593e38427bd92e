import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assertLocation } from '../../src/store/database-file.js';
import { databaseName } from '../../src/store/location.js';
import { clientConfigOf } from '../../src/store/postgres/address.js';
import { restored, storable } from '../../src/store/postgres/columns.js';
import { byCodePoint } from '../../src/util/strings.js';

const shownOf = (location) => {
  try {
    return databaseName(location);
  } catch (error) {
    return error.message;
  }
};

test.each([
  ['postgres://app:secret@db.example:6432/pages?sslmode=require', 'postgres://app@db.example:6432/pages'],
  ['postgresql://app:se@cr:et@[::1]/pages', 'postgresql://app@[::1]/pages'],
  ['postgres://app@tenant:secret@db.example/pages', 'postgres://app@tenant@db.example/pages'],
  ['postgres://db.example/pages?user=app&password=se@cret', 'postgres://db.example/pages'],
  ['postgres://app:secret@/pages?host=/run/postgresql', 'postgres://app@/pages'],
  ['folder/pages.db', 'folder/pages.db'],
])('%s is shown as %s', (location, name) => {
  expect(databaseName(location)).toBe(name);
});

test('no part of a password is shown, whatever was left unencoded in it', () => {
  const piece = fc.constantFrom('SECRET', '4711', ...'/?#@:%&= \n\\');
  fc.assert(
    fc.property(fc.string({ unit: piece, minLength: 1 }), (password) => {
      expect(shownOf(`postgres://app:${password}@db.example/pages`)).not.toMatch(/SECRET|4711/);
    }),
    { numRuns: 5000 },
  );
});

test.each(['postgres://db/pages&password=SECRET', 'postgres://app@db/pages;Pwd=SECRET'])(
  '%s is refused',
  (location) => {
    expect(shownOf(location)).toMatch(/^--db: must look like/);
  },
);

test('an encoded password reaches the driver as it is', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (password) => {
      const address = `postgres://app:${encodeURIComponent(password)}@db.example/pages`;
      expect(clientConfigOf(address)).toMatchObject({ user: 'app', password, host: 'db.example', database: 'pages' });
    }),
  );
});

test.each([
  ['sslmode=required', 'must be one of disable, allow, prefer, require, verify-ca, verify-full'],
  ['sslmode=prefer&sslrootcert=system', "needs your own authority's file"],
  ['sslmode=verify-ca', "needs your own authority's file"],
  ['sslmode=require&sslrootcert=system', "needs your own authority's file"],
  ['ssl=require', 'parameters can only be'],
  ['sslMode=require', 'parameters can only be'],
  ['sslmode=require&channel_binding=require', 'parameters can only be'],
  ['dbname=other', 'parameters can only be'],
  ['password=a&SECRET', /^--db: (?!.*SECRET)/],
])('?%s is refused, and not passed over', (query, reason) => {
  expect(() => clientConfigOf(`postgres://app@db.example/pages?${query}`)).toThrow(reason);
});

test('the query overrules the rest of the URL, and a socket has no TLS', () => {
  const address = 'postgres://app:a@/pages?host=/run/postgresql&port=6432&user=other&password=b%26c&sslmode=require';
  expect(clientConfigOf(address)).toMatchObject({
    ...{ host: '/run/postgresql', port: 6432, user: 'other', password: 'b&c' },
    ...{ database: 'pages', ssl: false },
  });
});

test.each([
  'mysql://app:secret@db/pages',
  'postgres:/app:secret@db/pages',
  'jdbc:postgresql://db/pages?password=secret',
  'postgresql+psycopg2://app:secret@db/pages',
  '"postgres://app:secret@db/pages"',
  'host=db password=secret',
  'Server=db;Password=secret',
])('%s is not taken for the name of a file', (location) => {
  expect(() => assertLocation(location)).toThrow(
    /^--db: must be the path of a SQLite file, or a URL that starts with postgres:\/\/\.$/,
  );
});

test("PostgreSQL's form of a text has no U+0000, gives it back, and sorts as it does", () => {
  const text = fc.string({ unit: fc.constantFrom(...'\0\x01\x02\x03a') });
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect([storable(a).includes('\0'), restored(storable(a))]).toEqual([false, a]);
      expect(Math.sign(byCodePoint(storable(a), storable(b)))).toBe(Math.sign(byCodePoint(a, b)));
    }),
  );
});
