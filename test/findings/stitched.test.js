import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paragraph, words } from '../support/texts.js';
import { html, storing } from './support.js';

const SOURCES = { '/a': html([1, 2, 3]), '/b': html([4, 5, 6]), '/c': html([7, 8, 9]) };

const stitchedAmong = async (pages) => (await storing(pages)).urls('stitched');

const edited = (seed, every) =>
  `${words(seed, 60)
    .map((word, i) => (i % every === every - 1 ? `other${i}` : word))
    .join(' ')}.`;

test('the borrower is blamed and not its sources, in whatever order they are stored', async () => {
  const pages = Object.entries({ ...SOURCES, '/mix': html([1, 2, 4, 20, 21]), '/blend': html([5, 7, 8, 22]) });
  for (const order of fc.sample(fc.shuffledSubarray(pages, { minLength: pages.length }), 4)) {
    const found = await (await storing(Object.fromEntries(order))).findings('stitched');
    expect(found.toSorted((a, b) => a.borrowed - b.borrowed)).toMatchObject([
      {
        urls: ['/mix', '/a', '/b'],
        borrowed: 0.6,
        sources: [
          { url: '/a', share: 0.4 },
          { url: '/b', share: 0.2 },
        ],
      },
      { urls: ['/blend', '/c', '/b'], borrowed: 0.75 },
    ]);
  }
});

test.each([
  ['a third from two pages', [1, 4, 20, 21, 22, 23], 1],
  ['under a third', [1, 4, 20, 21, 22, 23, paragraph(24, 10)], 0],
  ['half from one page', [1, 20], 0],
  ['passages with a word in twelve changed', [edited(1, 12), edited(4, 12), 20], 1],
  ['one passage, and a sentence from another page', [1, words(4, 25).join(' '), 20], 0],
  [
    'teasers that link to their pages',
    [`${paragraph(1)} <a href="/a">Read on</a>`, `${paragraph(4)} <a href="/b">Read on</a>`],
    0,
  ],
])('%s', async (_, text, count) => {
  expect(await stitchedAmong({ ...SOURCES, '/mix': html(text) })).toHaveLength(count);
});

test('a list of posts is neither stitched nor a source', async () => {
  expect(await stitchedAmong({ ...SOURCES, '/tag/news/': html([1, 4, 7]), '/2026/05/': html([2, 5, 8]) })).toEqual([]);
});

test('a page and its copy are one source', async () => {
  expect(
    await stitchedAmong({
      '/a': html([1, 2, 3, 4, 5, 6, 7, 8]),
      '/a2': html([1, 2, 3, 4, 5, 6, 7, 9]),
      '/mix': html([8, 9, 20]),
    }),
  ).toEqual([]);
});

test('a reference page that shares only scraps with its siblings is not stitched', async () => {
  const entries = (name, ...patterns) =>
    html(
      patterns.flatMap((seed) =>
        [0, 1, 2, 3].map((i) => `${words(`${seed} ${i}`, 16).join(' ')} ${paragraph(`${name} ${seed} ${i}`, 16)}`),
      ),
    );
  expect(
    await stitchedAmong({ '/list': entries('list', 1, 2), '/set': entries('set', 1, 3), '/map': entries('map', 2, 4) }),
  ).toEqual([]);
});

test('a page that others copied from is cleared by its date, or by its subject', async () => {
  const copiers = { '/x': html([1, 20, 21]), '/y': html([2, 22, 23]) };
  const dated = (page, publishedAt) => ({ html: page, publishedAt });
  expect(await stitchedAmong({ '/hub': html([1, 2, 3]), ...copiers })).toHaveLength(1);
  expect(
    await stitchedAmong({
      '/hub': dated(html([1, 2, 3]), '2020-01-01'),
      '/x': dated(copiers['/x'], '2021-01-01'),
      '/y': copiers['/y'],
    }),
  ).toEqual([]);
  const onSubject = (seed) =>
    `${words(seed, 60)
      .map((word, i) => (i % 6 === 0 ? words('subject', 10)[i / 6] : word))
      .join(' ')}.`;
  const [first, second, third] = [1, 2, 3].map(onSubject);
  expect(
    await stitchedAmong({
      '/hub': html([first, second, third]),
      '/x': html([first, 20, 21]),
      '/y': html([second, 22, 23]),
    }),
  ).toEqual([]);
});

test("a manual's pages share their standard paragraphs, and an article with the same ones has borrowed them", async () => {
  const outlined = (...seeds) => html(['Synopsis', seeds[0], 'Parameters', seeds[1], 'See also', seeds[2]]);
  const sources = { '/a': outlined(1, 2, 3), '/b': outlined(4, 5, 6) };
  expect(await stitchedAmong({ ...sources, '/c': outlined(1, 5, 20) })).toEqual([]);
  expect(await stitchedAmong({ ...sources, '/c': html([1, 5, 20]) })).toHaveLength(1);
  const post = { html: outlined(1, 5, 20), publishedAt: '2026-01-01' };
  expect(await stitchedAmong({ ...sources, '/c': post })).toHaveLength(1);
});

test('pages with like names may fit one wording to each, but not paste it', async () => {
  const trigger = (language, text) => html(text, { title: `Triggers in ${language}` });
  const sources = { '/a': trigger('Perl', [1, 2, 3]), '/b': trigger('Tcl', [4, 5, 6]) };
  expect(await stitchedAmong({ ...sources, '/c': trigger('Lua', [edited(1, 12), edited(4, 12), 20]) })).toEqual([]);
  expect(await stitchedAmong({ ...sources, '/c': trigger('Lua', [1, 4, 20]) })).toHaveLength(1);
});
