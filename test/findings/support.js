import { FindingList } from '../../src/contract/findings.js';
import { DEFAULT, startService } from '../support/service.js';
import { linksTo, startListedSite } from '../support/site.js';
import { paragraph } from '../support/texts.js';

export const SITE = 'https://site.example';

export const NOINDEX = '<meta name="robots" content="noindex">';
export const canonical = (href) => `<link rel="canonical" href="${href}">`;

/** `text` has a paragraph for each number, and HTML for each string. */
export function html(text, { title = '', head = '', links = [] } = {}) {
  const blocks = text.map((part) => `<p>${typeof part === 'number' ? paragraph(part) : part}</p>`);
  return `<!doctype html><html lang="en"><head><title>${title}</title>${head}</head>
    <body>${linksTo(...links)}<main>${blocks.join('\n')}</main></body></html>`;
}

/** A service, with its answers checked against the contract and given without `origin`. */
export async function startAdviser(origin = SITE, options = {}) {
  const service = await startService(options);
  const shortened = (value) => JSON.parse(JSON.stringify(value).replaceAll(origin, ''));
  const report = async (query = '') =>
    shortened(FindingList.parse(await service.call('GET', `${DEFAULT}/findings?limit=1000&${query}`)));
  const findings = async (kind) => (await report(kind === undefined ? '' : `kind=${kind}`)).items;

  /** By path or URL: a page's HTML, or its fields. */
  async function put(pages) {
    const fieldsOf = (page) => (typeof page === 'string' ? { html: page } : page);
    await service.store(
      Object.entries(pages).map(([path, page]) => ({ url: new URL(path, origin).href, ...fieldsOf(page) })),
    );
    await service.settled();
  }

  /** By path: some of `views`, `crawls` and `variantCrawls`. */
  const log = (counts) =>
    service.catalog.store.write(async (writer) => {
      const rows = Object.entries(counts).map(([path, some]) => ({
        url: origin + path,
        views: 0,
        crawls: 0,
        variantCrawls: 0,
        ...some,
      }));
      await writer.traffic.addLogged((await writer.collection('default')).key, rows);
    });

  async function changeCluster(change) {
    const [{ id }] = (await service.call('GET', `${DEFAULT}/clusters`)).items;
    await service.call('PUT', `${DEFAULT}/clusters/${id}`, change);
  }

  const urls = async (kind) => (await findings(kind)).map((finding) => finding.urls);
  return { ...service, report, findings, urls, put, log, changeCluster };
}

export async function storing(pages) {
  const adviser = await startAdviser();
  await adviser.put(pages);
  return adviser;
}

/** `pages` are in the site's sitemap, and `others` are not. */
export async function scanning(pages, others, request = {}) {
  const site = await startListedSite(pages, others);
  const adviser = await startAdviser(site.origin);
  await adviser.scan({ url: site.sitemap, ...request });
  await adviser.settled();
  return { ...adviser, site };
}
