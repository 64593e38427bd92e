import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { redirectFile } from '../../src/findings/redirects/file.js';
import { normaliseUrl } from '../../src/util/url.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { pageOf, redirect, startListedSite } from '../support/site.js';

const SITE = 'https://site.example';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function nginx(folder, port, rules) {
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(join(folder, 'redirects.conf'), rules);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr warn; events {}
     http { access_log off; ${scratch.join(' ')}
       server { listen 127.0.0.1:${port}; include redirects.conf; root www; location / { try_files /page.html =404; } } }`,
  );
  return ['nginx', '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
}

/** Every address that no rule catches is passed on to one page inside the server, as a CMS's are. */
const apacheIn = (context) => (folder, port, rules) => {
  const modules = ['mpm_prefork', 'authz_core', 'rewrite'].map(
    (name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`,
  );
  const withPage = `${rules}\nRewriteEngine On\nRewriteRule !page\\.html$ /page.html [L,QSD]\n`;
  writeFileSync(join(folder, context === 'server' ? 'redirects.conf' : 'www/.htaccess'), withPage);
  writeFileSync(
    join(folder, 'apache.conf'),
    `${modules.join('\n')}
     ServerName localhost
     Listen 127.0.0.1:${port}
     PidFile apache.pid
     ErrorLog apache.log
     <VirtualHost *>
       DocumentRoot "${folder}/www"
       AllowEncodedSlashes NoDecode
       <Directory "${folder}/www">
         AllowOverride FileInfo
       </Directory>
       ${context === 'server' ? 'Include redirects.conf' : ''}
     </VirtualHost>\n`,
  );
  return ['apache2', '-X', '-d', folder, '-f', 'apache.conf'];
};

/** Starts a server with these rules, and gives a way to ask it for a URL: a `header`, or a 301's Location, or the status. */
async function serve(configure, rules) {
  const [folder, port] = [temporaryFolder(), await freePort()];
  chmodSync(folder, 0o755);
  mkdirSync(join(folder, 'www'));
  writeFileSync(join(folder, 'www/page.html'), 'A page.');
  const [program, ...args] = configure(folder, port, rules);
  const server = spawn(program, args, { env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` } });
  onTestFinished(() => server.kill('SIGKILL'));
  let complaints = '';
  server.stderr.on('data', (text) => (complaints += text));

  async function ask(url, { method = 'GET', headers, header } = {}) {
    const [, scheme, host, path] = /^(https?):\/\/([^/]+)(.*)$/.exec(url);
    const sent = { host, ...(headers ?? (scheme === 'https' && { 'x-forwarded-proto': 'https' })) };
    const asking = request({ host: '127.0.0.1', port, path, method, headers: sent, agent: false }).end();
    const [response] = await once(asking, 'response');
    response.resume();
    if (header !== undefined) return response.headers[header];
    return response.statusCode === 301 ? response.headers.location : response.statusCode;
  }

  while (server.exitCode === null && !(await ask('http://up.example/').catch(() => false))) await sleep(20);
  expect(complaints).toBe('');
  return ask;
}

const at = (from, to) => ({ from: normaliseUrl(new URL(from, SITE).href), to: normaliseUrl(new URL(to, SITE).href) });

const LONG = `/${'long.name/'.repeat(195)}`;

const AWKWARD = [
  at('/About', '/about'),
  at('/shop/', '/shop'),
  at('/docs/index.html', '/docs/'),
  at('/a//b', '/a/b'),
  at('/a%2Fb', '/a/b'),
  at('/two words', '/other words'),
  at('/"double"', "/'single'"),
  at("/it's", '/"quoted"'),
  at('/Price$5', '/price$5'),
  at('/$Host$1', '/$host$1?${uri}=$0'),
  at('/a;b{c}', '/d;e{f}?g={h};'),
  at('/hash%23tag', '/number%231'),
  at('/100%', '/50%251?%251=%{HTTP_HOST}'),
  at('/back?slash=\\n\\', '/forth?slash=\\t\\'),
  at('/Café/日本語', '/café/日本語?q=é'),
  at('/a.b+c(d)[e]*|^', '/f.g+h(i)[j]*|^'),
  at('/list/?page=2&sort=a+b', '/list?page=2&sort=a+b'),
  at('/old?id=7', '/new'),
  at('/why%3F', '/because%3F?a=%3F'),
  at(`${LONG}é`, `${LONG}e`),
  at('http://site.example/secure', '/secure'),
  at('https://www.site.example/bare', '/bare'),
  at('https://site.example:8443/port', '/port'),
  at('http://[::1]:8080/six', '/six'),
];

const NEAR_MISSES = [
  ...['/ABOUT', '/About/', '/About?x', '/About/us', '/x/About', '//About', '/shop//', '/a///b', '/two+words'],
  ...['/aXb+c(d)[e]*|^', '/old', '/old?id=70', '/old?ID=7', '/price%245', '/caf%C3%A9/%E6%97%A5%E6%9C%AC%E8%AA%9E'],
]
  .map((path) => SITE + path)
  .concat('http://site.example/About', 'https://www.site.example/About', 'https://site.example:8443/About');

describe.each([
  ['nginx', 'nginx', nginx],
  ["Apache, in a virtual host's configuration", 'apache', apacheIn('server')],
  ['Apache, in .htaccess', 'apache', apacheIn('folder')],
])('%s', (_, format, configure) => {
  const serveRedirects = async (redirects) => serve(configure, await redirectFile(format, redirects, []));

  async function expectObeyed(ask, redirects, others = []) {
    for (const { from, to } of redirects) expect([from, await ask(from)]).toEqual([from, to]);
    for (const url of [...redirects.map(({ to }) => to), ...others]) expect([url, await ask(url)]).toEqual([url, 200]);
  }

  test('answers as the findings of a scan advise', async () => {
    const site = await startListedSite({
      ...Object.fromEntries(['/guide', '/guide/', '/Guide', '/guide?sort=1'].map((path) => [path, pageOf(1)])),
      ...Object.fromEntries(['/caf%C3%A9%20(2)', '/caf%C3%A9%20(2)/', '/copy'].map((path) => [path, pageOf(2)])),
      '/alone': pageOf(3),
      '/moved': redirect('/Guide'),
    });
    const service = await startService();
    await service.scan({ url: site.sitemap });
    const { items } = await service.call('GET', `${DEFAULT}/findings?kind=duplicate`);
    const advised = items
      .filter(({ cure }) => cure === 'redirect')
      .flatMap(({ pairs }) => pairs.map(({ url, of }) => ({ from: url, to: of })));
    expect(advised).toHaveLength(3);
    const file = await service.call('GET', `${DEFAULT}/redirects?format=${format}`);
    expect(file).toContain(`your own redirect of ${site.origin}/moved at ${site.origin}/guide `);
    const untouched = ['/guide?sort=1', '/copy', '/alone', '/moved'].map((path) => site.origin + path);
    await expectObeyed(await serve(configure, file), advised, untouched);
  });

  test('redirects awkward addresses, and none that is only like them', async () => {
    const ask = await serveRedirects(AWKWARD);
    await expectObeyed(ask, AWKWARD, NEAR_MISSES);
    expect(await ask(`${SITE}/Caf%c3%a9/%e6%97%a5%e6%9c%ac%e8%aa%9e`)).toBe(at('/', '/café/日本語?q=é').to);
    expect(await ask('https://site.example:443/About', { method: 'HEAD' })).toBe(`${SITE}/about`);
    expect(await ask(`${SITE}/About`, { method: 'POST' })).not.toBe(`${SITE}/about`);
  });

  test('also redirects a page that is gone when its link has tracking parameters', async () => {
    const redirects = [...AWKWARD, at('/ad?gclid=1', '/offer'), at('/self', '/self?utm_source=old')];
    const ask = await serve(configure, redirectFile(format, redirects, [], [], { areGone: true }));
    await expectObeyed(ask, redirects, [...NEAR_MISSES, `${SITE}/About?utm_source=a&id=7`, `${SITE}/About?x&gclid=1`]);
    const tracking = 'UTM_Source=a%20b&fbclid=';
    expect(await ask(`${SITE}/About?${tracking}`)).toBe(`${SITE}/about?${tracking}`);
    expect(await ask(`${SITE}/two%20words?${tracking}`)).toBe(`${SITE}/other%20words?${tracking}`);
    expect(await ask(`${SITE}/old?id=7&${tracking}`)).toBe(`${SITE}/new`);
    expect(await ask(`${SITE}/about?${'utm_a=?utm_b=&'.repeat(400)}x`)).toBe(200);
  });

  test('redirects addresses of any characters', async () => {
    const text = fc.string({ unit: fc.constantFrom(...' !"$%&\'()*+,:;<=>@[\\]^`{|}~?é語1aZ'), maxLength: 12 });
    const redirects = fc
      .sample(fc.tuple(text, text), 150)
      .map(([from, to], i) => at(`/from${i}-${from}`, `/to${i}-${to}x`))
      // nginx has no way to write a "$" that the request lacks.
      .filter(({ from, to }) => format !== 'nginx' || from.includes('$') || !to.includes('$'));
    await expectObeyed(await serveRedirects(redirects), redirects);
  });

  test('a rule for http does not loop behind a proxy that ends TLS', async () => {
    const ask = await serveRedirects([at('http://site.example/', '/')]);
    const through = (headers) =>
      ask('http://site.example/', { headers: { 'x-forwarded-for': '192.0.2.1', ...headers } });
    expect(await through({ 'x-forwarded-proto': 'http' })).toBe(`${SITE}/`);
    expect(await through({ 'x-forwarded-proto': 'https' })).toBe(200);
    expect(await through({ 'x-forwarded-proto': 'https, http' })).toBe(200);
    expect(await through({})).toBe(200);
  });

  test('adds no Vary, which would defeat caches', async () => {
    const ask = await serveRedirects([at('/About', '/about')]);
    const proxy = { 'x-forwarded-for': '192.0.2.1', 'x-real-ip': '192.0.2.1', via: '1.1 proxy', forwarded: 'for=_a' };
    for (const url of [`${SITE}/About`, `${SITE}/page.html`, `${SITE}:8443/other`])
      for (const headers of [{}, proxy, { ...proxy, 'x-forwarded-proto': 'https' }])
        expect([url, await ask(url, { headers, header: 'vary' })]).toEqual([url, undefined]);
  });

  test('loads thousands of rules beside those that it cannot take', async () => {
    const many = Array.from({ length: 5000 }, (_, i) => at(`/Page-${i}`, `/page-${i}`));
    const impossible = [at(`/?${'{'.repeat(2020)}\\`, '/a\\?\\'), at('https://a"b;$c{.example/', '/?\\')];
    const ask = await serveRedirects([...impossible, at('/dollar', '/a$b'), ...many]);
    await expectObeyed(ask, [many[0], many[2500], many[4999]]);
    expect(await ask(`${SITE}/dollar`)).toBe(format === 'nginx' ? `${SITE}/a%24b` : `${SITE}/a$b`);
  });

  test('loads a file with no rules', async () => {
    expect(await (await serveRedirects([]))(`${SITE}/`)).toBe(200);
  });
});
