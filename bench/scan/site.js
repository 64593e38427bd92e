// A generated site of any size on loopback, whose right outcomes and clusters are known.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';

const URLS_PER_SITEMAP = 50_000;
const VOCABULARY = 50_000;

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const COMMONEST =
  `the of and to a in is that for it as was with be by on not he this are or his from at which but have an had
  they you were their one all we can her has there been if more when will would who so no`.split(/\s+/);

const madeUpWord = (rank) =>
  [...rank.toString(20)]
    .map((digit, at) => 'bcdfghjklmnpqrstvwxz'[parseInt(digit, 20)] + 'aeiou'[(rank + at) % 5])
    .join('');

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => COMMONEST[rank] ?? madeUpWord(rank));

/** Words by Zipf's law, in sentences of fifteen. */
export function paragraphsOf(seed, count = 6) {
  const random = randomFrom(seed);
  const sentence = () =>
    `${Array.from({ length: 15 }, () => WORDS[Math.floor(VOCABULARY ** random()) - 1]).join(' ')}.`;
  return Array.from({ length: count }, () => `<p>${Array.from({ length: 4 }, sentence).join(' ')}</p>`).join('\n');
}

const MENU = WORDS.slice(100, 140)
  .map((word, at) => `<li><a href="/p/${at * 100}">${word}</a></li>`)
  .join('');

/** Every fiftieth page is an edited copy of the one before it. */
export const isCopy = (page) => page % 50 === 49;

export const outcomeOf = (page) =>
  ({ 101: 'gone', 202: 'redirected', 303: 'blocked', 404: 'skipped' })[page % 1000] ?? 'stored';

export const pathOf = (page) => `/${outcomeOf(page) === 'blocked' ? 'private' : 'p'}/${page}`;

function htmlOf(page) {
  const text = isCopy(page) ? `${paragraphsOf(page - 1)}<p>Printed from the archive.</p>` : paragraphsOf(page);
  const title = `Page ${isCopy(page) ? page - 1 : page}`;
  return `<!doctype html><html><head><title>${title}</title></head><body><nav><ul>${MENU}</ul></nav>
<main><h1>${title}</h1>${text}</main><footer>${paragraphsOf(-1, 1)}</footer></body></html>`;
}

export async function startSite(pages) {
  const site = { asked: new Uint8Array(pages), pagesAsked: 0 };
  const range = (from, to) => Array.from({ length: Math.min(to, pages) - from }, (_, at) => from + at);

  function answer(path) {
    const number = Number(/\d+/.exec(path)?.[0]);
    if (path === '/robots.txt')
      return [200, {}, `User-agent: *\nDisallow: /private/\nSitemap: ${site.origin}/index.xml\n`];
    if (path === '/index.xml') {
      const entries = range(0, Math.ceil(pages / URLS_PER_SITEMAP)).map(
        (at) => `<sitemap><loc>${site.origin}/map-${at}.gz</loc></sitemap>`,
      );
      return [200, {}, `<sitemapindex>${entries.join('\n')}</sitemapindex>`];
    }
    if (path.startsWith('/map-')) {
      const listed = range(number * URLS_PER_SITEMAP, (number + 1) * URLS_PER_SITEMAP);
      return [
        200,
        {},
        gzipSync(
          `<urlset>${listed.map((page) => `<url><loc>${site.origin}${pathOf(page)}</loc></url>`).join('\n')}</urlset>`,
        ),
      ];
    }
    if (Number.isNaN(number)) return [200, { 'content-type': 'text/html' }, htmlOf(pages)];
    site.asked[number] += 1;
    site.pagesAsked += 1;
    const outcome = outcomeOf(number);
    if (outcome === 'gone') return [404, {}, ''];
    if (outcome === 'redirected') return [301, { location: pathOf(number + 1) }, ''];
    return [200, { 'content-type': outcome === 'skipped' ? 'image/png' : 'text/html' }, htmlOf(number)];
  }

  const server = createServer((request, response) => {
    const [status, headers, body] = answer(request.url);
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(site, {
    origin: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  });
}
