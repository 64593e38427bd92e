import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RENEWALS_AT_ONCE } from '../../src/catalog/ingest/page-writer.js';
import { MOST_PAGES_IF_RARE } from '../../src/store/fingerprints.js';
import { DEFAULT, sortedGroups, startService } from '../support/service.js';
import { sized } from '../support/soak.js';
import { article, paragraph, titleOf, words } from '../support/texts.js';

const TERMS = article('t1', 't2', 't3', 't4', 't5');
const TEMPLATE = `${DEFAULT}/template`;

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** It is titled after the first words of its text, or of `subject`. */
const at = (path, text, host = 'shop.example', subject = text) => ({
  ...{ id: path, url: `https://${host}/${path}`, text, lang: 'en' },
  title: subject.slice(0, 23),
});
const product = (name, host) => at(name, `${paragraph(name)}\n${TERMS}`, host);
const products = (count) => times(count, (i) => product(`p${i}`));
const variants = (name, count) =>
  times(count, (i) => at(`${name}-${i}`, `Colour ${i}.\n${product(name).text}`, undefined, titleOf(name)));
const idsOf = (pages) => pages.map(({ id }) => id).sort();
const textAt = (text, { start, end }) => text.slice(start, end);

describe('learning', () => {
  test('terms stop counting at the fifth page that has them, and count again below it', async () => {
    const { store, call, clusters } = await startService();
    await store(products(4));
    expect(await clusters()).toEqual([idsOf(products(4))]);
    expect(await call('POST', `${DEFAULT}/pages`, product('p4'))).toMatchObject({ verdict: 'overlap', matches: [] });
    expect(await clusters('threshold=0.2')).toEqual([]);
    await call('DELETE', `${DEFAULT}/pages/p4`);
    expect(await clusters()).toEqual([idsOf(products(4))]);
    expect((await call('GET', TEMPLATE)).items).toEqual([]);
  });

  test.each([2, 6, 50, MOST_PAGES_IF_RARE + 10])(
    '%i variants of each product cluster, whenever the template shows',
    async (count) => {
      const { store, call, clusters } = await startService();
      const families = times(5, (i) => variants(`v${i}`, i < 2 ? count : 2));
      const mixed = times(count, (i) => families.flatMap((family) => family[i] ?? [])).flat();
      for (const pages of [families.flat(), families.flat().toReversed(), mixed]) {
        await call('DELETE', DEFAULT);
        await store(pages);
        expect(await clusters()).toEqual(sortedGroups(families.map(idsOf)));
      }
    },
  );

  test('doorway pages cluster however often they name their town, with or without text of their own', async () => {
    const { store, clusters } = await startService();
    const pitch = (town) => times(40, (i) => `${words(`pitch${i}`, 9).join(' ')} in ${town}.`).join(' ');
    const long = words('town', 12).map((town) => at(`long-${town}`, `${pitch(town)}\n${TERMS}`));
    const bare = words('town', 12).map((town) => at(`bare-${town}`, `We deliver to ${town} every day.\n${TERMS}`));
    await store([...bare, ...products(6), ...long]);
    expect(await clusters()).toEqual([idsOf(bare), idsOf(long)]);
  });

  test("terms that name each page's product are template too", async () => {
    const { store, clusters } = await startService();
    const terms = (name) =>
      times(20, (i) =>
        words(`rule${i}`, 16)
          .toSpliced(i % 16, 0, name)
          .join(' '),
      ).join('. ');
    await store(words('name', 8).map((name) => at(name, `${paragraph(name)}\n${terms(`red ${name}`)}`)));
    expect(await clusters('threshold=0.2')).toEqual([]);
  });

  test('a template of short lines, and one in Chinese, are learned', async () => {
    const { store, clusters } = await startService();
    const towns = times(80, (i) => words(`town${i}`, 2).join(' ')).join('\n');
    const chinese = (from, count) =>
      times(count, (i) => String.fromCharCode(0x4e00 + from + i) + (i % 25 === 24 ? '。' : '')).join('');
    await store(times(6, (i) => at(`en${i}`, `${paragraph(i)}\n${towns}`)));
    await store(times(6, (i) => at(`zh${i}`, chinese(1000 + 100 * i, 75) + chinese(0, 400))));
    expect(await clusters('threshold=0.2')).toEqual([]);
  });

  test("a table's repeated rows are template between the values that differ", async () => {
    const { store, clusters } = await startService();
    const table = (name) => times(30, (i) => `${words(`label${i}`, 5).join(' ')}\n${words(name + i, 1)}`).join('\n');
    await store(words('name', 6).map((name) => at(name, `${paragraph(name)}\n${table(name)}`)));
    expect(await clusters('threshold=0.2')).toEqual([]);
  });

  test('text that five sites share is a copy and no template, but "www." makes no other site', async () => {
    const { store, call, clusters } = await startService();
    const pages = times(6, (i) => product(`p${i}`, `site${i}.example`));
    await store(pages);
    expect(await clusters()).toEqual([idsOf(pages)]);
    await call('DELETE', DEFAULT);
    await store(times(6, (i) => product(`p${i}`, i % 2 ? 'www.shop.example' : 'shop.example')));
    expect(await clusters()).toEqual([]);
  });

  test('two sites that learn one template in one batch both drop it', async () => {
    const { store, clusters } = await startService();
    await store(['a', 'b'].flatMap((site) => times(5, (i) => product(site + i, `${site}.example`))));
    expect(await clusters()).toEqual([]);
  });

  test('the pages without a URL are one site', async () => {
    const { store, clusters } = await startService();
    await store(products(5).map(({ id, title, text }) => ({ id, title, text })));
    expect(await clusters()).toEqual([]);
  });

  test.each([
    ['languages', ['en-US', 'de', 'sv-SE', 'pt_BR', 'zh-Hant', 'fr']],
    ['versions', ['3.9', '3.10', 'v2', '4.x', 'latest', 'stable']],
  ])('what the %s of one page share is no template', async (_, folders) => {
    const { store, clusters } = await startService();
    const pages = folders.map((folder) => product(`docs/${folder}/install.html`));
    await store(pages);
    expect(await clusters()).toEqual([idsOf(pages)]);
  });

  test.each([
    ['', 'page/2/', 'tag/pears/', 'blog/category/food/fruit/page/3', 'author/kim', '2026/03/'],
    ['blog/', 'blog/page/2/', '?cat=3', '?tag=a&paged=2', '?m=202603', 'index.php?author=1'],
  ])("a post that a blog's lists show in full stays content, case %#", async (...lists) => {
    const { store, call } = await startService();
    const list = (path) => at(`${path}#`, article(1, 2, `a${path}`, `b${path}`, `c${path}`));
    await store([at('2026/03/pears', article(1, 2)), ...lists.map(list)]);
    const { matches } = await call('POST', `${DEFAULT}/check`, { text: article('intro', 1, 2) });
    expect(matches[0]).toMatchObject({ id: '2026/03/pears', duplicate: true });
  });

  test('pages at the addresses of lists still lose a template that would make them duplicates', async () => {
    const { store, clusters } = await startService();
    await store(times(5, (i) => product(`collections/boots-${i}`)));
    expect(await clusters()).toEqual([]);
  });

  test.each(['category/shoes/boot-#', 'archives/12#', 'archives/post#.html', '?p=#', 'item/200#', 'topic/help-#/'])(
    'the pages at %s are no lists, and lose even a small template',
    async (path) => {
      const { store, clusters } = await startService();
      await store(times(5, (i) => at(path.replace('#', i), article(i, 'box'))));
      expect(await clusters('threshold=0.2')).toEqual([]);
    },
  );

  test('products with few words of their own are told apart by them, and their variants are not', async () => {
    const { store, clusters } = await startService();
    const short = (id, seed, colour = '') => at(id, `${paragraph(seed, 20)} ${colour}\n${TERMS}`);
    await store([...products(5), ...times(4, (i) => short(`s${i}`, i)), short('red', 0, 'Colour: red.')]);
    expect(await clusters()).toEqual([['red', 's0']]);
  });

  test('terms are learned from plain text, wherever its lines are wrapped', async () => {
    const { store, clusters } = await startService();
    const terms = times(20, (i) => paragraph(`rule${i}`, 15)).join(' ');
    const wrapped = (i) => `${paragraph(i, 50 + i)} ${terms}`.replace(/(.{60,}?) /g, '$1\r\n');
    await store(times(6, (i) => at(`p${i}`, wrapped(i))));
    expect(await clusters('threshold=0.2')).toEqual([]);
  });

  test('pages that are only different templates are no duplicates of each other', async () => {
    const { store, clusters } = await startService();
    // Each description is also on five lists, so that all of a product's page is repeated text.
    const lists = times(5, (i) => at(`list${i}`, `${article(`list${i}`, 'p0', 'p1', 'p2')}`));
    await store([...products(6), ...lists, ...variants('p0', 1)]);
    expect(await clusters()).toEqual([['p0', 'p0-0']]);
  });

  test.each([1, 3])('pages whose titles have other words of the template, %i times each, stay apart', async (uses) => {
    const [wool, cotton] = [titleOf('wool'), titleOf('cotton')];
    const care = times(uses, (i) => `${paragraph(`a${i}`, 20)} With ${wool} or ${cotton} ${paragraph(`b${i}`, 20)}`);
    const page = (name, title) => at(name, [paragraph(name), TERMS, ...care].join('\n'), undefined, title);
    const { store, clusters } = await startService();
    await store([...times(6, (i) => page(`p${i}`)), page('one', wool), page('other', cotton)]);
    expect(await clusters()).toEqual([]);
  });

  test('a page of the terms alone hides them from no one, even at the head of many copies', async () => {
    const { store, clusters } = await startService();
    const copies = times(MOST_PAGES_IF_RARE + 5, (i) => at(`terms${i}`, `${TERMS} ${i}`));
    await store([...copies, ...products(5)]);
    expect(await clusters()).toEqual([idsOf(copies)]);
  });

  test('many pages keep their template while those of its sample are deleted and replaced', async () => {
    const { store, call, clusters } = await startService();
    const pages = products(MOST_PAGES_IF_RARE + 20);
    await store(pages);
    for (const { id } of pages.slice(0, 10)) await call('DELETE', `${DEFAULT}/pages/${id}`);
    await store(pages.slice(10).map((page) => ({ ...page, text: `New. ${page.text}` })));
    expect(await clusters('threshold=0.2')).toEqual([]);
    expect((await call('GET', `${DEFAULT}/clusters`)).sampledPages).toBe(0);
    expect((await call('GET', TEMPLATE)).items).toMatchObject([{ pages: MOST_PAGES_IF_RARE + 10, template: true }]);
  });

  test('more outdated template ranges than one write renews are left to the background', async () => {
    const { store, call, clusters, catalog } = await startService({ background: false });
    const short = (id, seed) => at(id, `${paragraph(seed, 50)}\n${paragraph('terms', 120)}`);
    const [left, right] = ['a', 'b'].map((name) => times(RENEWALS_AT_ONCE / 2 + 10, (i) => short(name + i, name)));
    await store([...left, ...right]);
    await store(times(3, (i) => short(`p${i}`, i)));
    expect((await call('GET', DEFAULT)).rederiving).toEqual({ done: RENEWALS_AT_ONCE, total: RENEWALS_AT_ONCE + 23 });
    await catalog.background.finish();
    expect(await clusters()).toEqual([idsOf(left), idsOf(right)]);
  });

  test('after any stores, updates and deletes, all is as after a fresh load in another order', async () => {
    const { call, send, store } = await startService();
    const fresh = '/v1/collections/fresh';
    const step = fc.record({
      id: fc.constantFrom(...'abcdefghijkl'),
      host: fc.constantFrom('a.example', 'a.example', 'a.example', 'b.example'),
      // Lengths on both sides of what makes two pages differ, so that being alike is not transitive.
      seeds: fc.option(fc.uniqueArray(fc.nat(39), { minLength: 1, maxLength: 3 }), { freq: 8 }),
    });
    const rows = async (path) => (await call('GET', `${path}/clusters?threshold=0.2&format=ndjson`)).split('\n').sort();
    let learned = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(step, { minLength: 2, maxLength: 5 }), { minLength: 5, maxLength: 7 }),
        async (batches) => {
          await call('DELETE', DEFAULT);
          await send('DELETE', fresh);
          const model = new Map();
          for (const steps of batches) {
            const pages = steps
              .filter(({ seeds }) => seeds !== null)
              .map(({ id, host, seeds }) =>
                at(
                  id,
                  [paragraph('terms'), ...seeds.map((seed) => paragraph(seed, 18 + 3 * (seed % 10)))].join('\n'),
                  host,
                  titleOf(seeds[0]),
                ),
              );
            await store(pages);
            for (const page of pages) model.set(page.id, page);
            for (const { id, seeds } of steps)
              if (seeds === null && model.delete(id)) await call('DELETE', `${DEFAULT}/pages/${id}`);
          }
          await call('PUT', fresh);
          await store([...model.values()].reverse(), fresh);
          expect(await rows(DEFAULT)).toEqual(await rows(fresh));
          learned += Number((await call('GET', TEMPLATE)).items.some(({ template }) => template));
        },
      ),
      { numRuns: sized(6, 20), unbiased: true },
    );
    expect(learned).toBeGreaterThan(3);
  });
});

describe('a check', () => {
  test('of a draft without a URL matches no page by the template, and shows where that is', async () => {
    const { store, call } = await startService();
    await store(products(6));
    const { title, text } = product('new');
    const check = await call('POST', `${DEFAULT}/check`, { title, text });
    expect([check.verdict, check.originality, check.matches]).toEqual(['overlap', 0.1666, []]);
    expect(check.template.map((stretch) => textAt(text, stretch))).toEqual([TERMS.slice(0, -1)]);
  });

  test('of little more than the template counts only the rest in its originality', async () => {
    const { store, call } = await startService();
    await store(products(6));
    const check = await call('POST', `${DEFAULT}/check`, { text: `${paragraph('p2', 20)}\n${TERMS}` });
    expect([check.verdict, check.originality]).toEqual(['overlap', 0]);
  });

  test('finds a copy from another site, with the terms or without', async () => {
    const { store, call } = await startService();
    await store(products(6));
    for (const text of [product('p2').text, paragraph('p2')]) {
      const check = await call('POST', `${DEFAULT}/check`, { url: 'https://scraper.example/', text });
      expect([check.verdict, check.originality]).toEqual(['duplicate', 0]);
      expect(check.matches.filter(({ duplicate }) => duplicate)).toMatchObject([
        { id: 'p2', similarity: 1, coverage: 1 },
      ]);
    }
  });

  test('reports a passage on each side of the template, and not across it', async () => {
    const { store, call } = await startService();
    const [before, after] = [paragraph('before'), paragraph('after')];
    const stored = `Intro.\n${before}\n${TERMS}\n${after}`;
    await store([...products(5), at('around', stored)]);
    const text = `${before}\n${TERMS}\n${after}`;
    const [{ passages }] = (await call('POST', `${DEFAULT}/check`, { text })).matches;
    expect(passages.map((passage) => textAt(text, passage))).toEqual([before, after]);
    expect(passages.map(({ matchStart, matchEnd }) => stored.slice(matchStart, matchEnd))).toEqual([before, after]);
  });

  test("passes over a phrase that a site uses inside many sentences, but not one that a product's variants share", async () => {
    const { store, call } = await startService();
    const around = (seed, phrase) => [words(`a${seed}`, 40), words(phrase, 14), words(`b${seed}`, 40)].flat().join(' ');
    await store([
      ...times(5, (i) => at(`manual${i}`, around(i, 'formula'))),
      ...times(5, (i) => at(`variant${i}`, `${around('product', 'claim')} ${i}`)),
      ...times(5, (i) => at(`news${i}`, around(`news${i}`, 'quote'), `site${i}.example`)),
    ]);
    const matchesOf = async (phrase) =>
      (await call('POST', `${DEFAULT}/check`, { text: around('draft', phrase) })).matches.length;
    expect([await matchesOf('formula'), await matchesOf('claim'), await matchesOf('quote')]).toEqual([0, 5, 5]);
  });

  test("passes over a site's phrase that only a word beside it makes long enough for a passage", async () => {
    const { store, call } = await startService();
    const around = (seed, beside) =>
      [words(`a${seed}`, 40), words('formula', 11), beside, words(`b${seed}`, 40)].flat().join(' ');
    const verdict = async () => (await call('POST', `${DEFAULT}/check`, { text: around('draft', 'chance') })).verdict;
    await store([at('first', around('first', 'chance'))]);
    expect(await verdict()).toBe('overlap');
    await store(times(8, (i) => at(`manual${i}`, around(i, []))));
    expect(await verdict()).toBe('unique');
  });

  test("compare and analyze use a collection's template only when it is named", async () => {
    const { store, call, send } = await startService();
    await store(products(5));
    const pair = { a: product('x'), b: product('y') };
    expect((await call('POST', '/v1/compare', pair)).duplicate).toBe(true);
    expect(await call('POST', '/v1/compare?collection=default', pair)).toMatchObject({ relation: 'none' });
    expect((await call('POST', '/v1/analyze?collection=default', pair.a)).template).toHaveLength(1);
    expect((await send('POST', '/v1/analyze?collection=typo', pair.a)).body.code).toBe('collection_not_found');
  });
});

describe('repeated blocks', () => {
  test('are listed with their page counts, the commonest first, template or not', async () => {
    const { store, call, list } = await startService();
    await store([
      ...products(6),
      ...variants('v', 7),
      ...times(5, (i) => at(`o${i}`, article(i, 'box'), 'other.example')),
    ]);
    expect(await list(TEMPLATE, 2)).toMatchObject([
      { site: 'shop.example', text: TERMS.slice(0, -1), words: 300, pages: 13, template: true, decidedBy: 'pages' },
      { site: 'shop.example', text: paragraph('v').slice(0, -1), pages: 7, template: false },
      { site: 'other.example', pages: 5, template: true, example: { url: expect.stringContaining('other.example') } },
    ]);
    expect(await call('GET', `${TEMPLATE}?site=https://WWW.other.example/`)).toMatchObject({
      total: 1,
      truncated: false,
    });
  });

  test('a user can rule that one is no template, and withdraw that', async () => {
    const { store, call, clusters } = await startService();
    await store(products(6));
    const [{ id }] = (await call('GET', TEMPLATE)).items;
    const ruled = { id, template: false, decidedBy: 'user', pages: 6 };
    expect(await call('PUT', `${TEMPLATE}/${id}`, { template: false })).toMatchObject(ruled);
    expect((await call('GET', TEMPLATE)).items).toMatchObject([ruled]);
    await store([product('p6')]);
    expect(await clusters()).toEqual([idsOf(products(7))]);
    await call('DELETE', `${TEMPLATE}/${id}`);
    expect(await clusters()).toEqual([]);
  });

  test('a block that a user rules to be template never counts, however little is left', async () => {
    const { store, call, clusters } = await startService();
    const pages = times(6, (i) => at(`p${i}`, `${paragraph(i, 15)}\n${TERMS}`));
    await store(pages);
    expect(await clusters()).toEqual([idsOf(pages)]);
    const [{ id, template }] = (await call('GET', TEMPLATE)).items;
    expect(template).toBe(false);
    await call('PUT', `${TEMPLATE}/${id}`, { template: true });
    await store([{ ...pages[0], id: 'copy', url: undefined }]);
    expect(await clusters()).toEqual([['copy', 'p0']]);
    for (const page of pages) await call('DELETE', `${DEFAULT}/pages/${page.id}`);
    expect((await call('GET', TEMPLATE)).items).toMatchObject([{ id, template: true, pages: 0, example: null }]);
  });

  test('neighbours that are on different pages are different blocks, in any order', async () => {
    const { store, call } = await startService();
    const pages = times(12, (i) => at(`p${i}`, article(i, ...(i < 8 ? ['a'] : []), ...(i >= 4 ? ['b'] : []))));
    for (const order of [pages, pages.toReversed(), [...pages.slice(4), ...pages.slice(0, 4)]]) {
      await call('DELETE', DEFAULT);
      await store(order);
      expect((await call('GET', TEMPLATE)).items).toMatchObject(times(2, () => ({ words: 60, pages: 8 })));
    }
  });

  test('a ruling outlasts a change of the ignored phrases inside its block', async () => {
    const { store, call, clusters, settled } = await startService();
    await store(times(6, (i) => at(`p${i}`, `${paragraph(i, 15)}\n${TERMS}`)));
    const [{ id }] = (await call('GET', TEMPLATE)).items;
    await call('PUT', `${TEMPLATE}/${id}`, { template: true });
    for (const ignorePhrases of [['t1', 't2', 't3'].map((seed) => paragraph(seed, 3)), []]) {
      await call('PUT', DEFAULT, { settings: { ignorePhrases } });
      await settled();
      expect([await clusters(), (await call('GET', TEMPLATE)).items]).toMatchObject([[], [{ id, pages: 6 }]]);
    }
  });

  test('an unknown block, site or ruling is refused with its cause', async () => {
    const { send } = await startService();
    const answers = [
      await send('PUT', `${TEMPLATE}/nothing`, { template: true }),
      await send('DELETE', `${TEMPLATE}/nothing`),
      await send('PUT', `${TEMPLATE}/nothing`, { template: 'yes' }),
      await send('GET', `${TEMPLATE}?site=not a host`),
    ];
    expect(answers.map(({ body }) => body.code)).toEqual([
      'block_not_found',
      'block_not_found',
      'invalid_request',
      'invalid_request',
    ]);
  });
});
