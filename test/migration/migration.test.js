import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Client } from '../../src/client/client.js';
import { REDIRECT_FORMATS } from '../../src/contract/redirects.js';
import { reworded, startEndpoint, story } from '../support/meaning.js';
import { startService } from '../support/service.js';
import { redirect, startListedSite, startSite, urlset } from '../support/site.js';
import { visitorOf } from '../support/visitor.js';
import { article, paragraph, titleOf } from '../support/texts.js';

const [OLD, NEW] = ['https://old.example', 'https://new.example'];
const to = { to: 'new' };
const page = (url, seed, fields) => ({ url, title: titleOf(seed), text: article(seed, `${seed}b`), ...fields });
const html = (seed) => `<title>${titleOf(seed)}</title><main><p>${paragraph(seed)}</p></main>`;

async function withSites(olds, news, options) {
  const service = await startService(options);
  const client = new Client({ url: service.url, apiKey: options?.keys[0] });
  for (const [name, pages] of [
    ['old', olds],
    ['new', news],
  ]) {
    await client.putCollection(name);
    if (pages.length > 0) await client.addBatch(name, pages);
  }
  const rows = async (query) => (await client.listMigration('old', { ...to, ...query })).items;
  const file = async (format, query) =>
    new Response(await client.exportMigration('old', format, { ...to, ...query })).text();
  const rules = async (query) =>
    [...(await file('nginx', query)).matchAll(/_page = "(.+)"\) \{ return 301 "([^$"]+)/g)].map((rule) =>
      rule.slice(1),
    );
  async function scan(name, url) {
    const { id } = await client.startScan(name, { url });
    await expect.poll(async () => (await client.getScan(name, id)).status, { timeout: 60_000 }).toBe('done');
  }
  return { ...service, client, rows, file, rules, scan };
}

/** One page has moved, one has two equal successors, and one has none. */
const usual = (options) =>
  withSites(
    [
      page(`${OLD}/moved`, 1, { views: 5 }),
      page(`${OLD}/split`, 2, { views: 90 }),
      page(`${OLD}/gone`, 3, { title: '=1+1' }),
      { id: 'note', text: article(9) },
    ],
    [page(`${NEW}/here`, 1), page(`${NEW}/one`, 2), page(`${NEW}/two`, 2), page(`${NEW}/`, 4)],
    options,
  );

test('each old page has a row, the most visited first, in every format', async () => {
  const { client, file } = await usual();
  const list = await client.listMigration('old', to);
  expect(list).toMatchObject({
    items: [
      { from: `${OLD}/split`, confidence: 'likely', choice: null, views: 90 },
      {
        from: `${OLD}/moved`,
        to: `${NEW}/here`,
        confidence: 'sure',
        reason: 'The new page has the same text and the same title.',
      },
      { from: `${OLD}/gone`, to: null, confidence: 'none' },
    ],
    counts: { sure: 1, likely: 1, none: 1, chosen: 0 },
    notes: ['"old" has 1 page stored without an address.'],
  });
  expect([list.items[0].to, list.items[0].alternatives[0]].sort()).toEqual([`${NEW}/one`, `${NEW}/two`]);
  expect((await file('ndjson')).trim().split('\n').map(JSON.parse)).toEqual(list.items);
  expect(parse(await file('csv'), { columns: true, bom: true })[2]).toMatchObject({ to: '', title: "'=1+1" });
  for (const format of REDIRECT_FORMATS) {
    const text = await file(format);
    expect(text).toContain(': 1 written, 0 left out.');
    expect(text).toContain('Not in this file: 1 likely row');
    expect(text).toMatch(/moved[^]*https:\/\/new.example\/here/);
  }
});

test('the list is paged, filtered and searched, and gives the rows around one', async () => {
  const { client, rows } = await usual();
  const paths = async (query) => (await rows(query)).map(({ from }) => from.slice(OLD.length));
  const { next } = await client.listMigration('old', { ...to, limit: 1 });
  expect(await paths({ cursor: next })).toEqual(['/moved', '/gone']);
  expect(await paths({ confidence: 'none' })).toEqual(['/gone']);
  expect(await paths({ search: 'HERE' })).toEqual(['/moved']);
  expect(await paths({ around: `${OLD}/moved`, confidence: 'none' })).toEqual(['/moved', '/gone']);
});

describe('a choice', () => {
  test('is exported, outlasts new texts and an import, and can be taken back', async () => {
    const { client, rules, rows } = await usual();
    await client.chooseSuccessor('old', `${OLD}/split`, '/two/', to);
    await client.chooseSuccessor('old', `${OLD}/moved`, null, to);
    await client.chooseSuccessor('old', `${OLD}/gone`, 'https://partner.example/x', to);
    const wanted = [
      [`${OLD}/gone`, 'https://partner.example/x'],
      [`${OLD}/split`, `${NEW}/two`],
    ];
    expect(await rules()).toEqual(wanted);
    await client.addPage('old', page(`${OLD}/split`, 7));
    await client.addPage('new', page(`${NEW}/two`, 8));
    const exported = await new Response(await client.exportCollection('old')).arrayBuffer();
    await client.deleteCollection('old');
    await client.importCollection('old', new Uint8Array(exported));
    expect(await rules()).toEqual(wanted);
    await client.withdrawSuccessor('old', `${OLD}/moved`);
    expect((await rows({ chosen: false })).map((row) => row.to)).toEqual([`${NEW}/here`]);
  });

  test('holds when the new site is scanned at another address, but not once its page is gone', async () => {
    const { client, rules, rows } = await usual();
    await client.chooseSuccessor('old', `${OLD}/moved`, `${NEW}/one`, to);
    await client.addBatch('live', [page('https://live.example/one', 2)]);
    expect(await rules({ to: 'live' })).toContainEqual([`${OLD}/moved`, 'https://live.example/one']);
    await client.deletePage('new', `${NEW}/one`);
    expect((await rows({ search: 'moved' }))[0]).toMatchObject({
      confidence: 'likely',
      choice: null,
      reason: expect.stringContaining('/one, is no longer'),
    });
  });

  test.each([
    ['/typo', `the new site has no page at ${NEW}/typo`],
    ['http://www.new.example/typo', 'the new site has no page at'],
    [`${OLD}/split`, 'is a page of the old site'],
    ['javascript:alert(1)', 'must be a path'],
  ])('of %s is refused', async (target, cause) => {
    const { client } = await usual();
    await expect(client.chooseSuccessor('old', `${OLD}/gone`, target, to)).rejects.toThrow(cause);
  });
});

test('an unknown page or collection, and one collection for both sides, are errors', async () => {
  const { client } = await usual();
  await expect(client.chooseSuccessor('old', `${OLD}/x`, null, to)).rejects.toMatchObject({ code: 'page_not_found' });
  await expect(client.listMigration('old', { to: 'typo' })).rejects.toMatchObject({ code: 'collection_not_found' });
  await expect(client.listMigration('old', { to: 'old' })).rejects.toThrow('to: must be another collection');
});

test('a key needs the role write in the new collection too', async () => {
  const { client, url } = await usual({ keys: ['owner'] });
  const { key } = await client.createKey({ name: 'old only', access: { old: 'admin', new: 'check' } });
  const other = new Client({ url, apiKey: key });
  for (const call of [
    () => other.listMigration('old', to),
    () => other.chooseSuccessor('old', `${OLD}/gone`, '/here', to),
    () => other.sideBySide('old', `${OLD}/moved`, `${NEW}/here`, { collectionOfB: 'new' }),
  ])
    await expect(call()).rejects.toMatchObject({ code: 'forbidden' });
});

describe('on one host', () => {
  test('no page of the new site is redirected, not even by a choice', async () => {
    const { client, rules, rows, file } = await withSites(
      [page(`${OLD}/a`, 1), page(`${OLD}/b`, 2), page(`${OLD}/same`, 3)],
      [page(`${OLD}/b`, 1), page(`${OLD}/c`, 2), page(`${OLD}/same`, 3)],
    );
    expect(await rows()).toMatchObject([
      { to: `${OLD}/b`, confidence: 'sure' },
      { to: `${OLD}/b`, confidence: 'likely', reason: `Another page now has its address. The nearest is at ${OLD}/c` },
      { to: `${OLD}/same`, confidence: 'sure', reason: 'It stays at its address.' },
    ]);
    await client.chooseSuccessor('old', `${OLD}/b`, '/c', to);
    expect(await rules()).toEqual([[`${OLD}/a`, `${OLD}/b`]]);
    expect(await file('nginx')).toContain(`Left out: ${OLD}/b to ${OLD}/c: the new site has a page there.`);
  });

  test('a page whose address was given to another is not sure to stay', async () => {
    const pages = (first) => [0, 1, 2, 3, 4, 5, 6, 7].map((i) => page(`${OLD}/node/${i + first}`, i));
    const { rows } = await withSites([...pages(0), page(`${OLD}/node/8`, 'dropped')], pages(1));
    expect(await rows({ search: 'node/8' })).toContainEqual(
      expect.objectContaining({
        from: `${OLD}/node/8`,
        confidence: 'likely',
        reason: 'Another page now has its address.',
      }),
    );
  });

  test('no rule hides a page that could not be read, or leads to one that has failed', async () => {
    const site = await startListedSite({ '/a': { status: 403 }, '/x': html(1), '/y': html(2), '/z': html(3) });
    const { rules, scan } = await withSites(
      ['a', 'b', 'c'].map((name, i) => page(`${OLD}/${name}`, i + 1)),
      [],
    );
    await scan('new', site.sitemap);
    site.files['/y'] = { status: 403 };
    await scan('new', site.sitemap);
    expect(await rules({ launchUrl: OLD })).toEqual([[`${OLD}/c`, `${OLD}/z`]]);
  });

  test('any shuffle of addresses gives rules that end at the right page in one step', async () => {
    const { client, rules } = await withSites(
      [0, 1, 2, 3, 4].map((i) => page(`${OLD}/${i}`, i)),
      [],
    );
    await fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7], { minLength: 5, maxLength: 5 }),
        async (places) => {
          await client.deleteCollection('new');
          await client.addBatch(
            'new',
            places.map((place, i) => page(`${NEW}/${place}`, i)),
          );
          const wanted = places.flatMap((place, i) => (places.includes(i) ? [] : [[`${OLD}/${i}`, `${OLD}/${place}`]]));
          expect(await rules({ launchUrl: OLD })).toEqual(wanted);
        },
      ),
      { numRuns: 10 },
    );
  });
});

test.each(['', 'pages.xml'])(
  "a staging site's folder is replaced by the launch address, from /staging/%s",
  async (start) => {
    const { client, rules, scan } = await withSites([page(`${OLD}/a`, 1), page(`${OLD}/gone`, 2)], []);
    const site = await startSite({
      ...{ '/staging/': `${html(0)}<a href="b">B</a>`, '/staging/b': html(1) },
      '/staging/pages.xml': urlset(['{{origin}}/staging/', '{{origin}}/staging/b']),
    });
    await scan('new', `${site.origin}/staging/${start}`);
    await expect(client.chooseSuccessor('old', `${OLD}/gone`, '/typo', to)).rejects.toThrow('has no page at');
    await client.chooseSuccessor('old', `${OLD}/gone`, '/b', to);
    expect(await rules({ launchUrl: NEW })).toEqual(['/a', '/gone'].map((path) => [OLD + path, `${NEW}/b`]));
  },
);

test('no rule leads to a staging site, whatever its scheme and "www."', async () => {
  const staged = ['https://stage.example/x', 'https://stage.example/y', 'http://www.stage.example/z'];
  const { client, rules } = await withSites(
    [0, 1, 2].map((i) => page(`${OLD}/${i}`, i)),
    staged.map((url, i) => page(url, i)),
  );
  await client.chooseSuccessor('old', `${OLD}/0`, staged[2], to);
  expect((await rules({ launchUrl: NEW })).map(([, target]) => target)).toEqual(
    ['/z', '/y', '/z'].map((path) => NEW + path),
  );
});

test('the views pass the launch address on to the export', async () => {
  const { url } = await usual();
  const launch = `launchUrl=${encodeURIComponent('https://live.example/')}`;
  const htmlOf = async (path) => (await visitorOf(url).read(`/c/old/migration${path}`)).html;
  const list = await htmlOf(`?to=new&${launch}`);
  expect(list).toMatch(/<input(?=[^>]*inputmode="url")[^>]*value="https:\/\/live.example\/"/);
  expect(list).toContain(`/row?to=new&amp;${launch}`);
  const row = await htmlOf(`/row?to=new&${launch}&from=${OLD}/moved`);
  expect(row).toContain(`/migration?to=new&amp;${launch}`);
  expect(row).toContain(`target=${encodeURIComponent(`${NEW}/here`)}`);
});

test("the old site's own redirects lead straight to the new host, and get only a comment on a host that stays", async () => {
  const { rules, file, scan } = await withSites([], [page(`${NEW}/b`, 1)]);
  const { origin, sitemap } = await startListedSite({
    '/a': html(1),
    '/older': redirect('/a'),
    '/broken': { status: 403 },
  });
  await scan('old', sitemap);
  expect(await rules()).toEqual(['/a', '/older'].map((path) => [origin + path, `${NEW}/b`]));
  expect(await rules({ launchUrl: origin })).toEqual([[`${origin}/a`, `${origin}/b`]]);
  expect(await file('nginx', { launchUrl: origin })).toContain(
    `Point your own redirect of ${origin}/older at ${origin}/b`,
  );
});

test('an export after the launch still has the rules that the site now follows', async () => {
  const site = await startListedSite({ '/b': html(1), '/a': redirect('/b') });
  const { rules, scan } = await withSites([page(`${site.origin}/a`, 1)], []);
  await scan('new', site.sitemap);
  expect(await rules()).toEqual([[`${site.origin}/a`, `${site.origin}/b`]]);
});

test('meaning finds a page that shares no word with its successor', async () => {
  await startEndpoint();
  const side = (origin, write, name) =>
    [1, 2, 3, 4].map((i) => ({ url: `${origin}/${name(i)}`, text: write(story(i)) }));
  const { client, rows, settled } = await withSites(
    side(OLD, String, String),
    side(NEW, reworded, (i) => 10 + i),
  );
  expect((await rows()).map((row) => row.to)).toEqual([null, null, null, null]);
  for (const name of ['old', 'new']) {
    await client.putCollection(name, { meaning: true });
    await settled(`/v1/collections/${name}`);
  }
  expect((await rows()).map((row) => row.to)).toEqual([11, 12, 13, 14].map((i) => `${NEW}/${i}`));
});
