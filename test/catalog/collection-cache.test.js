import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { getOverview } from '../../src/catalog/clusters/overview.js';
import { LinkGraphCache } from '../../src/catalog/importance/link-graph.js';
import { catalogOn } from '../../src/catalog/open.js';
import { listPages } from '../../src/catalog/pages.js';
import { listFindings } from '../../src/findings/findings.js';
import { NOINDEX, SITE, canonical, html, startAdviser } from '../findings/support.js';
import { DEFAULT } from '../support/service.js';
import { sized } from '../support/soak.js';

const PAGES = 12;
const page = fc.nat(PAGES - 1);
const urlOf = (number) => `${SITE}/p${number}`;

const head = fc.oneof(
  fc.constantFrom('', '', NOINDEX, '<script src="/js/app.js"></script>', canonical('/p0') + canonical('/p1')),
  page.map((other) => canonical(urlOf(other))),
  page.map((other) => `<link rel="alternate" hreflang="de" href="${urlOf(other)}">`),
);
const stored = fc.record({
  page,
  // Two pages may be at one address.
  at: fc.option(page, { freq: 2 }),
  text: fc.oneof(
    { weight: 4, arbitrary: fc.nat(5).map((seed) => [seed, seed + 1, seed + 2]) },
    { weight: 1, arbitrary: fc.constant(['Nothing here.']) },
  ),
  title: fc.constantFrom('Tides', 'Moon', 'Page not found', 'Sign in'),
  head,
});
const change = fc.oneof(
  { weight: 8, arbitrary: fc.record({ stored }) },
  { weight: 2, arbitrary: fc.record({ removed: page }) },
  { weight: 1, arbitrary: fc.record({ accepted: fc.boolean() }) },
  { weight: 1, arbitrary: fc.record({ listed: page }) },
  { weight: 1, arbitrary: fc.record({ viewed: page }) },
  { weight: 1, arbitrary: fc.record({ robots: fc.constantFrom('', 'User-agent: *\nDisallow: /js/') }) },
  { weight: 1, arbitrary: fc.record({ unlinked: page }) },
);

const answersOf = async (catalog) => ({
  findings: await listFindings(catalog, 'default', { limit: 1000 }),
  overview: await getOverview(catalog, 'default', {}),
  found: await listPages(catalog, 'default', { search: 'tides', limit: 5 }),
});

test('the findings, the overview and a search after writes equal those that are worked out anew', async () => {
  const { catalog, store, send, call, settled, log, changeCluster } = await startAdviser(SITE, { workers: false });
  const collection = await catalog.store.read((reader) => reader.collection('default'));
  const inSites = (work) => catalog.store.write((writer) => work(writer.sites, writer));
  async function apply({ stored, removed, accepted, listed, viewed, robots, unlinked }) {
    if (stored !== undefined) {
      const { page, at, text, ...tags } = stored;
      await store([{ id: `p${page}`, url: urlOf(at ?? page), html: html(text, { ...tags, links: ['/p0'] }) }]);
    } else if (removed !== undefined) await send('DELETE', `${DEFAULT}/pages/p${removed}`);
    else if (listed !== undefined) await inSites((sites) => sites.list(collection.key, [urlOf(listed)], SITE));
    else if (viewed !== undefined) await log({ [`/p${viewed}`]: { views: 7, crawls: 3 } });
    else if (robots !== undefined)
      await inSites((sites) => sites.putRobots(collection.key, SITE, Buffer.from(robots), 0));
    else if (unlinked !== undefined)
      await inSites(async (sites, writer) => {
        const row = await writer.page(collection.key, `p${unlinked}`);
        if (row) await sites.setReferences(collection.key, row.key, undefined);
      });
    else if ((await call('GET', `${DEFAULT}/clusters`)).total > 0) await changeCluster({ accepted });
  }

  // A large collection keeps its link graph over many writes, and with it all that rests on that.
  const ranked = LinkGraphCache.prototype.of;
  let graph;
  vi.spyOn(LinkGraphCache.prototype, 'of').mockImplementation(function (...args) {
    return (graph ??= ranked.apply(this, args));
  });

  const kinds = new Set();
  for (const [i, one] of fc.sample(change, { numRuns: sized(150, 600), unbiased: true }).entries()) {
    if (i % 10 === 0 && one.stored) graph = undefined;
    await apply(one);
    await settled();
    const answers = await answersOf(catalog);
    expect(answers).toEqual(await answersOf(catalogOn(catalog.store)));
    for (const { kind } of answers.findings.items) kinds.add(kind);
  }
  expect([...kinds]).toEqual(
    expect.arrayContaining(['duplicate', 'canonical-conflict', 'hreflang', 'blocked-resource', 'soft-404', 'orphan']),
  );
});

test('after a write, they read only the page that changed', async () => {
  const statements = [];
  const { store, call } = await startAdviser(SITE, { trace: (statement) => statements.push(statement) });
  const ask = () =>
    Promise.all(['findings', 'overview', 'pages?search=x'].map((path) => call('GET', `${DEFAULT}/${path}`)));
  const walksOfPages = () => statements.splice(0).filter((one) => /from "pages".*"id" >/is.test(one)).length;
  await store([{ id: 'a', text: 'One page.' }]);
  await ask();
  expect(walksOfPages()).toBeGreaterThan(2);
  await store([{ id: 'b', text: 'Another page.' }]);
  await ask();
  // The link graph of so small a collection is made anew, and a search looks at the first pages.
  expect(walksOfPages()).toBe(2);
});
