// What programs may rely on. A line of the fixture is never removed; `UPDATE_PROMISES=1` adds the new ones.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as payload from '../integrations/payload/src/index.js';
import { allCommands } from '../src/cli/commands.js';
import * as client from '../src/client/index.js';
import * as library from '../src/library/index.js';
import { inProject, run } from './support/program.js';
import { startService } from './support/service.js';

const FIXTURE = inProject('test/fixtures/promises.txt');

function fieldsOf(schema, path) {
  if (schema.$ref) return [`${path}: ${schema.$ref.split('/').at(-1)}`];
  const parts = [schema.oneOf, schema.anyOf, schema.allOf].flatMap((list) => list ?? []);
  return [
    ...[schema.type ?? []].flat().map((type) => `${path}: ${type}`),
    ...(schema.enum ?? []).map((value) => `${path} = ${value}`),
    ...parts.flatMap((part) => fieldsOf(part, path)),
    ...(schema.items ? fieldsOf(schema.items, `${path}[]`) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => fieldsOf(field, `${path}.${name}`)),
  ];
}

function apiOf({ paths, components }) {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { operationId, parameters = [], requestBody, responses }]) => [
      `${operationId} ${method.toUpperCase()} ${path}`,
      ...parameters.filter((one) => one.in === 'query').map(({ name }) => `${operationId} ?${name}`),
      ...Object.entries({ takes: requestBody, ...responses, default: undefined }).flatMap(([status, body]) =>
        Object.entries(body?.content ?? {}).flatMap(([type, { schema }]) =>
          fieldsOf(schema, `${operationId} ${status} ${type}`),
        ),
      ),
    ]),
  );
  return [...operations, ...Object.entries(components.schemas).flatMap(([name, schema]) => fieldsOf(schema, name))];
}

function flagsOf(command, help) {
  return [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)/gm)]
    .flatMap(([, short, long]) => (long === '--help' ? [] : [short ?? [], long].flat()))
    .map((flag) => `${command} ${flag}`);
}

const commandLine = (commands = allCommands(), path = 'pageprint') =>
  commands.flatMap((command) => {
    const name = `${path} ${command.name()}`;
    return [...flagsOf(name, command.helpInformation()), ...commandLine(command.commands, name)];
  });

test('every route, field, flag and export that was promised is there, and each that is there is promised', async () => {
  const offered = new Set([
    ...apiOf(await (await startService()).call('GET', '/openapi.json')),
    ...flagsOf('pageprint', (await run(['--help'])).stdout),
    ...commandLine(),
    ...Object.keys(client).map((name) => `pageprint/client ${name}`),
    ...Object.getOwnPropertyNames(client.Client.prototype).map((name) => `pageprint/client Client.${name}`),
    ...Object.keys(library).map((name) => `pageprint ${name}`),
    ...Object.keys(payload).map((name) => `pageprint/payload ${name}`),
  ]);
  const read = () => new Set(readFileSync(FIXTURE, 'utf8').split(/\r?\n/).filter(Boolean));
  if (process.env.UPDATE_PROMISES)
    writeFileSync(FIXTURE, `${[...new Set([...read(), ...offered])].sort().join('\n')}\n`);
  const promised = read();
  expect(
    [...promised].filter((line) => !offered.has(line)),
    'gone',
  ).toEqual([]);
  expect(
    [...offered].filter((line) => !promised.has(line)),
    'new',
  ).toEqual([]);
});
