// More duplication never gives fewer duplicates.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MOST_PAGES_IF_RARE } from '../../../src/store/fingerprints.js';
import { DEFAULT, sortedGroups, startService } from '../../support/service.js';
import { sized } from '../../support/soak.js';
import { article, paragraph, titleOf, words } from '../../support/texts.js';

const STORY = article('s1', 's2', 's3', 's4', 's5');
const TERMS = article('t1', 't2', 't3', 't4', 't5');

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const idsOf = (pages) => pages.map(({ id }) => id).sort();
const at = (path, title, text, host = 'site.example') => ({ id: path, url: `https://${host}/${path}`, title, text });
const product = (name) => at(name, titleOf(name), `${paragraph(name)}\n${TERMS}`);
const products = (count) => times(count, (i) => product(`p${i}`));
const opened = (path, title, host) => at(path, title, `${paragraph(path, 40)}\n${STORY}`, host);

const TOWNS = words('town', 7);
const doorway = (town) =>
  at(`areas/${town}`, `${titleOf('d1')} in ${town}`, `${town}: ${article(town, 'd1', 'd2', 'd3')}`);
const reviewed = (colour) => at(`p/${colour}`, `${titleOf('v')}, ${colour}`, `${article('v', 'w', colour)}\n${TERMS}`);

describe('a text that is what its pages are about', () => {
  test.each([
    ['one title', () => titleOf('s1')],
    ['titles of their own that are about it', (i) => titleOf(`s${1 + (i % 5)}`)],
    ['titles about their openings', (i) => titleOf(`c${i}`)],
    ['numbered titles', (i) => `Copy ${i}`],
    ['no titles', () => undefined],
  ])('keeps its copies in one cluster, if they have an opening each and %s', async (_, titleFor) => {
    const { store, call, clusters } = await startService();
    const pages = [
      at('story', titleFor(0), STORY),
      ...times(MOST_PAGES_IF_RARE + 6, (i) => opened(`c${i}`, titleFor(i))),
    ];
    for (const count of [5, 6, 7, pages.length]) {
      await store(pages.slice(0, count));
      expect(await clusters()).toEqual([idsOf(pages.slice(0, count))]);
    }
    const { items } = await call('GET', `${DEFAULT}/findings`);
    expect(items.map(({ kind }) => kind)).not.toContain('thin');
  });

  test('joins doorway pages, reviewed variants and a release in five sections, while the terms beside them are template', async () => {
    const { store, clusters } = await startService();
    const sections = ['news', 'press', 'blog', 'investors', 'careers'];
    const release = sections.map((section) => opened(`${section}/12`, `${section}: ${titleOf('s1')}`));
    release.push(opened('elsewhere', titleOf('s1'), 'other.example'));
    const groups = [TOWNS.map(doorway), words('colour', 6).map(reviewed), release];
    await store([...groups.flat(), ...products(5)]);
    expect(await clusters()).toEqual(sortedGroups(groups.map(idsOf)));
  });

  test('counts on its own page, although five others show it in full', async () => {
    const { store, call, clusters } = await startService();
    const showing = times(5, (i) =>
      at(`digest${i}`, titleOf(`own${i}`), `${article(`own${i}`, `more${i}`)}\n${STORY}`),
    );
    await store([...showing, at('story', titleOf('s1'), STORY), opened('copy', titleOf('s2'), 'other.example')]);
    expect((await call('GET', `${DEFAULT}/template`)).items).toMatchObject([{ template: true }]);
    expect(await clusters()).toEqual([['copy', 'story']]);
    const { items } = await call('GET', `${DEFAULT}/findings`);
    expect(items.map(({ kind }) => kind)).not.toContain('thin');
  });

  test.each([titleOf('s1'), `${words('s1', 1)} and other tales`, 'A title of other words', undefined])(
    'keeps its copy under the title %s, when pages on other subjects make it template',
    async (title) => {
      const { store, clusters } = await startService();
      await store([at('story', title, STORY), opened('copy', title)]);
      await store(times(5, (i) => at(`digest${i}`, titleOf(i), `${article(i, `more${i}`)}\n${STORY}`)));
      expect(await clusters()).toEqual([['copy', 'story']]);
    },
  );

  test("is not a site's name, although that is every page's title and its small print repeats it", async () => {
    const { store, clusters } = await startService();
    const box = `About Marlow Gifts\nMarlow Gifts ${paragraph('b1', 100)}\nMarlow Gifts ${paragraph('b2', 100)}`;
    await store(times(6, (i) => at(`view.php?id=${i}`, 'Marlow Gifts', `${paragraph(i, 40)}\n${box}`)));
    expect(await clusters()).toEqual([]);
  });

  test('does not join two products whose descriptions are on five other pages each', async () => {
    const { store, clusters } = await startService();
    const lists = times(5, (i) => at(`list${i}`, titleOf(`list${i}`), article(`list${i}`, `more${i}`, 'p0', 'p1')));
    await store([...products(7), ...lists]);
    expect(await clusters()).toEqual([]);
  });
});

describe('a text that is mostly template', () => {
  test('is not unique on its own site, but may be published', async () => {
    const { store, call } = await startService();
    await store(products(6));
    expect(await call('POST', `${DEFAULT}/prepublish`, product('new'))).toMatchObject({
      verdict: 'overlap',
      originality: 0.1666,
      matches: [],
      decision: 'allow',
      message: 'Most of this is text that the site repeats on many pages. No other page has the rest.',
    });
  });

  test.each([
    ['is nothing else', { url: 'https://site.example/terms', text: TERMS }],
    ['is on another site', { title: titleOf('opening'), text: `${paragraph('opening', 40)}\n${TERMS}` }],
    [
      'is about it',
      { url: 'https://site.example/terms', title: titleOf('t2'), text: `${paragraph('opening', 40)}\n${TERMS}` },
    ],
  ])('is shown where that is from, if it %s', async (_, draft) => {
    const { store, call } = await startService();
    await store(products(6));
    const check = await call('POST', `${DEFAULT}/prepublish`, { url: 'https://other.example/terms', ...draft });
    expect(check).toMatchObject({ verdict: 'overlap', decision: 'warn' });
    expect(check.originality).toBeLessThan(0.15);
    expect(check.matches).toMatchObject(times(6, () => ({ duplicate: false, passages: [{ matchStart: 481 }] })));
  });
});

describe('whatever a site has', () => {
  const page = fc.oneof(
    fc.nat(7).map((i) => product(`p${i}`)),
    fc.constantFrom(...TOWNS).map(doorway),
    fc.constantFrom(...words('colour', 6)).map(reviewed),
    fc.nat(6).map((i) => opened(`c${i}`, [titleOf('s1'), titleOf('s3'), undefined][i % 3])),
    fc.constantFrom(at('story', titleOf('s1'), STORY), at('terms', titleOf('t1'), TERMS)),
  );
  const site = fc.uniqueArray(page, { selector: ({ id }) => id, minLength: 10, maxLength: 22 });

  test('adding a copy never takes two pages out of one cluster', async () => {
    const { store, call, clusters } = await startService();
    const copy = fc.record({
      of: fc.nat(),
      opening: fc.constantFrom(0, 10, 40, 60, 120),
      isRetitled: fc.boolean(),
      host: fc.constantFrom('site.example', 'site.example', 'other.example'),
    });
    await fc.assert(
      fc.asyncProperty(site, fc.array(copy, { minLength: 6, maxLength: 8 }), async (pages, copies) => {
        await call('DELETE', DEFAULT);
        await store(pages);
        let before = await clusters();
        expect(before).not.toEqual([]);
        for (const [i, { of, opening, isRetitled, host }] of copies.entries()) {
          // Most copy one page, so that its text comes to be on five.
          const { title, text } = pages[(i % 4 === 3 ? of : copies[0].of) % pages.length];
          await store([
            at(
              `copy${i}`,
              isRetitled ? `Reprint ${i}: ${title ?? ''}` : title,
              `${paragraph(`copy${i}`, opening)}\n${text}`,
              host,
            ),
          ]);
          const after = await clusters();
          for (const ids of before) expect(after).toContainEqual(expect.arrayContaining(ids));
          before = after;
        }
      }),
      { numRuns: sized(4, 12) },
    );
  });

  test('a check and storing give the same answer, and so does a check afterwards', async () => {
    const { call } = await startService();
    await fc.assert(
      fc.asyncProperty(site, async (pages) => {
        await call('DELETE', DEFAULT);
        for (const one of pages) {
          const check = await call('POST', `${DEFAULT}/check`, one);
          expect(await call('POST', `${DEFAULT}/pages`, one)).toEqual({ ...check, status: 'created' });
          expect((await call('POST', `${DEFAULT}/check`, one)).verdict).toBe(check.verdict);
        }
      }),
      { numRuns: sized(2, 3), examples: [[products(6)]] },
    );
  });

  test('the order of arrival makes no difference to a template that just five subjects among 150 pages show', async () => {
    const { store, call, clusters } = await startService();
    const [variants, doorways] = [words('colour', 75).map(reviewed), words('town', 72).map(doorway)];
    const pages = [...variants, ...products(3), ...doorways.map((one) => ({ ...one, text: `${one.text}\n${TERMS}` }))];
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(pages, { minLength: pages.length }), async (order) => {
        await call('DELETE', DEFAULT);
        await store(order);
        expect(await clusters()).toEqual(sortedGroups([idsOf(variants), idsOf(doorways)]));
      }),
      { numRuns: sized(2, 3), examples: [[pages], [pages.toReversed()]] },
    );
  });
});

describe('a copy with every fourth word changed', () => {
  const edited = (text) =>
    text
      .split(' ')
      .map((word, i) => (i % 4 === 3 ? words(`edit${i}`, 1) : word))
      .join(' ');

  test.each([60, 400, 3000])('is found by a check and in clusters, at %i words', async (count) => {
    const { store, call, clusters } = await startService();
    const text = paragraph('original', count);
    await store([{ id: 'original', text }, ...times(5, (i) => ({ id: `other${i}`, text: paragraph(i, count) }))]);
    const check = await call('POST', `${DEFAULT}/pages`, { id: 'copy', text: edited(text) });
    expect(check).toMatchObject({ verdict: 'duplicate', matches: [{ id: 'original' }] });
    expect(await clusters()).toEqual([['copy', 'original']]);
  });

  test('is found however many copies its original has', async () => {
    const { store, call, clusters } = await startService();
    const text = paragraph('original', 300);
    const pages = times(MOST_PAGES_IF_RARE + 6, (i) => ({ id: `c${i}`, text: `${text} ${i}` }));
    await store(pages);
    expect((await call('POST', `${DEFAULT}/pages`, { id: 'edited', text: edited(text) })).verdict).toBe('duplicate');
    expect(await clusters()).toEqual([[...idsOf(pages), 'edited']]);
  });
});
