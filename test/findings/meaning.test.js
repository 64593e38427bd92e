import { expect, test } from 'vitest';
import { reworded, sentencesOf, startWithMeaning, story } from '../support/meaning.js';
import { DEFAULT } from '../support/service.js';

const SITE = 'https://guide.example';

const page = (path, title, text, { head = '', lang = 'en', ...more } = {}) => ({
  ...{ url: SITE + path, lang, ...more },
  html: `<!doctype html><head><title>${title}</title>${head}</head><main><p>${text}</p></main>`,
});

async function findingsOn(pages, kind) {
  const { call } = await startWithMeaning(pages);
  return (await call('GET', `${DEFAULT}/findings?kind=${kind}`)).items;
}

const [TITLE, TEXT] = ['Bleeding radiators', story('radiators', 12)];

test('two pages that say the same compete, the one with more traffic first, each with what only it has', async () => {
  const [own, theirs] = [sentencesOf('own', 1), sentencesOf('theirs', 2)];
  const findings = await findingsOn(
    [
      page('/one', TITLE, `${TEXT} ${own.join(' ')}`, { views: 900 }),
      page('/two', reworded(TITLE), `${theirs.join(' ')} ${reworded(TEXT)}`, { views: 20 }),
      page('/few', 'Bleeding radiators', story('few', 12)),
      page('/a', 'Pruning roses', story('roses', 12), { views: 5 }),
      page('/b', reworded('Pruning roses'), reworded(story('roses', 12)), { views: 9 }),
    ],
    'competing',
  );
  expect(findings.map(({ urls }) => urls.map((url) => url.slice(SITE.length)))).toEqual([
    ['/one', '/two'],
    ['/b', '/a'],
  ]);
  expect(findings[0].distinctions).toEqual([
    { url: `${SITE}/one`, sentences: own },
    { url: `${SITE}/two`, sentences: theirs },
  ]);
});

const other = (path, options, title = TITLE, text = TEXT) => page(path, title, reworded(text), options);
const about = (town) => TEXT.replaceAll('. ', ` in ${town}. `);

test.each([
  ['is noindex', other('/two', { head: '<meta name="robots" content="noindex">' })],
  ['names it as canonical', other('/two', { head: `<link rel="canonical" href="${SITE}/one">` })],
  ['is a list', other('/category/heating/')],
  ['is on another site', other('/two', { url: 'https://other.example/two' })],
  ['is in another language', other('/two', { lang: 'de' })],
  ['is a copy', page('/two', TITLE, TEXT)],
  [
    'is for another town',
    page('/two', `${TITLE} in Leeds`, reworded(TEXT).replaceAll('. ', ' in Leeds. ')),
    `${TITLE} in York`,
    about('York'),
  ],
  ['is for another release', other('/two', {}, `${TITLE} 2.4`), `${TITLE} 2.2`],
  ['is on another function', other('/two', {}, 'bleed_radiator_valve'), 'bleed_radiator'],
  ['is its second part', other('/two', {}, `${TITLE}, Part II`)],
])('a page does not compete with one that %s', async (_, second, title = TITLE, text = TEXT) => {
  expect(await findingsOn([page('/one', title, text), second], 'competing')).toEqual([]);
});

test('translations without hreflang get the tags to paste, which then resolve the finding', async () => {
  const pagesWith = (head) => [
    page('/en-gb/radiators?a=1&b=2', TITLE, TEXT, { head }),
    page('/de/heizung', reworded(TITLE), reworded(TEXT), { head, lang: 'de' }),
    page('/de/rosen', 'Rosen', story('roses', 12), { lang: 'de' }),
  ];
  const [finding, ...others] = await findingsOn(pagesWith(''), 'hreflang');
  expect([finding.cause, others]).toEqual(['translation', []]);
  const [{ html }] = finding.tags;
  expect(html.split('\n').sort()).toEqual([
    `<link rel="alternate" hreflang="de" href="${SITE}/de/heizung">`,
    `<link rel="alternate" hreflang="en-GB" href="${SITE}/en-gb/radiators?a=1&amp;b=2">`,
  ]);
  expect(await findingsOn(pagesWith(html), 'hreflang')).toEqual([]);
});

test('the findings say when pages wait to be embedded, and change once they are', async () => {
  const { call, store, catalog, endpoint } = await startWithMeaning([], { background: false });
  await store([page('/one', TITLE, TEXT), other('/two')]);
  const list = () => call('GET', `${DEFAULT}/findings?kind=competing`);
  expect(await list()).toMatchObject({
    total: 0,
    notes: expect.arrayContaining([expect.stringContaining('2 pages to embed')]),
  });
  await catalog.embedder.finish();
  expect((await list()).total).toBe(1);
  expect(endpoint.texts).toContain(TITLE);
});
