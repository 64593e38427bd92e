import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT } from '../support/service.js';
import { sized } from '../support/soak.js';
import { paragraph, words } from '../support/texts.js';
import { NOINDEX, SITE, canonical, html, startAdviser, storing } from './support.js';

const TEXT = [1, 2, 3];
const LESSER = ['duplicate-title', 'duplicate-description'];

const titled = (title, text = TEXT, options = {}) => html(text, { title, ...options });

/** One wording, with the name in each paragraph. */
const about = (name) => TEXT.map((seed) => words(seed, 60).toSpliced(30, 0, name).join(' '));

const summaryOf = async (adviser) =>
  (await adviser.findings())
    .filter(({ kind }) => !LESSER.includes(kind))
    .map(({ kind, cause, conflict, cure }) => [kind, cause, conflict, cure].filter(Boolean).join(' '));

const statusOf = async (adviser) =>
  (await adviser.call('GET', `${DEFAULT}/clusters`)).items.map(
    ({ resolved, resolvedBy }) => resolved && resolvedBy.join(),
  );

async function redirectsOf(adviser, cures = 'all') {
  const file = await adviser.call('GET', `${DEFAULT}/redirects?format=nginx&cures=${cures}`);
  return [...file.replaceAll(`${SITE}/`, '/').matchAll(/= "(.+)"\) \{ return 301 "(.+)"/g)].map((found) =>
    found.slice(1),
  );
}

const setting = (adviser, settings) => adviser.call('PUT', DEFAULT, { settings });

describe('one wording for different subjects', () => {
  test.each([
    [
      'commands',
      '/commit',
      titled('COMMIT PREPARED', about('COMMIT')),
      '/rollback',
      titled('ROLLBACK PREPARED', about('ROLLBACK')),
    ],
    ['trades', '/a', titled('Plumbing', about('plumbing')), '/b', titled('Roofing', about('roofing'))],
    ['towns in the title alone', '/a', titled('Repairs in Ayr'), '/b', titled('Repairs in Newcastle upon Tyne')],
    [
      'towns in the address and the text',
      '/ayr',
      titled('Repairs', about('Ayr')),
      '/bude',
      titled('Repairs', about('Bude')),
    ],
    ['towns in the text alone', '/a?id=1', titled('', about('Crewe')), '/a?id=2', titled('', about('Bude'))],
    ['towns before a colon', '/ayr', titled('Ayr: kettle repairs'), '/bude', titled('Bude: kettle repairs')],
    ['capacities', '/a', titled('Drive, 256 GB'), '/b', titled('Drive, 512 GB')],
    [
      'doses under one title',
      '/a',
      titled('Tablets', [...TEXT, 'Each has 200 mg.']),
      '/b',
      titled('Tablets', [...TEXT, 'Each has 400 mg.']),
    ],
    ['products', '/p/1', titled('Paring knife'), '/p/2', titled('Bread board')],
    ['a longer name', '/a', titled('DROP TABLE'), '/b', titled('DROP FOREIGN TABLE', about('foreign'))],
    ['states', '/ca/repairs', titled('Repairs in California'), '/ny/repairs', titled('Repairs in New York')],
    ['what each customer sees', '/cart', titled('Shop'), '/checkout', titled('Shop')],
    ['directions', '/a', titled('From London to Paris'), '/b', titled('From Paris to London')],
    [
      'colours that the text is about',
      '/a',
      titled('Green tea', about('green')),
      '/b',
      titled('Black tea', about('black')),
    ],
    [
      'strengths',
      '/a',
      titled('Cream', [...TEXT, 'It has 1% of it.']),
      '/b',
      titled('Cream', [...TEXT, 'It has 2.5% of it.']),
    ],
    [
      'towns before a colon and in the text',
      '/ayr/repairs',
      titled('Ayr: repairs', about('Ayr')),
      '/ely/repairs',
      titled('Ely: repairs', about('Ely')),
    ],
    [
      'departments',
      '/services/it/',
      titled('IT services', about('computer')),
      '/services/hr/',
      titled('HR services', about('staff')),
    ],
    [
      'functions',
      '/a',
      titled('dblink_open', [...TEXT, 'It starts.']),
      '/b',
      titled('dblink_close', [...TEXT, 'It ends.']),
    ],
    ['a name after a dash', '/p/map-oslo', titled('Map print - Oslo'), '/p/map-rome', titled('Map print - Rome')],
    ['days', '/yoga/2026-01-05/', titled('Yoga'), '/yoga/2026-02-02/', titled('Yoga')],
    ['a sign', '/a', titled('Learn C'), '/b', titled('Learn C++')],
  ])('two sister pages need no work: %s', async (_, url, page, otherUrl, other) => {
    const adviser = await storing({ [url]: page, [otherUrl]: other });
    expect([await summaryOf(adviser), await statusOf(adviser), await redirectsOf(adviser)]).toEqual([
      [],
      ['subjects'],
      [],
    ]);
  });

  const TOWNS = ['Ayr', 'Bude', 'Crewe', 'Diss', 'Frome', 'Goole'];
  const townPages = (count, own = () => []) =>
    Object.fromEntries(
      TOWNS.slice(0, count).map((town) => [
        `/in/${town.toLowerCase()}`,
        titled(`Repairs in ${town}`, [...about(town), ...own(town)]),
      ]),
    );

  test('five are one pattern, which shows the words that differ, until their folder is accepted', async () => {
    const adviser = await storing(townPages(4));
    expect(await summaryOf(adviser)).toEqual([]);
    await adviser.put(townPages(6));
    const [pattern, ...others] = await adviser.findings();
    expect([pattern.kind, pattern.cure, pattern.urls.length, others]).toEqual(['pattern', 'rewrite', 6, []]);
    expect(pattern.advice).toContain('doorway');
    expect(pattern.differences.flatMap((one) => one.words).sort()).toEqual(TOWNS);
    expect([await statusOf(adviser), await redirectsOf(adviser)]).toEqual([[false], []]);
    await setting(adviser, { acceptedFolders: ['/in/'] });
    expect([await summaryOf(adviser), await statusOf(adviser)]).toEqual([[], ['acceptedFolder']]);
  });

  test('a canonical from one to another is a fault, and the words that differ are shown though all name them', async () => {
    const named = (head) =>
      Object.fromEntries(
        TOWNS.map((town) => [`/${town}`, titled(`Repairs in ${town}`, [...TEXT, TOWNS.join(', ')], { head })]),
      );
    const adviser = await storing(named(canonical('/Ayr')));
    expect(await summaryOf(adviser)).toEqual(['canonical-conflict sister']);
    await adviser.put(named(''));
    expect((await adviser.findings())[0].differences.flatMap((one) => one.words).sort()).toEqual(TOWNS);
  });

  test("a sister's own spelling and print view go to that sister", async () => {
    const pages = townPages(6);
    const adviser = await storing({
      ...pages,
      '/in/goole/': pages['/in/goole'],
      '/in/diss?print=1': pages['/in/diss'],
    });
    expect(await redirectsOf(adviser)).toEqual([
      ['/in/diss?print=1', '/in/diss'],
      ['/in/goole/', '/in/goole'],
    ]);
    expect((await adviser.urls('pattern'))[0]).toHaveLength(6);
  });
});

describe('one subject at several addresses', () => {
  test.each([
    ['variant canonical', '/p/shirt-s', 'Linen shirt', '/p/shirt-m', 'Linen shirt', false],
    ['variant canonical', '/p/101', 'Linen shirt', '/p/102', 'Linen shirt', false],
    ['variant canonical', '/boot', 'Boot, size 41', '/boot-2', 'Boot, size 42', false],
    ['variant canonical', '/shirt', 'Linen shirt', '/shirt?variant=7', 'Linen shirt', false],
    ['variant canonical', '/p/tee', 'Merino tee – Red', '/p/tee-2', 'Merino tee – Moss', false],
    ['variant canonical', '/p/cap', 'Cap, red', '/p/cap-2', 'Cap, blue', false],
    ['variant canonical', '/p/cap', 'Cap S', '/p/cap-2', 'Cap XL', false],
    ['variant canonical', '/p/cap', 'Red wool cap', '/p/cap-2', 'Blue wool cap', false],
    ['copy rewrite', '/p/tea', 'Green tea', '/p/tea-2', 'Black tea', false],
    ['copy rewrite', '/p/vin', 'Vin rouge', '/p/vin-2', 'Vin blanc', false],
    ['parameters canonical', '/tent', 'Tent', '/tent?add-to-cart=12', 'Tent', false],
    ['parameters canonical', '/tent', 'Tent', '/tent?currency=EUR', 'Tent', false],
    ['copy rewrite', '/a', 'How to choose a tent', '/b', 'How to pick a tent', false],
    ['copy rewrite', '/offices/ayr', 'Our office', '/offices/bude', 'Our office', false],
    ['copy rewrite', '/a', 'The Ultimate Guide to Camping', '/b', 'The Complete Guide to Camping', false],
    ['copy rewrite', '/a', 'The best tents of 2024', '/b', 'The best tents of 2025', false],
    ['copy rewrite', '/p/tent', 'Alpine Tent', '/p/tent-new', 'Alpine Tent NEW', false],
    ['copy canonical', '/about', 'About', '/about-us', 'About us', false],
    ['copy canonical', '/tent/', 'Tent', '/tent/comment-page-2/', 'Tent', false],
    ['parameters canonical', '/pans', 'Pans', '/pans?orderby=price', 'Pans by price', true],
    ['print canonical', '/guides/care', 'Kettle care', '/print/care', 'Kettle care (print view)', false],
    ['print canonical', '/guides/care', 'Kettle care', '/print.php?id=7', 'Druckfassung von Kettle care', false],
    ['print canonical', '/guides/care', 'Kettle care', '/amp/care', 'Kettle care', true],
    ['copy rewrite', '/canvas/oslo', 'Oslo on canvas', '/print/oslo', 'Oslo on paper', false],
    ['copy canonical', '/care', 'Kettle care', '/care-2', 'Kettle care (copy)', true],
    ['copy canonical', '/blog/1', 'Blog: Prices fall', '/news/2', 'News: Prices fall', false],
    ['copy canonical', '/care', 'How we look after our kettles', '/repost', 'Limescale need not be a worry', false],
    ['copy rewrite', '/about', 'About us', '/our-story', 'Our story', false],
    ['syndication noindex', '/care', 'Kettle care', 'https://paper.example/a/7', 'Kettle care', false],
  ])('%s: %s, "%s", and %s, "%s"', async (advice, url, title, other, otherTitle, mayRedirect) => {
    const adviser = await storing({ [url]: { html: titled(title), views: 9 }, [other]: titled(otherTitle) });
    expect([await summaryOf(adviser), await adviser.urls('duplicate')]).toEqual([
      [`duplicate ${advice}`],
      [[url, other]],
    ]);
    expect([await redirectsOf(adviser, 'redirect'), await redirectsOf(adviser)]).toEqual([
      [],
      mayRedirect ? [[other, url]] : [],
    ]);
  });

  test('pages that differ in a field are not taken for one, and a filter with other items is not redirected', async () => {
    const job = (town) => titled('Driver', [...TEXT, `Location: ${town}`]);
    const list = (item) => titled('Tents', [4, 5], { links: [item] });
    const adviser = await storing({
      '/jobs/1': job('Ayr'),
      '/jobs/2': job('Ely'),
      '/tents': list('/x'),
      '/tents?brand=b': list('/y'),
    });
    expect((await summaryOf(adviser)).sort()).toEqual(['duplicate copy rewrite', 'duplicate parameters canonical']);
    expect(await redirectsOf(adviser)).toEqual([]);
  });

  test.each([
    ['https://shop.nl/care', 'https://paper.example/care'],
    ['https://shop.netlify.app/care', 'https://paper.example/care'],
    ['/tv/faq', '/offers/faq'],
    ['/blood-test/faq', '/x-ray/faq'],
  ])('the look of %s does not overrule the canonical that %s gives it', async (url, copy) => {
    const adviser = await storing({
      [url]: { html: html(TEXT), lang: 'en' },
      [copy]: html(TEXT, { head: canonical(new URL(url, SITE)) }),
    });
    expect([await summaryOf(adviser), await statusOf(adviser)]).toEqual([[], ['canonical']]);
  });

  test('a short notice at several addresses is not taken for one page', async () => {
    const notice = `<main><h1>Pardon our dust</h1><p>${paragraph(1, 35)}</p></main>`;
    const adviser = await storing({ '/club/': notice, '/club/recipes': notice });
    expect([await summaryOf(adviser), await redirectsOf(adviser)]).toEqual([['duplicate copy rewrite'], []]);
  });

  test("a site's slashes all go one way", async () => {
    const twice = (seed) =>
      [`/a${seed}`, `/a${seed}/`].map((path, i) => [
        path,
        { html: html([seed]), views: 10 * Number(i === Number(seed > 1)) },
      ]);
    const adviser = await storing(Object.fromEntries([1, 2, 3].flatMap(twice)));
    expect(await redirectsOf(adviser)).toEqual([1, 2, 3].map((seed) => [`/a${seed}`, `/a${seed}/`]));
  });

  test('one cause on many pages is one finding, whose urls still lead to one page', async () => {
    const twice = (seed) => [`/a${seed}`, `/a${seed}/`].map((path) => [path, html([seed])]);
    const adviser = await storing(Object.fromEntries([1, 2, 3, 4].flatMap(twice)));
    const [{ urls, pairs }, ...others] = await adviser.findings();
    expect([urls, pairs.length, others]).toEqual([[pairs[0].of, pairs[0].url], 4, []]);
    expect(await redirectsOf(adviser, 'redirect')).toEqual(pairs.map(({ url, of }) => [url, of]).sort());
  });
});

describe('a numbered list', () => {
  const listPage = (seed, links, head) => titled('Pans', [...TEXT, paragraph(seed, 10), ...links], { head });
  const NAMED = [
    '?p=2',
    '?product-page=2',
    '?query-3-page=2',
    '?PAGEN_1=2',
    '?start=24',
    '?sort=new&page=2',
    '/page/2/',
    '/seite-2',
  ];

  test.each([
    ...NAMED.map((end) => [end, []]),
    ...['?page=1', '/p2/', '/index_2.html', '?cursor=eyJp'].map((end) => [
      end,
      [`<a rel="next" href="/pans${end}">On</a>`],
    ]),
    ['?n=2', ['<a href="/pans?n=2">2</a>']],
    ['/2', ['<a rel="next" href="/pans/2">On</a>']],
  ])('/pans%s needs no work, unless it names the first page', async (end, links) => {
    const adviser = await storing({ '/pans': listPage('a', links), [`/pans${end}`]: listPage('b', []) });
    expect([await summaryOf(adviser), await statusOf(adviser), await redirectsOf(adviser)]).toEqual([
      [],
      ['pagination'],
      [],
    ]);
    await adviser.put({ [`/pans${end}`]: listPage('b', [], canonical('/pans')) });
    expect([await summaryOf(adviser), await statusOf(adviser)]).toEqual([['canonical-conflict pagination'], [false]]);
  });

  test.each([
    '?page=1',
    '?page=0',
    '?cpage=2',
    '/comment-page-2/',
    '?campagne=12',
    '?start=0',
    '?per_page=48',
    '?brand=3',
  ])('/pans%s may name /pans', async (end) => {
    const pages = {
      '/pans': listPage('a', ['<a href="/pans?page=2">2</a>']),
      [`/pans${end}`]: listPage('b', [], canonical('/pans')),
    };
    expect(await summaryOf(await storing(pages))).toEqual([]);
  });
});

describe('editions', () => {
  test.each([
    ['/en-gb/care', '/en-us/care'],
    ['/uk/care', '/usa/care'],
    ['/en-gb/colour', '/en-us/color'],
    ['/ireland/care', '/australia/care'],
    ['/care', '/in/care'],
    ['/care', '/care?country=ie'],
    ['https://shop.co.uk/care', 'https://shop.com/care'],
    ['https://au.site.example/care', '/care'],
  ])('%s and %s get hreflang, and no canonical or redirect', async (...urls) => {
    const adviser = await storing(Object.fromEntries(urls.map((url) => [url, titled('Care')])));
    expect([await summaryOf(adviser), await redirectsOf(adviser)]).toEqual([['hreflang missing'], []]);
    const head = urls
      .map((url, i) => `<link rel="alternate" hreflang="en-${['GB', 'US'][i]}" href="${new URL(url, SITE)}">`)
      .join('');
    await adviser.put(Object.fromEntries(urls.map((url) => [url, titled('Care', TEXT, { head })])));
    expect([await summaryOf(adviser), await statusOf(adviser)]).toEqual([[], ['hreflang']]);
  });
});

test('editions under one code are a fault', async () => {
  const head = ['/gb/a', '/us/a'].map((href) => `<link rel="alternate" hreflang="en" href="${href}">`).join('');
  expect(await summaryOf(await storing({ '/gb/a': html(TEXT, { head }), '/us/a': html(TEXT, { head }) }))).toEqual([
    'hreflang code',
  ]);
});

describe('a mirror', () => {
  const SEEDS = [1, 2, 3, 4, 5];
  const under = (root, fieldsOf = () => ({})) =>
    Object.fromEntries(
      SEEDS.map((seed) => [
        `${root}a${seed}`,
        { html: titled(words(seed, 1)[0], [seed]), lang: 'en', ...fieldsOf(seed) },
      ]),
    );
  const keptIn = async (adviser) =>
    new Set(
      (await adviser.call('GET', `${DEFAULT}/clusters`)).items.map(({ primary }) =>
        primary.replace(SITE, '').replace(/a\d$/, ''),
      ),
    );

  test.each([
    ['/', 'https://uat.site.example/', 'staging noindex'],
    ['/', '/staging/', 'staging noindex'],
    ['/shop/', '/shop-old/', 'backup noindex'],
    ['/en/', '/de/', 'untranslated rewrite'],
    ['/en/', '/sv/', 'untranslated rewrite'],
    ['/', 'https://m.site.example/', 'host canonical'],
    ['/docs/16/', '/docs/14/', 'release canonical'],
    ['/docs/', '/docs/1.0.0/', 'release canonical'],
    ['/docs/1.0.0/', '/docs/next/', 'release canonical'],
    ['/docs/latest/', '/docs/v1/', 'release canonical'],
  ])('of %s at %s is one finding, though it has the visitors: %s', async (original, root, advice) => {
    const adviser = await storing({ ...under(original), ...under(root, () => ({ views: 50 })) });
    expect([await summaryOf(adviser), await keptIn(adviser), await redirectsOf(adviser)]).toEqual([
      [`mirror ${advice}`],
      new Set([original]),
      [],
    ]);
    expect(await adviser.findings()).toMatchObject([
      { folders: [root], originalFolder: original, urls: { length: 5 } },
    ]);
  });

  test('has one direction, which its traffic turns as a whole, and then a preference', async () => {
    const adviser = await storing({
      ...under('/shop/', (seed) => ({ views: seed === 1 ? 0 : 10 })),
      ...under('/store/', (seed) => ({ views: seed === 1 ? 20 : 0 })),
    });
    expect([await summaryOf(adviser), await keptIn(adviser)]).toEqual([
      ['mirror folder canonical'],
      new Set(['/shop/']),
    ]);
    await adviser.put({ '/store/a1': under('/store/', () => ({ views: 90 }))['/store/a1'] });
    expect(await keptIn(adviser)).toEqual(new Set(['/store/']));
    await setting(adviser, { preferredFolders: ['site.example/shop'] });
    expect(await keptIn(adviser)).toEqual(new Set(['/shop/']));
    expect(await adviser.findings()).toMatchObject([{ folders: ['/store/'] }]);
    await setting(adviser, { acceptedFolders: ['/store/'] });
    expect([await adviser.findings(), new Set(await statusOf(adviser))]).toEqual([[], new Set(['acceptedFolder'])]);
  });

  test('live pages whose canonicals name staging are at fault', async () => {
    const naming = (seed) => ({ html: html([seed], { head: canonical(`https://dev.site.example/a${seed}`) }) });
    const adviser = await storing({ ...under('/', naming), ...under('https://dev.site.example/', naming) });
    expect((await summaryOf(adviser)).sort()).toEqual(['canonical-conflict kept', 'mirror staging noindex']);
    expect((await adviser.findings('mirror'))[0].advice).toContain('first mend the canonical');
  });

  test("is also a language's folder beside the same pages without it", async () => {
    expect(await summaryOf(await storing({ ...under('/'), ...under('/en/') }))).toEqual(['mirror folder canonical']);
  });

  test('has all that is in a backup, whatever its spelling', async () => {
    const adviser = await storing({
      ...under('/'),
      ...under('/old/'),
      '/old/a1/': under('/')['/a1'],
      '/old/a2?sort=up': under('/')['/a2'],
    });
    expect([await summaryOf(adviser), await redirectsOf(adviser)]).toEqual([['mirror backup noindex'], []]);
  });

  test('of a release is not redirected, even to a pinned page', async () => {
    const adviser = await storing({ ...under('/v1/'), ...under('/v2/') });
    await adviser.changeCluster({ primary: (await adviser.call('GET', `${DEFAULT}/clusters`)).items[0].primary });
    expect([await summaryOf(adviser), await redirectsOf(adviser)]).toEqual([['mirror release canonical'], []]);
  });

  test('of a live page that is noindex says so', async () => {
    const adviser = await storing({ '/a': html(TEXT, { head: NOINDEX }), 'https://dev.site.example/a': html(TEXT) });
    expect(await adviser.findings()).toMatchObject([{ advice: expect.stringContaining('remove the noindex of /a') }]);
  });

  test('is also a site under its old name', async () => {
    const of = (name) =>
      under(`https://${name}.example/`, (seed) => ({ html: titled(words(seed, 1)[0], [seed, `Ask ${name}.`]) }));
    expect(await summaryOf(await storing({ ...of('acme'), ...of('oldco') }))).toEqual(['mirror host canonical']);
  });

  test('cannot be accepted by a name that is neither a host nor a path', async () => {
    const answer = await (await startAdviser()).send('PUT', DEFAULT, { settings: { acceptedFolders: ['docs/'] } });
    expect(answer).toMatchObject({ status: 422, body: { detail: expect.stringContaining('must be a host') } });
  });

  test('is not a folder for each town', async () => {
    const ofTown = (town) => under(`/${town}/`, (seed) => ({ html: titled(`${words(seed, 1)} in ${town}`, [seed]) }));
    expect(await summaryOf(await storing({ ...ofTown('ayr'), ...ofTown('bude') }))).toEqual([]);
  });
});

test('whatever the pages, no redirect changes the subject, and every pair that is listed is a duplicate', async () => {
  const paths = [
    '/a',
    '/a/',
    '/a?x=1',
    '/a?page=2',
    '/b',
    '/b?print=1',
    '/c',
    '/d',
    '/e',
    '/de/a',
    'https://dev.site.example/a',
  ];
  const page = fc.record({
    town: fc.constantFrom('Ayr', 'Ayr', 'Bude', 'Crewe'),
    text: fc.constantFrom([1, 2, 3], [1, 2, 3], [1, 2, 4], [1, 4, 5]),
    views: fc.nat(9),
  });
  const adviser = await startAdviser();
  await fc.assert(
    fc.asyncProperty(fc.tuple(...paths.map(() => page)), async (pages) => {
      const byPath = Object.fromEntries(
        pages.map((one, i) => [paths[i], { ...one, html: titled(`Repairs in ${one.town}`, one.text) }]),
      );
      await adviser.put(
        Object.fromEntries(Object.entries(byPath).map(([path, { html, views }]) => [path, { html, views }])),
      );
      for (const [from, to] of await redirectsOf(adviser)) expect(byPath[from].town).toBe(byPath[to].town);
      for (const { url, of } of (await adviser.findings()).flatMap(({ pairs = [] }) => pairs)) {
        const { matches } = await adviser.call(
          'GET',
          `${DEFAULT}/pages/${encodeURIComponent(new URL(url, SITE).href)}/matches`,
        );
        expect(matches.find((match) => match.url === new URL(of, SITE).href).duplicate).toBe(true);
      }
    }),
    { numRuns: sized(6, 20) },
  );
});
