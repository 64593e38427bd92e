import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { inProject } from './support/program.js';

const MANUAL = readdirSync(inProject('docs'))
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

test.each(['README.md', ...MANUAL])('every link of %s leads to a file and a heading', (page) => {
  const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  expect(links.filter((link) => leadsNowhere(page, link))).toEqual([]);
});

test('the README lists every page of the manual', () => {
  expect(MANUAL.filter((page) => !proseOf('README.md').includes(`](${page}) |`))).toEqual([]);
});

test('the files that the architecture names are there', () => {
  const named = [...proseOf('docs/architecture.md').matchAll(/`(\w+\/[\w/-]+\.ts)`/g)].map(([, path]) => path);
  expect(named).toContain('catalog/ingest/page-writer.ts');
  expect(named.filter((path) => !existsSync(inProject(`src/${path}`)))).toEqual([]);
});
