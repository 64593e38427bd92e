import { describe, expect, test } from 'vitest';
import { TIERS } from '../../../src/contract/watch.js';
import { pageOf, redirect, startListedSite } from '../../support/site.js';
import { article, paragraph, paragraphs, titleOf, words } from '../../support/texts.js';
import { DAY, HOUR, startWatched } from '../../support/watch.js';

const withText = (text, title = 'Page') => `<title>${title}</title><main>${paragraphs(text.split('\n'))}</main>`;

/** Lets time pass until the path has been fetched once more, and gives its place among the tiers. */
async function refetch(watched, path) {
  const { nextFetchAt } = (await watched.urls())[path];
  expect(await watched.pass(Date.parse(nextFetchAt) - watched.clock.time + HOUR / 6)).toContain(path);
  return TIERS.indexOf((await watched.urls())[path].tier);
}

describe('tiers', () => {
  test('a page that keeps changing rises to hourly, and sinks to monthly once it stands still', async () => {
    let version = 0;
    const site = await startListedSite({ '/a': () => pageOf((version += 1)) });
    const watched = await startWatched(site);
    await watched.pass();
    const tiers = async (count) => {
      const seen = [];
      while (seen.length < count) seen.push(await refetch(watched, '/a'));
      return seen;
    };
    const rising = await tiers(16);
    expect(rising).toEqual(rising.toSorted((a, b) => b - a));
    expect(TIERS[rising.at(-1)]).toBe('hourly');
    site.files['/a'] = pageOf(version);
    const sinking = await tiers(110);
    expect(sinking).toEqual(sinking.toSorted((a, b) => a - b));
    expect(TIERS[sinking.at(-1)]).toBe('monthly');
  });

  test('of two pages that change alike, the more viewed is in the faster tier', async () => {
    const site = await startListedSite({ '/a': pageOf('a'), '/b': pageOf('b') });
    const before = ({ store }) => store([{ url: `${site.origin}/b`, html: pageOf('b'), views: 1000 }]);
    const watched = await startWatched(site, {}, { before });
    await watched.pass();
    const urls = await watched.urls();
    expect(TIERS.indexOf(urls['/b'].tier)).toBeLessThan(TIERS.indexOf(urls['/a'].tier));
    expect(urls['/b']).toMatchObject({ views: 1000, waiting: 'tier' });
  });
});

describe('a change that is not significant', () => {
  test('neither re-indexes the page nor moves it up, but its title stays true', async () => {
    let visits = 0;
    const counting = () => withText(`${article(1, 2)}\nSeen ${(visits += 1)} times.`, `Page (${visits})`);
    const site = await startListedSite({ '/a': counting, '/still': withText(article(3, 4)) });
    const watched = await startWatched(site);
    await watched.pass();
    for (let i = 0; i < 6; i += 1) await refetch(watched, '/a');
    expect(await watched.page('/a')).toMatchObject({
      text: expect.stringContaining('Seen 1 times'),
      title: 'Page (7)',
    });
    const urls = await watched.urls();
    expect(urls['/a']).toMatchObject({ tier: urls['/still'].tier, outcome: 'unchanged' });
  });

  test('is stored by a scan', async () => {
    const site = await startListedSite({ '/a': withText(`${article(1, 2)} 10 euros`) });
    const watched = await startWatched(site);
    await watched.pass();
    site.files['/a'] = withText(`${article(1, 2)} 12 euros`);
    for (const status of [200, 304]) {
      await refetch(watched, '/a');
      expect(site.asked('/a').at(-1).status).toBe(status);
    }
    expect((await watched.page('/a')).text).toContain('10 euros');
    await watched.scan({ url: site.sitemap });
    expect((await watched.page('/a')).text).toContain('12 euros');
  });

  test('adds up with the next ones', async () => {
    const site = await startListedSite({ '/a': withText(article(1, 2)) });
    const watched = await startWatched(site);
    await watched.pass();
    const isIndexed = [];
    for (const count of [3, 6, 9]) {
      site.files['/a'] = withText(`${article(1, 2)} ${paragraph('more', count)}`);
      await refetch(watched, '/a');
      isIndexed.push((await watched.page('/a')).text.includes(words('more', 1)[0]));
    }
    expect(isIndexed).toEqual([false, false, true]);
  });

  test("is what a site's new template is", async () => {
    const pagesUnder = (terms) =>
      Object.fromEntries([1, 2, 3, 4, 5, 6].map((i) => [`/${i}`, withText(article(i, i + 10, terms))]));
    const site = await startListedSite(pagesUnder('terms'));
    const watched = await startWatched(site);
    await watched.pass();
    Object.assign(site.files, pagesUnder('new terms'));
    expect(await watched.pass(4 * DAY)).toHaveLength(6);
    expect(new Set(Object.values(await watched.urls()).map(({ outcome }) => outcome))).toEqual(new Set(['unchanged']));
    expect((await watched.page('/1')).text).toContain(paragraph('terms'));
  });
});

test("a copy that takes the place of a site's shared text is found", async () => {
  const pageWith = (i, shared) => withText(`${paragraph(i, 50)}\n${shared}`, titleOf(i));
  const [shared, copied] = [article('a', 'b'), article('c', 'd', 'e', 'f')];
  const site = await startListedSite(
    Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((i) => [`/${i}`, pageWith(i, shared)])),
  );
  const watched = await startWatched(site);
  await watched.pass();
  expect(await watched.clusters()).toEqual([]);
  for (const i of [1, 2]) site.files[`/${i}`] = pageWith(i, copied);
  await watched.pass(4 * DAY);
  expect(await watched.clusters()).toEqual([[`${site.origin}/1`, `${site.origin}/2`]]);
});

describe('lastmod', () => {
  async function setUp(count) {
    const paths = Array.from({ length: count }, (_, i) => `/${i}`);
    const lastmods = Object.fromEntries(paths.map((path) => [path, 0]));
    const entryOf = (path) =>
      `<url><loc>{{origin}}${path}</loc><lastmod>${new Date(lastmods[path]).toISOString()}</lastmod></url>`;
    const site = await startListedSite(Object.fromEntries(paths.map((path) => [path, pageOf(path)])), {
      '/sitemap.xml': () => ({ type: 'application/xml', body: `<urlset>${paths.map(entryOf).join('')}</urlset>` }),
    });
    const watched = await startWatched(site);
    await watched.pass();
    const touch = (path) => (lastmods[path] = watched.clock.time + 1);
    const edit = (path) =>
      (site.files[path] = pageOf(path).replace('</main>', `<p>${paragraph(watched.clock.time, 20)}</p></main>`));
    return { watched, site, paths, touch, edit };
  }

  test('that is true brings a change in within the hour, and then spares the other pages', async () => {
    const { watched, paths, touch, edit } = await setUp(13);
    const before = TIERS.indexOf((await watched.urls())['/0'].tier);
    for (const path of paths.slice(1)) {
      [touch, edit].forEach((step) => step(path));
      expect(await watched.pass(HOUR)).toEqual([path]);
    }
    expect((await watched.watch()).lastmodTrust).toBeGreaterThan(0.9);
    expect(TIERS.indexOf((await watched.urls())['/0'].tier)).toBeGreaterThan(before);
  });

  test('is judged by the page to which its URL redirects', async () => {
    const { watched, site, touch, edit } = await setUp(1);
    Object.assign(site.files, { '/0': redirect('/0/'), '/0/': pageOf(0) });
    await watched.pass(4 * DAY);
    for (let hour = 0; hour < 5; hour += 1) {
      touch('/0');
      edit('/0/');
      expect(await watched.pass(HOUR)).toContain('/0/');
    }
    expect((await watched.watch()).lastmodTrust).toBeGreaterThan(0.7);
  });

  test('brings in a page that has long stood still, and ends the pause of one that fails', async () => {
    const { watched, site, paths, touch, edit } = await setUp(2);
    await watched.pass(200 * DAY, 40 * DAY);
    site.files['/1'] = { status: 403 };
    await watched.pass(40 * DAY);
    await watched.pass(4 * DAY, DAY / 2);
    for (const step of [touch, edit]) paths.forEach(step);
    expect((await watched.pass(HOUR)).sort()).toEqual(paths);
  });

  test('that is always the present is soon ignored', async () => {
    const { watched, paths, touch } = await setUp(10);
    const asked = [];
    for (let hour = 0; hour < 4; hour += 1) {
      paths.forEach(touch);
      asked.push((await watched.pass(HOUR)).length);
    }
    expect(asked).toEqual([10, 0, 0, 0]);
  });

  test('that lies about one page is still heeded for the others', async () => {
    const { watched, touch, edit } = await setUp(2);
    const asked = [];
    for (let hour = 0; hour < 6; hour += 1) {
      touch('/0');
      asked.push(...(await watched.pass(HOUR)));
    }
    expect(asked).toEqual(['/0', '/0']);
    [touch, edit].forEach((step) => step('/1'));
    expect(await watched.pass(HOUR)).toEqual(['/1']);
  });

  test('that misses changes loses its trust, and hides none of them', async () => {
    const { watched, paths, edit } = await setUp(5);
    paths.forEach(edit);
    expect(await watched.pass(4 * DAY)).toHaveLength(5);
    await watched.pass(HOUR);
    expect((await watched.watch()).lastmodTrust).toBeLessThan(0.5);
  });
});
