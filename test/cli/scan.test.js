import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { run, start } from '../support/program.js';
import { startService, temporaryFolder } from '../support/service.js';
import { barrier, pageOf, startListedSite, startSite, urlset } from '../support/site.js';

const PAGES = () => ({
  '/a': pageOf('a'),
  '/a-copy': pageOf('a'),
  '/b': pageOf('b'),
  '/b-print': pageOf('b', { head: '<link rel="canonical" href="/b">' }),
  '/c': pageOf('c'),
});

/** A working folder, with the command run in it. */
function workplace() {
  const cwd = temporaryFolder();
  function write(path, content) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  const scan = (...args) => run(['scan', ...args], { cwd });
  return { cwd, write, scan, read: (path) => readFileSync(join(cwd, path), 'utf8') };
}

const pathsOf = (json) => JSON.parse(json).clusters.map(({ pages }) => pages.map(({ url }) => new URL(url).pathname));

test('one command lists the duplicates that need work, and names what failed', async () => {
  const site = await startListedSite({ ...PAGES(), '/denied': { status: 403 } });
  const { code, stdout, stderr } = await workplace().scan(site.origin.replace('http://', ''));
  expect(code).toBe(0);
  expect(stdout.replaceAll(site.origin, '').split('\n').slice(1)).toEqual([
    '  keep  /a',
    '  100%  /a-copy',
    '        No page has a better claim, and none has a tidier address.',
    '',
    '2 findings, which "pageprint findings" lists. The next scan will say what has changed.',
    'Scanned 6 URLs: 5 stored, 1 failed.',
    '1 cluster of duplicates, with 2 pages, needs work. 1 URL could not be read.',
    'Left out: 1 cluster with no duplicate to fix. "pageprint clusters" says why.',
    '',
  ]);
  expect(stderr).toContain(`failed: ${site.origin}/denied: answered 403 Forbidden`);
});

test('exports go to a file or to standard output, where nothing else does', async () => {
  const [site, { scan, read }] = [await startListedSite(PAGES()), workplace()];
  await scan(site.origin, '-o', 'out.csv', '--urls', 'urls.csv');
  expect(read('out.csv')).toMatch(/^\ufeffcluster,id,url,primary,similarity,resolved,.*\r\n(.*\r\n){4}$/);
  expect(read('urls.csv').split('\r\n')).toHaveLength(7);
  const { stdout, stderr } = await scan(site.origin, '--format', 'ndjson', '--unresolved');
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).url),
  ).toEqual([`${site.origin}/a`, `${site.origin}/a-copy`]);
  expect(stderr).toContain('Scanned 5 URLs: 5 unchanged.');
});

describe('in CI', () => {
  test('--fail-on sets the exit code, and a resolved cluster is no failure', async () => {
    const [site, { scan }] = [await startListedSite({ ...PAGES(), '/denied': { status: 403 } }), workplace()];
    expect((await scan(site.origin, '--fail-on', 'duplicates')).code).toBe(1);
    expect((await scan(site.origin, '--fail-on', 'duplicates', '--exclude', '/a-copy')).code).toBe(0);
    expect((await scan(site.origin, '--fail-on', 'errors')).code).toBe(3);
  });

  test('--baseline fails only on new duplicates, whatever the address of the preview', async () => {
    const [site, preview, { scan }] = [await startListedSite(PAGES()), await startListedSite(PAGES()), workplace()];
    await scan(site.origin, '-o', 'known.json');
    const check = () =>
      scan(preview.origin, '--db', 'preview.db', '--fail-on', 'duplicates', '--baseline', 'known.json');
    expect(await check()).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('New clusters since the baseline: none.'),
    });
    preview.files['/b-print'] = pageOf('b');
    const { code, stdout } = await check();
    expect([code, stdout.includes('/b-print'), stdout.includes('/a-copy')]).toEqual([1, true, false]);
  });

  test('a site that was mostly unread does not pass', async () => {
    const site = await startListedSite({ '/a': pageOf('a'), '/b': { status: 403 }, '/c': { status: 403 } });
    expect(await workplace().scan(site.origin, '--fail-on', 'duplicates')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('Too little'),
    });
  });

  test('a scan that reads no page fails, and leaves the last export as it is', async () => {
    const [site, { scan, write, read }] = [await startListedSite({ '/a': { status: 401 } }), workplace()];
    write('known.csv', 'earlier');
    const { code, stderr } = await scan(site.origin, '-o', 'known.csv');
    expect([code, read('known.csv')]).toEqual([3, 'earlier']);
    expect(stderr).toContain('it needs basic auth or a header');
  });
});

describe('a file', () => {
  test('may be a sitemap, a list or a CSV', async () => {
    const [site, { scan, write }] = [await startSite(PAGES()), workplace()];
    const urls = ['/a', '/a-copy', '/c'].map((path) => site.origin + path);
    write('map.xml.gz', gzipSync(urlset(urls).body));
    write('list.txt', Buffer.from(`\ufeff${urls.join('\r\n\r\n')}`, 'utf16le'));
    write('pages.csv', `Pages in May\n\nTitle;URL\n${urls.map((url) => `"A; B";${url}\n`).join('')}`);
    for (const file of ['map.xml.gz', 'list.txt', 'pages.csv']) {
      const { stdout } = await scan(file, '--db', `${file}.db`, '--allow-host', '127.0.0.1', '--json');
      expect([JSON.parse(stdout).scan.counts.stored, pathsOf(stdout)]).toEqual([3, [['/a', '/a-copy']]]);
    }
  });

  test('opens no private host that the user did not type', async () => {
    const [site, { scan, write }] = [await startSite(PAGES()), workplace()];
    write('list.txt', `${site.origin}/a`);
    expect(await scan('list.txt')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('--allow-host 127.0.0.1'),
    });
    expect(site.requests).toEqual([]);
    expect((await scan('list.txt', '--base-url', site.origin)).code).toBe(0);
  });
});

test('a folder is scanned with no request, and a deleted file leaves the collection', async () => {
  const [site, { scan, write, cwd }] = [await startSite({}), workplace()];
  for (const [path, html] of Object.entries(PAGES())) write(`public${path}/index.html`, html.replace('"/b"', '"/b/"'));
  write('public/notes.txt', pageOf('a'));
  const scanFolder = async () => (await scan('public', '--base-url', site.origin, '--json', '--unresolved')).stdout;
  expect(pathsOf(await scanFolder())).toEqual([['/a/', '/a-copy/']]);
  rmSync(join(cwd, 'public/a-copy'), { recursive: true });
  expect(JSON.parse(await scanFolder())).toMatchObject({ scan: { counts: { unchanged: 4, gone: 1 } }, clusters: [] });
  expect(site.requests).toEqual([]);
});

test("a folder's sitemaps give their hreflang", async () => {
  const { scan, write, cwd } = workplace();
  const link = '<xhtml:link rel="alternate" hreflang="en_IE" href="/a/"/>';
  write('public/a/index.html', pageOf('a'));
  write('public/sitemap.xml', '<sitemapindex><sitemap><loc>/en/sitemap.xml</loc></sitemap></sitemapindex>');
  async function adviceWith(entry) {
    write('public/en/sitemap.xml', `<urlset><url><loc>/a/</loc>${entry}</url></urlset>`);
    await scan('public', '--base-url', 'https://a.example');
    return (await run(['findings'], { cwd })).stdout;
  }
  expect(await adviceWith(link)).toContain('en_IE');
  expect(await adviceWith('')).not.toContain('en_IE');
});

test("a folder's pages go by the clean URLs that its canonicals name", async () => {
  const { scan, write } = workplace();
  write('public/b.html', pageOf('b'));
  write('public/b-print.html', PAGES()['/b-print']);
  write('public/docs/index.html', pageOf('docs'));
  write('public/old.html', '<meta http-equiv="refresh" content="0; url=/docs">');
  const { stdout } = await scan('public', '--base-url', 'https://a.example', '--json');
  expect(pathsOf(stdout)).toEqual([['/b', '/b-print.html']]);
  expect(JSON.parse(stdout)).toMatchObject({
    scan: { found: 4, counts: { stored: 3, redirected: 1 } },
    clusters: [{ resolved: true }],
  });
});

test.each(['SIGKILL', 'SIGINT'])(
  'after %s, the same command goes on, and its secrets were never stored',
  async (signal) => {
    const { open, behind } = barrier();
    const [site, { scan, cwd }] = [await startListedSite({ ...PAGES(), '/z': behind(pageOf('c')) }), workplace()];
    const args = [site.origin.replace('//', '//ann:sesame@'), '-H', 'X-Preview: sesame', '--json'];
    const { child, ended } = start(['scan', ...args], { cwd });
    // The progress line shows what has been committed.
    let progress = '';
    child.stderr.on('data', (text) => (progress += text));
    await vi.waitUntil(() => progress.includes('5 of 6 URLs'), { timeout: 60_000 });
    child.kill(signal);
    expect((await ended).code).toBe(signal === 'SIGINT' ? 130 : null);
    for (const file of readdirSync(cwd))
      expect(readFileSync(join(cwd, file), 'latin1')).not.toMatch(/sesame|YW5uOnNlc2FtZ/);
    open();
    const { stdout, stderr } = await scan(...args);
    expect(stderr).toContain('Going on');
    expect([JSON.parse(stdout).scan.counts.stored, pathsOf(stdout).length, site.asked('/a').length]).toEqual([6, 3, 1]);
    expect(site.asked('/z').at(-1).headers).toMatchObject({
      'x-preview': 'sesame',
      authorization: 'Basic YW5uOnNlc2FtZQ==',
    });
    expect(stdout + stderr).not.toContain('sesame');
  },
);

test('with --server, the service runs the scan', async () => {
  const [site, service, { scan, cwd }] = [await startListedSite(PAGES()), await startService(), workplace()];
  expect((await scan(site.sitemap, '--server', service.url, '--fail-on', 'duplicates')).code).toBe(1);
  expect([(await service.clusters()).length, readdirSync(cwd)]).toEqual([2, []]);
});

test.each([
  [['sitemap.xml'], 'no such file'],
  [['.'], '--base-url'],
  [['SITE', '-o', 'missing/out.csv'], 'Cannot write'],
  [['SITE', '-o', 'out.xlsx'], '--format'],
  [['SITE', '--baseline', 'none.json'], 'Make it with --output'],
  [['SITE', '--threshold', '2'], 'threshold'],
  [['SITE', '-c', 'My Site'], 'collection'],
  [['SITE', '--concurrency', '99'], 'concurrency'],
  [['SITE', '-o', 'a.csv', '--urls', './a.csv'], 'another file'],
  [['SITE', '--basic_auth=ann:sesame'], "unknown option '--basic_auth'"],
  [['.', '--base-url', 'ann:sesame@a.example'], '--base-url'],
  [['SITE', '-H', 'sesame'], '--header'],
  [['SITE', '--basic-auth', 'sesame'], '--basic-auth'],
])('%j is refused before any request', async (args, cause) => {
  const site = await startSite({});
  const { code, stderr } = await workplace().scan(...args.map((arg) => (arg === 'SITE' ? site.origin : arg)));
  expect([code, stderr, site.requests]).toEqual([2, expect.stringContaining(cause), []]);
  expect(stderr).not.toContain('sesame');
});

describe('pageprint robots', () => {
  const rules = 'User-agent: *\nDisallow: /shop/\nAllow: /shop/sale\n\nUser-agent: Googlebot\nDisallow: /*.js$';

  test("names the deciding line of a site's own file", async () => {
    const { origin } = await startSite({ '/robots.txt': rules });
    const { code, stdout } = await run(['robots', `${origin}/shop/a`, `${origin}/shop/sale`, `${origin}/a.js`]);
    expect([code, ...stdout.replaceAll(origin, '').trim().split('\n')]).toEqual([
      1,
      'blocked  /shop/a  (line 2: Disallow: /shop/)',
      'allowed  /shop/sale  (line 3: Allow: /shop/sale)',
      'allowed  /a.js  (no rule matches)',
    ]);
  });

  test('sends the login that the address holds', async () => {
    const { origin } = await startSite({
      '/robots.txt': ({ headers }) => (headers.authorization ? rules : { status: 401 }),
    });
    const { stdout } = await run(['robots', `${origin.replace('//', '//ann:sesame@')}/shop/a`]);
    expect(stdout).toBe(`blocked  ${origin}/shop/a  (line 2: Disallow: /shop/)\n`);
  });

  test('tries a file, for any crawler', async () => {
    const { stdout } = await run(['robots', '/a.js', '--file', '-', '--user-agent', 'Googlebot', '--json'], {
      input: rules,
    });
    expect(JSON.parse(stdout)).toMatchObject([{ allowed: false, rule: 'Disallow: /*.js$', line: 6 }]);
  });

  test.each([
    [404, 0, 'allows everything'],
    [503, 1, 'forbids everything'],
  ])('explains a %i', async (status, code, reason) => {
    const { origin } = await startSite({ '/robots.txt': { status } });
    expect(await run(['robots', origin])).toMatchObject({ code, stdout: expect.stringContaining(reason) });
  });
});
