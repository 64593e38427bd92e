import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SAME_ADDRESS, addressPartsOf, renamingOf } from '../../../src/core/migration/addresses.js';
import { matchSites } from '../../../src/core/migration/match.js';
import { pageTermsOf } from '../../../src/core/migration/page-terms.js';
import { cosine, searchAmong, termFrequencies, weighByRarity } from '../../../src/core/migration/tf-idf.js';
import { article, paragraph, titleOf } from '../../support/texts.js';

const [OLD, NEW] = ['https://old.example', 'https://new.example'];
const page = (path, seed, fields) => ({ path, title: titleOf(seed), text: paragraph(seed), ...fields });
const several = (count, pageOf) => Array.from({ length: count }, (_, i) => pageOf(i));

/** By old path: "sure /new-path", "likely /new-path" or "none". */
function mapped(olds, news) {
  const plain = { headline: null, lang: 'en', template: [], canonical: null, noindex: false };
  const termsOf = (origin) => (one) => pageTermsOf({ ...plain, url: origin + one.path, ...one });
  return Object.fromEntries(
    matchSites(olds.map(termsOf(OLD)), news.map(termsOf(NEW))).map(({ from, confidence, pairs }) => [
      from.url.slice(OLD.length),
      confidence === 'none' ? 'none' : `${confidence} ${pairs[0].to.url.slice(NEW.length)}`,
    ]),
  );
}

/** Among other pages, which have simply moved. */
const among = (olds, news) =>
  mapped(
    [...olds, ...several(8, (i) => page(`/misc/a${i}`, `misc ${i}`))],
    [...news, ...several(8, (i) => page(`/other/b${i}`, `misc ${i}`))],
  );

test('a page follows its text, whatever its address and title', () => {
  const map = among([page('/a', 1), page('/b', 2)], [page('/x', 2, { title: 'Renamed' }), page('/y', 1)]);
  expect(map).toMatchObject({ '/a': 'sure /y', '/b': 'sure /x' });
});

test('a page with no successor goes nowhere, even if the home page has its title and its opening', () => {
  const gone = page('/spring-sale', 'sale', { text: article('sale', 'more', 'yet more') });
  const home = { path: '/', title: gone.title, text: article('sale', 'welcome', 'news', 'events') };
  const map = among([gone, page('/', 'old home')], [home]);
  expect(map).toMatchObject({ '/spring-sale': 'none', '/': 'sure /' });
});

test("nor to a language's home page, or to that of a site in a folder", () => {
  const gone = page('/sale', 'sale', { text: article('sale', 'more', 'yet more') });
  const home = { title: gone.title, text: article('sale', 'welcome', 'news', 'events') };
  expect(among([gone], [{ ...home, path: '/en-gb/' }])['/sale']).toBe('none');
  expect(mapped([gone], [{ ...home, path: '/v2/index.html' }, page('/v2/a', 1)])['/sale']).toBe('none');
  expect(among([gone], [{ ...home, path: '/offers/' }])['/sale']).toMatch('/offers/');
});

test('several old pages go to the page that has taken them in', () => {
  const olds = [page('/delivery', 'delivery'), page('/returns', 'returns'), page('/returns?print=1', 'returns')];
  const map = among(olds, [{ path: '/help', title: 'Help', text: article('delivery', 'returns', 'contact') }]);
  expect(olds.map(({ path }) => map[path].split(' ')[1])).toEqual(['/help', '/help', '/help']);
});

test('a rewritten page is found by the renaming that the others show', () => {
  const post = (i) => page(`/blog/202${i}/0${i + 1}/post${'abcdef'[i]}.html`, i);
  const moved = (i) => page(`/articles/post${'abcdef'[i]}/`, i);
  const olds = [...several(6, post), page('/blog/2019/11/harvest.html', 'before')];
  const news = [...several(6, moved), page('/articles/harvest/', 'after'), page('/tags/harvest/', 'tag')];
  expect(mapped(olds, news)['/blog/2019/11/harvest.html']).toMatch('/articles/harvest/');
});

test('an unchanged address counts for nothing on a site that has numbered its pages anew', () => {
  const olds = [...several(8, (i) => page(`/node/${i}`, i)), page('/node/8', 'dropped')];
  const news = several(8, (i) => page(`/node/${i + 1}`, i));
  expect(mapped(olds, news)).toMatchObject({ '/node/3': 'sure /node/4', '/node/8': 'none' });
});

test("a section's page follows the pages below it", () => {
  const olds = [page('/faq/', 'old list'), ...several(8, (i) => page(`/faq/q${i}`, i))];
  const news = [page('/support/', 'new list'), ...several(8, (i) => page(`/support/${i}`, i))];
  expect(among(olds, news)['/faq/']).toMatch('/support/');
});

describe('a sister product', () => {
  const product = (path, name) => ({
    path,
    title: `${name} kettle`,
    text: `The ${name} kettle. ${paragraph('kettle', 40)}`,
  });

  test('is told apart by its name', () => {
    const map = among([product('/1', 'Red'), product('/2', 'Blue')], [product('/a', 'Blue'), product('/b', 'Red')]);
    expect([map['/1'], map['/2']].map((row) => row.split(' ')[1])).toEqual(['/b', '/a']);
  });

  test.each([
    ['old', [product('/2', 'Blue')], 40],
    ['new', [], 40],
    ['new, with a long text', [], 2000],
  ])('is no sure successor, whether %s', (_, others, length) => {
    const long = (one) => ({ ...one, text: `${one.text} ${paragraph('details', length)}` });
    expect(among([product('/1', 'Red'), ...others].map(long), [long(product('/a', 'Blue'))])['/1']).not.toMatch('sure');
  });

  test.each([
    ['Red', 'Red Pro'],
    ['Red Pro', 'Red'],
  ])('does not surely take in %s if it is %s, with the same description', (dropped, kept) => {
    const named = (path, name) => page(path, 'kettle', { title: `${name} kettle` });
    const map = among([named('/1', dropped), named('/2', kept)], [named('/a', kept)]);
    expect(map).toMatchObject({ '/1': 'likely /a', '/2': 'sure /a' });
  });
});

test('a shared template makes no successor', () => {
  const withTerms = (path, seed) =>
    page(path, seed, { text: `${paragraph('terms', 500)} ${paragraph(seed, 20)}`, template: [{ start: 0, end: 500 }] });
  expect(among([withTerms('/a', 1)], [withTerms('/b', 2)])['/a']).toBe('none');
});

test('a page goes to the canonical of its copies, but not to a canonical with another text', () => {
  const copies = [page('/a?sort=1', 1, { canonical: `${NEW}/b` }), page('/b', 1)];
  expect(among([page('/a?sort=1', 1)], copies)['/a?sort=1']).toBe('sure /b');
  const misled = [page('/x', 1, { canonical: `${NEW}/y`, noindex: true }), page('/y', 2)];
  expect(among([page('/a', 1)], misled)['/a']).toBe('sure /x');
});

test("a staging site's canonical counts, though it names the live host", () => {
  const staged = ['/a?sort=1', '/b'].map((path) => page(path, 1, { canonical: 'https://live.example/b' }));
  expect(among([page('/a?sort=1', 1)], staged)['/a?sort=1']).toBe('sure /b');
});

test('a page in another language is no sure successor', () => {
  expect(among([page('/de/', 1, { lang: 'de' })], [page('/', 2)])['/de/']).toBe('likely /');
  expect(among([page('/de/a', 1, { lang: 'de' })], [page('/en/a', 1)])['/de/a']).toBe('likely /en/a');
});

test('texts without spaces are matched', () => {
  const texts = [
    '这个果园在村里任何人出生之前就种上了梨树大多数树仍然结果',
    '每年秋天学校停课一天让孩子们帮忙采摘最后在谷仓里吃晚饭',
  ];
  const [olds, news] = ['a', 'b'].map((name) => texts.map((text, i) => ({ path: `/${name}${i}`, title: null, text })));
  expect(among(olds, news)).toMatchObject({ '/a0': 'sure /b0', '/a1': 'sure /b1' });
});

test('with no new pages, nothing has a successor', () => {
  expect(mapped([page('/a', 1)], [])).toEqual({ '/a': 'none' });
});

test('any moved and dropped pages are found so, in any order', () =>
  fc.assert(
    fc.property(fc.shuffledSubarray(several(12, Number), { minLength: 1 }), (kept) => {
      const map = mapped(
        several(12, (i) => page(`/a/${i}`, i)),
        kept.map((seed, at) => page(`/b/page${'abcdefghijkl'[at]}`, seed)),
      );
      const wanted = (i) => (kept.includes(i) ? `sure /b/page${'abcdefghijkl'[kept.indexOf(i)]}` : 'none');
      expect(Object.values(map)).toEqual(several(12, wanted));
    }),
    { numRuns: 20 },
  ));

test.each([
  ['/About_Us.html', '/about-us/', SAME_ADDRESS],
  ['/docs/index.php', '/docs', SAME_ADDRESS],
  ['/caf%C3%A9', '/cafe', SAME_ADDRESS],
  ['/blog/2020/05/tides', '/news/tides', 'blog,#,#>news'],
  ['/item.php?id=7', '/p/7', 'item,id>p'],
  ['/p/7', '/p/8', '7>8'],
  ['/pdf-to-word', '/word-to-pdf', 'pdf,to>to,pdf'],
  ['/a', '/b', undefined],
])('%s to %s is the renaming %s', (from, to, renaming) => {
  expect(renamingOf(addressPartsOf(OLD + from), addressPartsOf(NEW + to))).toBe(renaming);
});

test('a vector has length 1, and the search finds it first', () =>
  fc.assert(
    fc.property(fc.array(fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 1 }), { minLength: 1 }), (pages) => {
      const vectors = pages.map((terms) => termFrequencies(new Int32Array(terms)));
      weighByRarity([vectors]);
      const search = searchAmong(vectors);
      for (const vector of vectors) expect(cosine(vector, vectors[search(vector, 1)[0]])).toBeCloseTo(1, 4);
    }),
  ));
