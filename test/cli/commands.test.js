import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { OLD_DOC, SCANNED, docxWith, markdownWith, pdfWith } from '../support/documents.js';
import { inProject, run } from '../support/program.js';
import { startService, temporaryFolder } from '../support/service.js';
import { ORCHARD, article, paragraphs, webPage, titleOf } from '../support/texts.js';

/** A working folder that holds `files`, and the program in it. */
function workspace(files) {
  const cwd = temporaryFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  return { cwd, pageprint: (line, options) => run(line.split(' '), { cwd, ...options }) };
}

const SITE = {
  'site/index.html': webPage(paragraphs(ORCHARD)),
  'site/old/what?.HTM': paragraphs(ORCHARD),
  'site/other.txt': article(1),
  'site/logo.png': '\0\0\0\0',
  'draft.txt': ORCHARD.join('\r\n'),
};

test('add, clusters and check work on a database file', async () => {
  const { pageprint } = workspace(SITE);
  expect(await pageprint('add site')).toMatchObject({
    code: 0,
    stdout: 'Stored 3 pages in "default": 3 new, 0 updated, 0 unchanged.\n',
  });
  expect((await pageprint('clusters')).stdout).toMatch(
    /^Cluster \w+, 2 pages\n {2}keep {2}site\/index.html\n {2}100% {2}site\/old\/what\?.HTM\n.*tidier address.\n\n1 cluster, with 2 of 3 pages.\n$/,
  );
  expect(await pageprint('check draft.txt')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^duplicate: 0% of its 76 words are original\n\nsite\/index.html\n/),
  });
  expect((await pageprint('check site/other.txt --id new')).code).toBe(1);
  expect(await pageprint('check ./site/../site/other.txt')).toMatchObject({
    stderr: expect.stringContaining('is stored itself, and was left out'),
    code: 0,
    stdout: 'unique: 100% of its 60 words are original\n',
  });
  expect(
    JSON.parse((await pageprint('check - --json --limit 1', { input: SITE['site/index.html'] })).stdout),
  ).toMatchObject({ verdict: 'duplicate', omitted: { matches: 1 } });
});

test('the same commands work on a service, and give the same answers', async () => {
  const { cwd, pageprint } = workspace(SITE);
  const { url } = await startService({ keys: ['key'] });
  const env = { PAGEPRINT_SERVER: url, PAGEPRINT_API_KEY: 'key', PAGEPRINT_COLLECTION: 'blog' };
  const lines = [
    'add site --base-url https://a.example/docs --json',
    'clusters --format csv',
    'check draft.txt -m segments',
    'compare draft.txt site/other.txt',
  ];
  const remote = [];
  for (const line of lines) remote.push(await pageprint(line, { env }));
  expect(existsSync(join(cwd, 'pageprint.db'))).toBe(false);
  expect(remote[1].stdout).toMatch(
    /,https:\/\/a.example\/docs\/,true,1,false,,false,Hill Notes\r\n.*,https:\/\/a.example\/docs\/old\/what%3F.HTM,false,1,false,,false,\r\n$/,
  );
  for (const [i, line] of lines.entries())
    expect(await pageprint(`${line} --db local.db`, { env: { PAGEPRINT_COLLECTION: 'blog' } })).toEqual(remote[i]);
  expect(await pageprint(`clusters --server ${url}`)).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/API key.*PAGEPRINT_API_KEY/s),
  });
});

test('compare needs no database, and reads a file in any encoding', async () => {
  const french = 'Le verger a été planté près de la rivière, à côté de l’école, et il donne encore des poires.';
  const { cwd, pageprint } = workspace({
    'a.txt': Buffer.from(`\ufeff${french}`, 'utf16le'),
    'b.html': Buffer.from(`<p>${french.replace('’', '\x92')}`, 'latin1'),
  });
  expect(await pageprint('compare a.txt b.html')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('duplicate (exact): 100% similar'),
  });
  expect(await pageprint('compare a.txt -', { input: article(1) })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('no duplicate (none)'),
  });
  expect(existsSync(join(cwd, 'pageprint.db'))).toBe(false);
});

test('a JSON file is a Page, not a text', async () => {
  const { pageprint } = workspace({
    'page.json': JSON.stringify({ id: 'a', text: article(1) }, null, 2),
    'list.json': '[{"text":"a"}]',
  });
  expect(await pageprint('add page.json list.json')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/list.json: .*received array/),
  });
  expect(JSON.parse((await pageprint('check page.json --id b --json')).stdout).matches).toMatchObject([
    { id: 'a', relation: 'exact' },
  ]);
});

test('documents are read from files, folders and standard input', async () => {
  const [pdf, markdown] = [pdfWith(ORCHARD), markdownWith(ORCHARD)];
  const { pageprint } = workspace({
    ...{ 'site/a.pdf': pdf, 'site/b.docx': docxWith(ORCHARD), 'site/c.md': markdown },
    ...{ 'site/scan.pdf': SCANNED, 'old.doc': OLD_DOC },
  });
  expect(await pageprint('add site')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Stored 3 pages/),
    stderr: expect.stringMatching(/^[^\n]*Skipped site\/scan.pdf: The PDF has no text[^\n]*\n$/),
  });
  expect(await pageprint('check -', { input: markdown })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^duplicate: 0% of its 76 words/),
  });
  expect(await pageprint('compare - site/b.docx', { input: pdf })).toMatchObject({
    stdout: expect.stringMatching(/^duplicate \(exact\)/),
    stderr: '',
  });
  expect(await pageprint('analyze old.doc')).toMatchObject({ code: 2, stderr: expect.stringContaining('as .docx') });
});

describe('add', () => {
  test('stores what it can, and names each file and line that it cannot', async () => {
    const { cwd, pageprint } = workspace({
      'site/a.html': article(1),
      'scan.pdf': '%PDF-1.7',
      'pages.ndjson': '{"text":"a"}\n\n{"id":"b"}\nnonsense',
      'empty/a.css': '',
    });
    symlinkSync('a.html', join(cwd, 'site/link.html'));
    symlinkSync('gone.html', join(cwd, 'site/broken.html'));
    symlinkSync('.', join(cwd, 'site/loop'));
    const { code, stdout, stderr } = await pageprint('add site scan.pdf pages.ndjson empty missing.html');
    expect([code, stdout]).toEqual([2, 'Stored 3 pages in "default": 3 new, 0 updated, 0 unchanged. 6 failed.\n']);
    for (const cause of [
      /broken.html: no such file/,
      /scan.pdf: .*damaged/,
      /ndjson:3: .*`text`/,
      /ndjson:4: .*JSON/,
      /empty: no file/,
      /missing.html: no such file/,
    ])
      expect(stderr).toMatch(cause);
  });

  test('never gives two files one address', async () => {
    const { pageprint } = workspace({
      'a/index.html': article(1),
      'b/index.html': article(2),
      'c/index.html': article(3),
    });
    const { stdout, stderr } = await pageprint('add a b c/index.html --base-url https://a.example', {
      env: { PAGEPRINT_JSON: 'false' },
    });
    expect(stdout).toContain('1 new, 0 updated, 0 unchanged. 2 failed.');
    expect(stderr).toMatch(/b\/index.html: .* address of a\/index.html\n.*c\/index.html: --base-url needs a folder/);
  });

  test('gives --id to a page that comes as JSON', async () => {
    const { pageprint } = workspace({});
    const add = () => pageprint('add - --id mine', { input: '{"text":"Some words"}' });
    await add();
    expect((await add()).stdout).toContain('1 unchanged');
  });

  test('takes a page or a batch on standard input, and shows ids as text', async () => {
    const { pageprint } = workspace({});
    await pageprint('add - --url https://a.example/', { input: article(1) });
    await pageprint('add -', {
      input: Array.from({ length: 120 }, (_, i) => JSON.stringify({ id: `\u202ecopy ${i}`, text: article(1) })).join(
        '\n',
      ),
    });
    const { stdout } = await pageprint('clusters');
    expect([
      stdout.match(/ {2}(keep|100%) /g).length,
      stdout.includes('https://a.example/'),
      stdout.includes('\u202e'),
    ]).toEqual([121, true, false]);
  });
});

test.each([
  ['check draft.txt', 3, /no database at pageprint.db/],
  ['add site --db draft.txt', 3, /not a SQLite database/],
  [
    'add site --db mysql://user:secret@localhost/db',
    2,
    /^pageprint: --db: must be the path of a SQLite file, or a URL that starts with postgres:\/\/.\n$/,
  ],
  ['check -', 2, /standard input: it is empty/],
  ['add site --id one', 2, /name one page/],
  ['add site -c Blog', 2, /collection name/],
  ['compare draft.txt site', 2, /site: .*directory/],
  ['compare draft.txt draft.txt -t 80', 2, /threshold/],
  ['clusters --db a.db --server http://localhost', 2, /not both/],
  ['clusters --server localhost:8080', 2, /http:\/\//],
  ['cluster', 2, /Did you mean clusters/],
])('%s exits with %i', async (line, code, stderr) => {
  expect(await workspace(SITE).pageprint(line)).toMatchObject({
    code,
    stdout: '',
    stderr: expect.stringMatching(stderr),
  });
});

test.each(['serve', 'add', 'check', 'compare', 'clusters'])('%s has help', async (command) => {
  expect(await run([command, '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(new RegExp(`^Usage: pageprint ${command}.*Exit codes`, 's')),
  });
});

test('the demo shows the clusters of the sample site', async () => {
  expect(await run([], { script: 'scripts/demo.js', cwd: inProject('') })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('7 clusters of duplicates, with 15 pages, need work.'),
  });
});

test('analyze shows the main text, or each block, and leaves no database', async () => {
  const { pageprint, cwd } = workspace(SITE);
  expect((await pageprint('analyze site/index.html')).stdout).toContain(
    `${ORCHARD.join('\n')}\n\n76 words (en). Keywords: `,
  );
  const { stdout } = await pageprint('analyze site/index.html --blocks --exclude-selectors p:first-of-type');
  expect(stdout).toMatch(/dropped {2}excluded .*\n +The orchard.*\nkept {5}content .*\n +Every autumn/);
  expect(existsSync(join(cwd, 'pageprint.db'))).toBe(false);
});

test('template lists and rules on a block, and settings reindexes the pages', async () => {
  const page = (i) =>
    `<title>${titleOf(i)}</title><p>${article(i)}</p><p class="terms">${article('t1', 't2', 't3')}</p>`;
  const { pageprint } = workspace(Object.fromEntries([1, 2, 3, 4, 5].map((i) => [`shop/${i}.html`, page(i)])));
  const clusterCount = async () => JSON.parse((await pageprint('clusters --json')).stdout).total;
  await pageprint('add shop');
  const [, id] = /^(\w+) {2}template: 180 words on 5 pages\n/.exec((await pageprint('template')).stdout);
  expect((await pageprint(`template ${id} no`)).stdout).toContain('not template, by your ruling');
  expect(await clusterCount()).toBe(1);
  const { stdout } = await pageprint('settings excludeSelectors=.terms excludeSelectors=aside threshold=0.5');
  expect(stdout).toMatch(
    /^"default" has 5 pages.\n {2}method.*threshold +0.5.*excludeSelectors +\[".terms","aside"\]/s,
  );
  expect(await clusterCount()).toBe(0);
  expect(await pageprint('settings treshold=1')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('NAME=VALUE'),
  });
});

test('an empty file is no database to check against, and an empty name is none to store in', async () => {
  const { cwd, pageprint } = workspace({ 'pageprint.db': '', 'draft.txt': article(1) });
  expect(await pageprint('check draft.txt')).toMatchObject({
    code: 3,
    stderr: 'pageprint: pageprint.db is empty: it holds no database of pageprint.\n',
  });
  expect(await run(['add', 'draft.txt', '--db', ''], { cwd })).toMatchObject({
    code: 2,
    stderr: 'pageprint: --db: must not be empty.\n',
  });
  expect(await pageprint('add draft.txt')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('may have been cut'),
  });
});

test('a database that cannot be reached is not called missing', async () => {
  const { cwd, pageprint } = workspace({});
  symlinkSync('loop', join(cwd, 'loop'));
  expect(await pageprint('clusters --db loop')).toMatchObject({
    code: 3,
    stderr: 'pageprint: loop cannot be opened: too many symbolic links encountered.\n',
  });
});
