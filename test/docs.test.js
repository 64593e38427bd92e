import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { allCommands } from '../src/cli/commands.js';
import { inProject, run } from './support/program.js';

const MANUAL = readdirSync(inProject('docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const proseOf = (path) => readFileSync(inProject(path), 'utf8').replace(/^```.*?^```/gms, '');

const anchorsOf = (path) =>
  [...proseOf(path).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function leadsNowhere(page, link) {
  const [file, anchor] = link.split('#');
  const target = file === '' ? page : join(dirname(page), file);
  return !existsSync(inProject(target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
}

test.each(['README.md', 'CHANGELOG.md', 'bench/performance/README.md', 'training/README.md', ...MANUAL])(
  'every link of %s leads to a file and a heading',
  (page) => {
    const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
    expect(links.filter((link) => leadsNowhere(page, link))).toEqual([]);
  },
);

test('the README lists every page of the manual', () => {
  expect(MANUAL.filter((page) => !proseOf('README.md').includes(`](${page})`))).toEqual([]);
});

test('the files that the internals name are there', () => {
  const named = [
    ...MANUAL.map(proseOf)
      .join()
      .matchAll(/`(\w+\/[\w/-]+\.ts)`/g),
  ].map(([, path]) => path);
  expect(named).toContain('catalog/ingest/page-writer.ts');
  expect(named.filter((path) => !existsSync(inProject(`src/${path}`)))).toEqual([]);
});

test('the generated parts of the reference are up to date', async () => {
  expect(await run(['--check'], { script: 'scripts/reference.js' })).toMatchObject({ code: 0, stderr: '' });
});

test('each command that the manual shows exists, and has the flags that it is given', () => {
  const manual = ['README.md', ...MANUAL].map((page) => readFileSync(inProject(page), 'utf8')).join('\n');
  const shown = [...manual.matchAll(/(?<=^(?:\$ |npx )?|`|\| )pageprint ([a-z]+)( [^`|#\n]*)?(?=$|[`|#])/gm)].filter(
    ([line]) => !/[.,:]( |$)/.test(line),
  );
  expect(shown.length).toBeGreaterThan(50);
  const wrong = shown.filter(([, name, rest = '']) => {
    const words = rest.trim().split(' ');
    const command = allCommands().find((one) => one.name() === name);
    const flags = (command?.commands.find((one) => one.name() === words[0]) ?? command)?.options.map(
      ({ long }) => long,
    );
    return flags === undefined || words.some((word) => word.startsWith('--') && !flags.includes(word));
  });
  expect(wrong.map(([line]) => line)).toEqual([]);
});

test('the Dockerfile copies only what .dockerignore lets in', () => {
  const allowed = readFileSync(inProject('.dockerignore'), 'utf8').match(/(?<=^!)[^\n]+/gm);
  const copies = readFileSync(inProject('Dockerfile'), 'utf8').match(/(?<=^COPY )(?!--from).+(?= )/gm);
  const isAllowed = (path) => allowed.some((one) => one === path || one.startsWith(`${path}/`));
  expect(copies.flatMap((paths) => paths.split(' ')).filter((path) => !isAllowed(path))).toEqual([]);
});
