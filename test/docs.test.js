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

test('the Dockerfile copies only what .dockerignore lets in', () => {
  const allowed = readFileSync(inProject('.dockerignore'), 'utf8').match(/(?<=^!)[^\n]+/gm);
  const copies = readFileSync(inProject('Dockerfile'), 'utf8').match(/(?<=^COPY )(?!--from).+(?= )/gm);
  const isAllowed = (path) => allowed.some((one) => one === path || one.startsWith(`${path}/`));
  expect(copies.flatMap((paths) => paths.split(' ')).filter((path) => !isAllowed(path))).toEqual([]);
});
