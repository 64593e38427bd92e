import { DEFAULT, startService } from '../support/service.js';

export const SITE = 'https://example.com';
export const BROWSER =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0 Safari/537.36';
export const GOOGLEBOT = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)';

export const pagesAt = (urls) => urls.map((url, i) => ({ url: new URL(url, SITE).href, text: `Page ${i}.` }));

/** A line in the combined format. `second` counts from the start of 2026. */
export function logLine({
  path = '/a',
  second = 0,
  method = 'GET',
  status = 200,
  agent = BROWSER,
  address = '203.0.113.7',
  referrer = '-',
} = {}) {
  const [, day, month, year, clock] = new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toUTCString().split(' ');
  return `${address} - - [${day}/${month}/${year}:${clock} +0000] "${method} ${path} HTTP/1.1" ${status} 512 "${referrer}" "${agent}"\n`;
}

export const logOf = (requests) => requests.map(logLine).join('');

/** A service with a page at each of these URLs or paths. */
export async function serviceWith(urls) {
  const service = await startService();
  if (urls.length > 0) await service.store(pagesAt(urls));
  const post = (file, query = '', type = 'text/plain') =>
    service.send('POST', `${DEFAULT}/traffic${query}`, file, { 'content-type': type });
  const upload = (file, query = '', type = 'text/plain') =>
    service.call('POST', `${DEFAULT}/traffic${query}`, file, { 'content-type': type });
  const clear = () => service.call('DELETE', `${DEFAULT}/traffic`);

  /** These figures of each stored row, by URL, or by path on the usual site. */
  async function stored(...figures) {
    const rows = await service.catalog.store.read(async (reader) =>
      reader.traffic.all((await reader.collection('default')).key, '', 100_000),
    );
    return Object.fromEntries(rows.map((row) => [row.url.replace(SITE, ''), figures.map((figure) => row[figure])]));
  }

  return {
    ...service,
    post,
    upload,
    clear,
    stored,
    searched: () => stored('clicks', 'impressions'),
    visited: () => stored('views', 'crawls', 'variantCrawls'),
  };
}
