import { describe, expect, test } from 'vitest';
import { METHODS } from '../../src/core/match/methods.js';
import { DEFAULT, startService } from '../support/service.js';
import { ORCHARD, article, paragraph, paragraphs, webPage } from '../support/texts.js';

describe('a check', () => {
  test('names each source of a stitched article, and stores nothing', async () => {
    const { store, call } = await startService();
    const sources = { a: article(1, 2, 3), b: article(4, 5, 6), other: article(7) };
    await store(Object.entries(sources).map(([id, text]) => ({ id, text })));
    const text = article(2, 8, 6, 9);
    const check = await call('POST', `${DEFAULT}/check`, { text });
    expect([check.verdict, check.originality, check.omitted]).toEqual([
      'overlap',
      0.5,
      { matches: 0, candidates: 0, commonPhrases: 0, stalePages: 0 },
    ]);
    const evidence = check.matches.map(({ id, passages: [{ start, end, matchStart, matchEnd }] }) => [
      id,
      text.slice(start, end),
      sources[id].slice(matchStart, matchEnd),
    ]);
    expect(evidence).toEqual([
      ['a', paragraph(2), paragraph(2)],
      ['b', paragraph(6), paragraph(6)],
    ]);
    expect((await call('POST', `${DEFAULT}/check?limit=1`, { text })).originality).toBe(0.5);
    expect((await call('GET', DEFAULT)).pages).toBe(3);
  });

  test.each(METHODS)('finds a page by its plain text, with %s', async (method) => {
    const { store, call } = await startService();
    await store([
      { id: 'page', html: webPage(paragraphs(ORCHARD)) },
      { id: 'other', text: article(1) },
    ]);
    const { verdict, matches } = await call('POST', `${DEFAULT}/check?method=${method}`, {
      text: ORCHARD.join('\r\n\r\n'),
    });
    expect([verdict, matches.map(({ id, title }) => [id, title])]).toEqual(['duplicate', [['page', 'Hill Notes']]]);
  });

  test('finds by a variant what shares no passage', async () => {
    const { store, call } = await startService();
    await store([{ id: 'a', text: article(1), description: 'The same' }]);
    const check = (method) =>
      call('POST', `${DEFAULT}/check?method=${method}`, { text: article(2), description: 'The same' });
    expect(await check('summary')).toMatchObject({
      verdict: 'duplicate',
      originality: 1,
      matches: [{ id: 'a', relation: 'none' }],
    });
    expect(await check('passages')).toMatchObject({ verdict: 'unique', matches: [] });
  });

  test('goes by a description that changed while the text stayed', async () => {
    const { store, call } = await startService();
    await store(['Old', 'New'].map((description) => ({ id: 'a', text: article(1), description, title: description })));
    const matchesOf = async (description) =>
      (await call('POST', `${DEFAULT}/check?method=summary`, { text: article(2), description })).matches;
    expect([await matchesOf('Old'), await matchesOf('New')]).toMatchObject([[], [{ id: 'a', title: 'New' }]]);
  });

  test('never matches the page with the same id or URL', async () => {
    const { store, call } = await startService();
    await store([{ id: 'a', url: 'https://a.example/x', text: article(1) }]);
    const verdictAs = async (fields) =>
      (await call('POST', `${DEFAULT}/check`, { text: article(1), ...fields })).verdict;
    expect([
      await verdictAs({ id: 'a' }),
      await verdictAs({ id: 'b', url: 'HTTPS://A.example/x#top' }),
      await verdictAs({}),
    ]).toEqual(['unique', 'unique', 'duplicate']);
    expect((await call('GET', `${DEFAULT}/pages/a/matches`)).verdict).toBe('unique');
  });

  test('is thin under 30 words, unless it finds something', async () => {
    const { store, call } = await startService();
    await store([{ text: article(1) }]);
    const verdictOf = async (text) => (await call('POST', `${DEFAULT}/check`, { text })).verdict;
    expect(await Promise.all(['', paragraph(2, 29), paragraph(2, 30), paragraph(1, 15)].map(verdictOf))).toEqual([
      'thin',
      'thin',
      'unique',
      'overlap',
    ]);
  });
});

describe('storing', () => {
  test('creates, leaves unchanged, updates and deletes', async () => {
    const { send, call } = await startService();
    const put = async (fields) => {
      const { status, body } = await send('POST', `${DEFAULT}/pages`, {
        id: 7,
        html: webPage(`<p>${article(1)}`),
        ...fields,
      });
      return `${status} ${body.status}`;
    };
    expect([await put(), await put(), await put({ views: 3 }), await put({ views: 3, title: 'New' })]).toEqual([
      '201 created',
      '200 unchanged',
      '200 updated',
      '200 updated',
    ]);
    expect(await put({ html: `<p>${article(2)}` })).toBe('200 updated');
    expect((await call('POST', `${DEFAULT}/check`, { text: article(1) })).verdict).toBe('unique');
    await call('DELETE', `${DEFAULT}/pages/7`);
    expect([(await send('GET', `${DEFAULT}/pages/7`)).status, (await call('GET', DEFAULT)).pages]).toEqual([404, 0]);
  });

  test.each(['https://a.example/a%2Fb/é?c=1&d=%25#e', 'batch', '100%', "a/../b' OR 1=1 --", '😀 +'])(
    'gives back the page with the id %s',
    async (id) => {
      const { send, call } = await startService();
      const text = `  ${ORCHARD.join('\r\n')}\n`;
      const { headers, body } = await send('POST', `${DEFAULT}/pages`, {
        id,
        text,
        publishedAt: '2026-03-31 09:30+02:00',
        views: 4,
        url: null,
      });
      expect(body.page).toMatchObject({
        id,
        text,
        publishedAt: '2026-03-31T07:30:00.000Z',
        views: 4,
        ...(await call('POST', '/v1/analyze', { text })),
      });
      expect(await call('GET', `${DEFAULT}/${headers.get('location')}`)).toEqual(body.page);
    },
  );

  test('takes fields at their longest, and half a character, and knows them again', async () => {
    const { call } = await startService();
    const id = '水'.repeat(2048);
    const path = `${DEFAULT}/pages?id=${id}&description=${'水'.repeat(10_000)}`;
    const page = { text: 'Half \ud83d', title: 'Half \ud83d' };
    await call('POST', path, page);
    expect((await call('POST', path, page)).status).toBe('unchanged');
    expect((await call('GET', `${DEFAULT}/pages/${id}`)).title).toBe('Half \ufffd');
  });

  test('takes the id from the URL, or makes one', async () => {
    const { store, list } = await startService();
    await store([{ url: 'HTTP://A.example:80/x#y', text: 'a' }, { text: 'a' }, { text: 'a' }]);
    const ids = (await list(`${DEFAULT}/pages`, 2)).map(({ id }) => id);
    expect([new Set(ids).size, ids.at(-1)]).toEqual([3, 'http://a.example/x']);
  });

  test('of copies that arrive together, one is unique', async () => {
    const { call } = await startService();
    const checks = await Promise.all(
      Array.from({ length: 10 }, () => call('POST', '/v1/collections/new/pages', { text: article(1) })),
    );
    expect(checks.map(({ verdict }) => verdict).sort()).toEqual([...Array(9).fill('duplicate'), 'unique']);
  });

  test('reads a raw body in its encoding, with the fields in the query string', async () => {
    const { call } = await startService();
    const { page } = await call(
      'POST',
      `${DEFAULT}/pages?url=https://a.example/&lang=fr&views=2`,
      Buffer.from('<p>5 \x80, \xe9t\xe9', 'latin1'),
      { 'content-type': 'Text/HTML; charset=latin1' },
    );
    expect(page).toMatchObject({ id: 'https://a.example/', lang: 'fr', views: 2, text: '5 €, été' });
  });
});

test('a table of contents does not overlap with the page whose headings it lists, unless it has its prose', async () => {
  const { store, call } = await startService();
  const headings = Array.from({ length: 40 }, (_, i) => paragraph(`h${i}`, 7));
  const index = (intro) =>
    `<h1>Contents</h1>${intro}<ul>${headings.map((text) => `<li><a href="/g">${text}</a></li>`).join('')}</ul>`;
  const guide = { id: 'guide', text: [...headings.slice(0, 3), article(1, 2), paragraph('intro', 35)].join('\n') };
  await store([guide, { id: 'contents', html: index('') }]);
  const verdictOf = async (page) => (await call('POST', `${DEFAULT}/check`, page)).verdict;
  expect(await verdictOf(guide)).toBe('unique');
  expect(await verdictOf({ id: 'contents', html: index('') })).toBe('unique');
  expect(await verdictOf({ id: 'contents', html: index(`<p>${paragraph('intro', 35)}</p>`) })).toBe('overlap');
  expect(await verdictOf({ html: index('') })).toBe('duplicate');
});

test.each([
  ['contents', 'prose'],
  ['prose', 'contents'],
])('of two pages with one text, only the table of contents is no overlap: %s, then %s', async (...ids) => {
  const { store, call } = await startService();
  const headings = Array.from({ length: 40 }, (_, i) => paragraph(`h${i}`, 7));
  const items = { contents: (text) => `<li><a href="/g">${text}</a></li>`, prose: (text) => `<li>${text}</li>` };
  await store(ids.map((id) => ({ id, html: `<h1>Contents</h1><ul>${headings.map(items[id]).join('')}</ul>` })));
  const { matches } = await call('POST', `${DEFAULT}/check`, {
    text: [...headings.slice(0, 3), article(1, 2)].join('\n'),
  });
  expect(matches.map(({ id }) => id)).toEqual(['prose']);
});

describe('a batch', () => {
  test('loses only its bad lines, and names them', async () => {
    const { batch } = await startService();
    const lines = [
      '{"id":"a","text":"one"}',
      '{"text":',
      '',
      '{"id":"b"}',
      '[]',
      '{"text":"%PDF-1.4"}',
      '{"id":"a","text":"two"}',
    ];
    const { errors, ...counts } = await batch(lines.join('\r\n'));
    expect(counts).toEqual({ stored: 2, created: 1, updated: 1, unchanged: 0, failed: 4 });
    expect(errors.map(({ line, code }) => `${line} ${code}`)).toEqual([
      '2 malformed_json',
      '4 invalid_request',
      '5 invalid_request',
      '6 not_text',
    ]);
  });

  test('keeps the order of its lines across groups', async () => {
    const { store, call } = await startService();
    const result = await store(
      Array.from({ length: 1100 }, (_, i) => ({ id: `p${i % 3}`, text: `version ${i}`, lang: 'en' })),
    );
    expect([result.created, result.updated, (await call('GET', `${DEFAULT}/pages/p1`)).text]).toEqual([
      3,
      1097,
      'version 1099',
    ]);
  });

  test('may be larger than any page', async () => {
    const { store } = await startService();
    const html = `<p>Words</p><!--${'x'.repeat(12_000_000)}-->`;
    expect(await store([{ html }, { html }, { html }])).toMatchObject({ stored: 3, failed: 0 });
  });

  test('lists a thousand errors, counts all, and creates nothing if all fail', async () => {
    const { batch, send } = await startService();
    const { failed, errors } = await batch('x\n'.repeat(1200), '/v1/collections/new');
    expect([failed, errors.length, (await send('GET', '/v1/collections/new')).status]).toEqual([1200, 1000, 404]);
  });
});

describe('collections', () => {
  test('are created, changed in part, listed and deleted', async () => {
    const { send, call, list } = await startService();
    expect((await send('PUT', '/v1/collections/blog', { settings: { threshold: 0.8 } })).status).toBe(201);
    const changed = await send('PUT', '/v1/collections/blog', { settings: { method: 'segments' } });
    expect(changed).toMatchObject({
      status: 200,
      body: { name: 'blog', pages: 0, settings: { threshold: 0.8, method: 'segments', keywordCount: 10 } },
    });
    await call('PUT', '/v1/collections/shop');
    const names = async () => (await list('/v1/collections', 1)).map(({ name }) => name);
    expect(await names()).toEqual(['blog', 'default', 'shop']);
    for (const name of ['blog', 'default']) await call('DELETE', `/v1/collections/${name}`);
    expect(await names()).toEqual(['default', 'shop']);
  });

  test('do not see each other', async () => {
    const { store, call, clusters } = await startService();
    await store(
      [
        { id: 'a', text: article(1) },
        { id: 'b', text: article(1) },
      ],
      '/v1/collections/other',
    );
    for (const method of METHODS) {
      expect([
        (await call('POST', `${DEFAULT}/check?method=${method}`, { text: article(1) })).verdict,
        await clusters(`method=${method}`),
      ]).toEqual(['unique', []]);
    }
  });
});
