// Scans with real Chromium, of sites on loopback.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Browser } from '../../src/crawl/render/browser.js';
import { DEFAULT, startService } from '../support/service.js';
import { pageOf, redirect, startListedSite, startSite } from '../support/site.js';
import { article, paragraph } from '../support/texts.js';

const PATIENCE = { bareMs: 1500, settlingMs: 4000, longestMs: 15_000 };

const serviceWith = (options, patience) =>
  startService({ browser: new Browser(process.env.CHROMIUM, { ...PATIENCE, ...patience }), ...options });

const script = (body) => ({ type: 'text/javascript', body });
const data = (body, headers) => ({ type: 'text/plain', body, headers });
const draw = (text) => `document.getElementById('root').innerHTML = '<main><p>' + ${text} + '</p></main>'`;
const drawn = (seed) => draw(JSON.stringify(paragraph(seed)));

const shell = (code, head = '') =>
  `<!doctype html><html><head><title>App</title>${head}</head><body><div id="root"></div>${
    code === undefined ? '<script src="/app.js"></script>' : `<script type="module">${code}</script>`
  }</body></html>`;

/** It draws the text that /api has for its path. */
const APP = script(`fetch('/api' + location.pathname).then((answer) => answer.text()).then((text) => ${draw('text')})`);

const pageAt = ({ call }, url) => call('GET', `${DEFAULT}/pages/${encodeURIComponent(url)}`);
const findingsOf = async ({ call }, kind) => (await call('GET', `${DEFAULT}/findings?kind=${kind}`)).items;

describe('which pages are rendered', () => {
  test('a shell is, on every scan, and its script is fetched once in each', async () => {
    const texts = {
      '/api/a': data(paragraph('one')),
      '/api/b': data(paragraph('one')),
      '/api/c': data(paragraph('c')),
    };
    const site = await startListedSite({ '/a': shell(), '/b': shell(), '/c': shell() }, { '/app.js': APP, ...texts });
    const service = await serviceWith();
    const first = await service.scan({ url: site.sitemap });
    expect(first.details['/a']).toBe('was rendered; scripts change its text');
    expect(await service.clusters()).toEqual([[`${site.origin}/a`, `${site.origin}/b`]]);
    expect(site.asked('/app.js')).toHaveLength(1);
    expect(site.asked('/a')).toHaveLength(1);

    site.files['/api/b'] = data(`${paragraph('one')} ${paragraph('more', 200)}`);
    const { outcomes } = await service.scan({ url: site.sitemap });
    expect(outcomes).toEqual({ '/a': 'unchanged', '/b': 'stored', '/c': 'unchanged' });
    expect(site.asked('/b').map(({ status }) => status)).toEqual([200, 200]);
  });

  test('a template is if a sample shows much more text, and else costs two samples', async () => {
    const withScript = (seed, file) => pageOf(seed).replace('</main>', `</main><script src="${file}"></script>`);
    const paths = (folder) => Array.from({ length: 8 }, (_, i) => `/${folder}/page-${i}`);
    const site = await startListedSite(
      Object.fromEntries([
        ...paths('shop').map((path) => [path, withScript('terms', '/shop.js')]),
        ...paths('blog').map((path) => [path, withScript(path, '/clock.js')]),
        ['/plain', pageOf('plain')],
      ]),
      {
        '/shop.js': script(`fetch('/api' + location.pathname).then((answer) => answer.text())
          .then((text) => document.querySelector('main').insertAdjacentHTML('afterbegin', '<p>' + text + '</p>'))`),
        '/clock.js': script(`fetch('/tick' + location.pathname); document.querySelector('p').append(' It is noon.')`),
        '*': ({ url }) => (url.startsWith('/api/') ? data(paragraph(url, 200)) : undefined),
      },
    );
    const service = await serviceWith();
    const { details } = await service.scan({ url: site.sitemap });
    expect(Object.keys(details).filter((path) => details[path] !== null)).toEqual(paths('shop'));
    expect(await service.clusters()).toEqual([]);
    expect(site.requests.filter(({ path }) => path.startsWith('/tick/'))).toHaveLength(2);
    expect((await pageAt(service, `${site.origin}/blog/page-0`)).text).not.toContain('noon');

    await service.scan({ url: site.sitemap });
    expect(site.asked('/blog/page-0').at(-1).status).toBe(304);
    expect(site.asked('/shop/page-0').at(-1).status).toBe(200);

    await service.scan({ url: site.sitemap, render: 'always' });
    expect((await pageAt(service, `${site.origin}/blog/page-7`)).text).toContain('noon');
  });

  test('none is with "never", and a later scan does not take its 304 for an answer', async () => {
    const site = await startListedSite({ '/a': shell(drawn('a')) });
    const service = await serviceWith();
    expect(await service.scan({ url: site.sitemap, render: 'never' })).toMatchObject({ render: 'never' });
    expect(await findingsOf(service, 'placeholder')).toMatchObject([{ cause: 'shell' }]);
    await service.scan({ url: site.sitemap });
    expect((await pageAt(service, `${site.origin}/a`)).text).toBe(paragraph('a'));
    expect(await findingsOf(service, 'placeholder')).toEqual([]);
  });

  test('a watch renders too', async () => {
    const site = await startListedSite({ '/a': shell() }, { '/app.js': APP, '/api/a': data(paragraph('a')) });
    const service = await serviceWith({ now: Date.now });
    await service.call('PUT', `${DEFAULT}/watch`, { url: site.sitemap });
    await service.watcher.runDue();
    expect((await pageAt(service, `${site.origin}/a`)).text).toBe(paragraph('a'));
    expect((await service.call('GET', `${DEFAULT}/watch`)).spentToday).toBe(site.requests.length);
  });
});

describe('what is read', () => {
  test('text, links, canonical and hreflang, with open shadow roots, also after reindexing', async () => {
    const code = `
      const host = document.getElementById('root');
      host.innerHTML = '<p slot="late">${paragraph('slotted')}</p>';
      host.attachShadow({ mode: 'open' }).innerHTML =
        '<main><p>${paragraph('shadow')}</p><slot name="late"></slot></main><nav><a href="/next">Next</a></nav>';
      document.querySelector('link').href = '/';
      document.head.insertAdjacentHTML('beforeend', '<link rel="alternate" hreflang="de" href="/de">');`;
    const site = await startSite({ '/': shell(code, '<link rel="canonical" href="/old">'), '/next': pageOf('next') });
    const service = await serviceWith();
    const { outcomes, details } = await service.scan({ url: `${site.origin}/` });
    expect(outcomes).toMatchObject({ '/': 'stored', '/next': 'stored' });
    expect(details['/']).toBe('was rendered; scripts change its text, links, canonical and hreflang');
    await service.call('PUT', DEFAULT, { settings: { keywordCount: 5 } });
    await service.settled();
    expect(await pageAt(service, `${site.origin}/`)).toMatchObject({
      text: article('shadow', 'slotted'),
      canonical: `${site.origin}/`,
      hreflang: [{ lang: 'de', url: `${site.origin}/de` }],
      rendered: ['text', 'links', 'canonical', 'hreflang'],
    });
    expect(await findingsOf(service, 'canonical-conflict')).toMatchObject([
      { conflict: 'script', canonicals: [`${site.origin}/old`] },
    ]);
  });

  test('text that comes by a timer, a POST, a redirect, a worker or a frame, and beside an open request', async () => {
    const site = await startListedSite(
      {
        '/timer': shell(`${drawn('first')}; setTimeout(() => ${drawn('timer')}, 700)`),
        '/post': shell(
          `const answer = await fetch('/echo', { method: 'POST', body: 'post' }); ${draw('await answer.text()')}`,
        ),
        '/redirect': shell(`const answer = await fetch('/moved'); ${draw('await answer.text()')}`),
        '/worker': shell(`new Worker('/worker.js').onmessage = ({ data }) => ${draw('data')}`),
        '/frame': shell(`onmessage = ({ data }) => ${draw('data')};
          document.body.append(Object.assign(document.createElement('iframe'), { src: '/inner' }))`),
        '/poll': shell(`fetch('/never'); ${drawn('poll')}`),
      },
      {
        '/echo': async (request) => data(paragraph(String(Buffer.concat(await request.toArray())))),
        '/moved': redirect('/text/redirect', 302),
        '/worker.js': script(`fetch('/text/worker').then((answer) => answer.text()).then(postMessage)`),
        '/inner': `<script>fetch('/text/frame').then((answer) => answer.text()).then((text) => parent.postMessage(text))</script>`,
        '/never': () => new Promise(() => {}),
        '*': ({ url }) => (url.startsWith('/text/') ? data(paragraph(url.slice(6))) : undefined),
      },
    );
    const service = await serviceWith();
    for (const { url } of (await service.scan({ url: site.sitemap })).urls)
      expect((await pageAt(service, url)).text, url).toBe(paragraph(url.split('/').at(-1)));
  });

  test("a script's redirect is one, and no script takes back a noindex", async () => {
    const site = await startListedSite({
      '/away': shell(`location.href = '/target'`),
      '/routed': shell(`history.replaceState(null, '', '/target'); ${drawn('target')}`),
      '/slash': shell(`history.replaceState(null, '', '/slash/?page=1'); ${drawn('slash')}`),
      '/target': shell(drawn('target')),
      '/hidden': shell(
        `document.querySelector('meta').remove(); ${drawn('x')}`,
        '<meta name="robots" content="noindex">',
      ),
    });
    const service = await serviceWith();
    const { outcomes } = await service.scan({ url: site.sitemap });
    expect(outcomes).toMatchObject({ '/away': 'redirected', '/routed': 'redirected', '/slash': 'stored' });
    expect(await service.clusters()).toEqual([]);
    expect((await pageAt(service, `${site.origin}/hidden`)).noindex).toBe(true);
  });

  test('no page sees what an earlier one stored', async () => {
    const code = `const seen = [localStorage.seen, sessionStorage.seen, document.cookie, window.name].join('');
      localStorage.seen = sessionStorage.seen = document.cookie = window.name = 'a=b';
      ${draw(`(seen ? 'Again ' : 'First ') + ${JSON.stringify(paragraph('a'))}`)}`;
    const site = await startListedSite(
      Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`/${i}`, shell(code)])),
    );
    const service = await serviceWith();
    for (const { url } of (await service.scan({ url: site.sitemap })).urls)
      expect((await pageAt(service, url)).text).toMatch(/^First/);
  });

  test("an error's view is not stored when the data fails or is forbidden", async () => {
    const app = script(`fetch('/api' + location.pathname).then((answer) => answer.ok ? answer.text() : Promise.reject())
      .catch(() => 'Something went wrong. Please try again later.').then((text) => ${draw('text')})`);
    const site = await startListedSite(
      { '/a': shell(), '/b': shell(), '/c': shell() },
      {
        ...{ '/app.js': app, '/api/a': data(paragraph('a')), '/api/c': data(paragraph('c')) },
        '/robots.txt': data('User-agent: *\nDisallow: /api/b'),
      },
    );
    const service = await serviceWith();
    expect((await service.scan({ url: site.sitemap })).details['/b']).toContain('/api/b: is forbidden by robots.txt');
    expect((await findingsOf(service, 'placeholder'))[0].advice).toContain('stayed empty in a browser too');
    site.files['/api/a'] = { status: 500 };
    const { outcomes, details } = await service.scan({ url: site.sitemap });
    expect([outcomes['/a'], details['/a']]).toEqual(['failed', expect.stringContaining('/api/a: answered 500')]);
    expect((await pageAt(service, `${site.origin}/a`)).text).toBe(paragraph('a'));
  });
});

describe('a page whose request fails', () => {
  test('keeps its text against a longer error, a route for errors, and a frame that waits in vain', async () => {
    const onError = { '/view': drawn('sorry'), '/route': `history.replaceState(null, '', '/500')`, '/wait': '' };
    const pages = Object.entries(onError).map(([path, code]) => [
      path,
      shell(`${drawn('frame')}; const answer = await fetch('/api${path}');
        if (answer.ok) ${draw('await answer.text()')}; else { ${code} }`),
    ]);
    const site = await startListedSite(Object.fromEntries(pages), { '*': ({ url }) => data(paragraph(url)) });
    const service = await serviceWith({}, { settlingMs: 2500 });
    expect((await service.scan({ url: site.sitemap })).counts.stored).toBe(3);
    site.files['*'] = ({ url }) =>
      url === '/api/wait' ? new Promise(() => {}) : { status: url.includes('api') ? 500 : 404 };
    for (const { url, detail } of (await service.scan({ url: site.sitemap })).urls) {
      expect(detail).toContain('could not be rendered, as it did not get');
      expect((await pageAt(service, url)).text).toBe(paragraph(`/api${new URL(url).pathname}`));
    }
  });

  test('still leads on, if the request is forbidden', async () => {
    const site = await startSite({
      '/': shell(`fetch('/cart.js').catch(() => {}); ${draw(`'Welcome. <a href="/a">Begin</a>'`)}`),
      '/a': pageOf('a'),
      '/robots.txt': data('User-agent: *\nDisallow: /cart'),
    });
    expect((await (await serviceWith()).scan({ url: `${site.origin}/` })).outcomes['/a']).toBe('stored');
  });

  test('as a sample is tried again by the next scan', async () => {
    const code = `<script>fetch('/api/a').then((answer) => answer.text()).then((text) => document.querySelector('p').append(text))</script>`;
    const site = await startListedSite(
      { '/a': pageOf('terms').replace('</body>', code) },
      { '/api/a': { status: 500 } },
    );
    const service = await serviceWith();
    expect((await service.scan({ url: site.sitemap })).notes).toEqual([expect.stringContaining('no sample')]);
    site.files['/api/a'] = data(` ${paragraph('own')}`);
    await service.scan({ url: site.sitemap });
    expect((await pageAt(service, `${site.origin}/a`)).text).toContain(paragraph('own'));
  });
});

describe("the browser's requests", () => {
  test("carry the page's own cookies, and polling under a crawl delay ends", async () => {
    const code = `setInterval(() => fetch('/poll?' + Date.now()), 100);
      const answer = await fetch('/text', { headers: { 'x-token': document.cookie } }); ${draw('await answer.text()')}`;
    const site = await startListedSite(
      { '/a': { body: shell(code), headers: { 'set-cookie': 'token=1' } } },
      {
        '/text': ({ headers }) => data(paragraph(`${headers['x-token']} ${headers.cookie}`)),
        '/robots.txt': data('User-agent: *\nCrawl-delay: 0.3'),
      },
    );
    const service = await serviceWith();
    await service.scan({ url: site.sitemap });
    expect((await pageAt(service, `${site.origin}/a`)).text).toBe(paragraph('token=1 token=1'));
    expect(site.requests.length).toBeLessThan(100);
  });

  /** Counts whatever reaches a port, over TCP or UDP. */
  async function listenerOn(host) {
    const listener = { contacts: 0 };
    const tcp = createServer((socket) => (listener.contacts += 1) && socket.destroy());
    await once(tcp.listen(0, host), 'listening');
    const { port } = tcp.address();
    const udp = createSocket('udp4', () => (listener.contacts += 1)).bind(port, host);
    onTestFinished(() => void [tcp.close(), udp.close()]);
    return Object.assign(listener, { address: `${host}:${port}` });
  }

  test('reach no address that the rule forbids, by any way', async () => {
    const listener = await listenerOn('127.0.0.2');
    const at = `http://${listener.address}`;
    const asking = `fetch('${at}/').catch(() => {}); new WebSocket('ws://${listener.address}/');`;
    const code = `${asking}
      fetch('/moved').catch(() => {});
      new EventSource('${at}/'); navigator.sendBeacon('${at}/', 'x'); open('${at}/');
      new Worker('/asking.js'); new SharedWorker('/asking.js');
      navigator.serviceWorker.register('/asking.js').catch(() => {});
      new WebTransport('https://${listener.address}/').ready.catch(() => {});
      const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:${listener.address}' },
        { urls: 'turn:${listener.address}?transport=tcp', username: 'a', credential: 'b' }] });
      peer.createDataChannel('a'); await peer.setLocalDescription();
      setTimeout(() => ${drawn('a')}, 1200);`;
    const tags = `<link rel="preconnect" href="${at}"><link rel="prefetch" href="${at}/"><script src="${at}/a.js"></script>
      <script type="speculationrules">{"prefetch":[{"urls":["${at}/"]}]}</script>`;
    const frames = `<iframe src="${at}/"></iframe><iframe src="/moved"></iframe><object data="${at}/"></object>
      <iframe sandbox="allow-scripts" srcdoc="<script>${asking}</script>"></iframe></body>`;
    const site = await startListedSite(
      { '/a': shell(code, tags).replace('</body>', frames) },
      { '/moved': redirect(`${at}/`, 302), '/asking.js': script(asking) },
    );
    const service = await serviceWith();
    await service.scan({ url: site.sitemap });
    expect((await pageAt(service, `${site.origin}/a`)).text).toBe(paragraph('a'));
    expect(site.asked('/asking.js')).not.toEqual([]);
    expect(listener.contacts).toBe(0);
  });

  test('take credentials to the scanned origin alone, and never sign out', async () => {
    const other = await startSite({ '/text': data(paragraph('a'), { 'access-control-allow-origin': '*' }) });
    const code = `document.cookie = 'own=1'; await fetch('/logout').catch(() => {}); await fetch('/me');
      const answer = await fetch('/moved'); ${draw('await answer.text()')}`;
    const site = await startListedSite({ '/a': shell(code) }, { '/moved': redirect(`${other.origin}/text`, 302) });
    other.files['/page'] = shell(`await fetch('${site.origin}/borrowed', { mode: 'no-cors' }); ${drawn('b')}`);
    const service = await serviceWith();
    const [urls, headers] = [
      [`${site.origin}/a`, `${other.origin}/page`],
      { cookie: 'session=secret', 'x-key': 'secret' },
    ];
    await service.scan({ urls, origin: site.origin, headers });
    expect((await pageAt(service, urls[0])).text).toBe(paragraph('a'));
    expect(site.asked('/me')[0].headers).toMatchObject({ cookie: 'session=secret; own=1', 'x-key': 'secret' });
    expect(site.asked('/logout')).toEqual([]);
    expect(site.asked('/borrowed')).toHaveLength(1);
    expect(JSON.stringify([other.requests, site.asked('/borrowed')])).not.toMatch(/secret|own=1/);
  });

  test('keep to the limit for a host, and load no images, fonts, media or analytics', async () => {
    const load = { now: 0, most: 0 };
    const slow = async () => {
      load.most = Math.max(load.most, (load.now += 1));
      await new Promise((resolve) => setTimeout(resolve, 30));
      load.now -= 1;
      return data('');
    };
    const unwanted = `<img src="/no.png"><video src="/no.mp4"></video><script src="/no/matomo.js"></script>
      <link rel="icon" href="/no.ico"><link rel="prefetch" href="/no.js"><link rel="manifest" href="/no.json">
      <style>@font-face { font-family: a; src: url(/no.woff2) } body { font-family: a; background: url(/no.jpg) }</style></body>`;
    const code = `navigator.sendBeacon('/no', 'x'); fetch('/no/g/collect?v=2').catch(() => {});
      fetch('/no', { method: 'DELETE' }).catch(() => {});
      await Promise.all([1, 2, 3, 4, 5, 6].map((n) => fetch('/slow?' + n + location.pathname))); ${drawn('a')}`;
    const page = shell(code).replace('</body>', unwanted);
    const site = await startListedSite(
      { '/a': page, '/b': page },
      { '*': ({ url }) => (url.startsWith('/slow') ? slow() : undefined) },
    );
    const service = await serviceWith();
    expect((await service.scan({ url: site.sitemap, concurrency: 2 })).counts.stored).toBe(2);
    expect(load.most).toBe(2);
    expect(site.requests.filter(({ path }) => /^\/(no|favicon)/.test(path))).toEqual([]);
    expect(new Set(site.requests.map(({ headers }) => headers['user-agent'])).size).toBe(1);
  });
});

describe('a page costs only itself', () => {
  async function failuresBeside(pages, patience) {
    const good = Array.from({ length: 8 }, (_, i) => [`/good-${i}`, shell(drawn(`good ${i}`))]);
    const site = await startListedSite({ ...pages, ...Object.fromEntries(good) });
    const { outcomes, details } = await (await serviceWith({}, patience)).scan({ url: site.sitemap });
    return Object.keys(outcomes).flatMap((path) => (outcomes[path] === 'stored' ? [] : `${path} ${details[path]}`));
  }

  test('if it hangs', async () => {
    const pages = {
      '/loop': shell('for (;;);'),
      '/leaving': shell(`onpagehide = () => { for (;;); }; alert('Hello'); ${drawn('leaving')}`),
    };
    expect(await failuresBeside(pages)).toEqual(['/loop could not be rendered: it was not ready after 15 s']);
  });

  test('if it takes all memory', async () => {
    const code = 'const all = []; while (all.length < 40) all.push(new Uint8Array(5e7).fill(1)); for (;;);';
    // A busy machine can take longer to fill a gigabyte than a page is usually given.
    expect(await failuresBeside({ '/buffers': shell(code) }, { longestMs: 100_000 })).toEqual([
      '/buffers could not be rendered: it crashed its tab, or took too much memory',
    ]);
  });
});
