import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pageTextOf } from '../../../src/catalog/template/ranges.js';
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.js';
import { digestOf } from '../../../src/core/fingerprint/analysis.js';
import { vocabularySketchOf } from '../../../src/core/fingerprint/vocabulary-sketch.js';
import { analyze } from '../../../src/core/match/analyze.js';
import { differInSubject, haveSubjects, profileOf, sampleOf, sampleWith } from '../../../src/core/template/rule.js';
import { paragraph, words } from '../../support/texts.js';

function pageOf({ text, title, headline = null, path }, key = 0) {
  const page = analyze({ content: text, format: 'text', lang: 'en', title }, DEFAULT_SETTINGS);
  const { analysis, wordHashes } = page;
  const url = path === undefined ? null : `https://hill-shop.example/${path}`;
  const vocabulary = vocabularySketchOf(wordHashes);
  return {
    ...profileOf({ ...analysis, headline, url, key, digest: digestOf(analysis), vocabulary }),
    ...pageTextOf(page),
  };
}

const TERMS = `Shipping and returns
Orders that reach us before noon leave the Hill Shop warehouse on the same day, and delivery takes two to four working days. Postage is free above fifty pounds. You may send back any unused article in its packaging within thirty days, and we make the refund to the card that was used for the payment. The Hill Shop warranty covers faults of manufacture for two years, but not wear, accidents or repairs by others. None of this limits your statutory rights, and our staff will gladly explain anything that is unclear.`;

const PITCH = `A burst pipe cannot wait until Monday, so a plumber is on call through every night of the year. Each van carries the parts for most boilers, taps and cisterns, which means that nine jobs in ten are finished on the first visit. We agree the cost before any work begins, lay down dust sheets, and take the old fittings away with us. Every plumber on our books has served a full apprenticeship, and all our plumbing is checked by a second pair of eyes.`;

const BRAND = `Marlow began in a garden shed, when two sisters could not find tools that would outlive them. We still visit every workshop that makes something for us, and nothing joins the Marlow range until it has survived a year at home. Spare parts are kept for all of it, and the showroom is open on Saturdays.`;

const KETTLE =
  'This copper kettle boils a litre in three minutes on any hob, whistles politely, and has a beech handle which stays cool. The copper darkens over the years unless it is polished with lemon and salt.';
const TEAPOT =
  'A glass teapot lets guests watch the leaves unfurl. Its steel basket lifts out once the brew is strong enough, the spout never drips, and the glass is thick enough for a candle burner underneath.';
const LEEDS =
  'Our Leeds crew is based behind the corn exchange, and knows the back-to-back terraces of Headingley and Armley well, where lead mains and shared stopcocks still surprise many newcomers to Leeds each winter.';
const YORK =
  'Cellars in York flood whenever the Ouse rises, so the York team keeps sump pumps ready, and has permits for the narrow lanes inside the walls that larger firms must reach on foot with barrows.';

describe('two pages that share most of their text', () => {
  const shop = (a, b) => [
    { text: `${KETTLE}\n${TERMS}`, ...a },
    { text: `${TEAPOT}\n${TERMS}`, ...b },
  ];
  const trade = (a, b, end = '') => [
    { text: `${LEEDS}\n${PITCH}${end}`, ...a },
    { text: `${YORK}\n${PITCH}${end}`, ...b },
  ];
  const reviews = (a, b) => [
    { text: `${KETTLE}\n${TEAPOT}\n${LEEDS}\n${TERMS}`, ...a },
    { text: `${KETTLE}\n${TEAPOT}\n${YORK}\n${TERMS}`, ...b },
  ];

  test.each([
    ['titles about the rest', shop({ title: 'Copper kettle' }, { title: 'Glass teapot' })],
    ['no labels, and small print', shop()],
    ["the site's name for a title", shop({ title: 'Hill Shop', path: 'a' }, { title: 'Hill Shop', path: 'b' })],
    [
      "the site's name for a headline",
      shop({ headline: 'Great Gifts', title: 'Copper kettle' }, { headline: 'Great Gifts', title: 'Glass teapot' }),
    ],
    [
      'titles written for search engines',
      shop({ title: 'Buy a copper kettle online | Gifts' }, { title: 'Buy a glass teapot online | Gifts' }),
    ],
    ['names that their descriptions lack', shop({ title: 'Marlow No. 4' }, { title: 'Aurora' })],
    ['the name of a line', shop({ title: 'Classic Kitchen kettle' }, { title: 'Classic Kitchen teapot' })],
    ['one title for the whole site', shop({ title: 'Gifts for cooks' }, { title: 'Gifts for cooks' })],
    [
      "a brand's name, and a box about it",
      [KETTLE, TEAPOT].map((own, i) => ({
        title: `Marlow ${['kettle', 'teapot'][i]}`,
        text: `${own}\nAbout Marlow\n${BRAND}`,
      })),
    ],
    [
      'titles about a long text of their own',
      trade(
        { title: 'Copper kettle', text: `${KETTLE}\n${LEEDS}\n${PITCH}\n${BRAND}` },
        { title: 'Glass teapot', text: `${TEAPOT}\n${YORK}\n${PITCH}\n${BRAND}` },
      ),
    ],
  ])('differ in subject with %s', (_, pages) => {
    const [a, b] = pages.map(pageOf);
    expect([differInSubject(a, b), differInSubject(b, a)]).toEqual([true, true]);
  });

  test.each([
    ['titles about what they share', trade({ title: 'Plumber in Leeds' }, { title: 'Plumber in York' })],
    ['those, and small print too', trade({ title: 'Plumber in Leeds' }, { title: 'Plumber in York' }, `\n${TERMS}`)],
    ['titles that differ in a town alone', trade({ title: 'Our work in Leeds' }, { title: 'Our work in York' })],
    [
      'a town for a headline',
      trade(
        { headline: 'Leeds', title: 'Plumber in Leeds', path: 'leeds' },
        { headline: 'York', title: 'Plumber in York', path: 'york' },
      ),
    ],
    ['a town for an address', trade({ path: 'areas/leeds' }, { path: 'areas/york' })],
    ['two titles for one text', trade({ title: 'When a pipe bursts' }, { title: 'A plumber on call' })],
    ['no labels', trade()],
    ['titles that are about their short openings', trade({ title: 'Leeds terraces' }, { title: 'York cellars' })],
    [
      "a product's name and colours of two words",
      reviews(
        { title: 'Marlow - Midnight Blue', path: 'products/1' },
        { title: 'Marlow - Cherry Red', path: 'products/2' },
      ),
    ],
    [
      "a product's name and two colours",
      reviews({ title: 'Copper kettle, red', path: 'p/1' }, { title: 'Copper kettle, blue', path: 'p/2' }),
    ],
    [
      'a name that their description lacks',
      reviews({ title: 'Marlow, red', path: 'p/1' }, { title: 'Marlow, blue', path: 'p/2' }),
    ],
    [
      'under 30 words of their own',
      shop({ title: 'Copper kettle' }, { title: 'Glass teapot', text: `A glass teapot.\n${TERMS}` }),
    ],
  ])('have one subject with %s', (_, pages) => {
    const [a, b] = pages.map(pageOf);
    expect([differInSubject(a, b), differInSubject(b, a)]).toEqual([false, false]);
  });
});

test('a sample that is kept up page by page is the one that is drawn from all of them', () => {
  const profiles = Array.from({ length: 150 }, (_, i) => {
    // Headings and texts that overlap in part, so that being alike is not transitive.
    const title = i % 3 === 0 ? words(i, 2) : words('title', 12).slice(i % 10, (i % 10) + 3);
    const text =
      i % 2 === 0
        ? paragraph(i, 40)
        : words('text', 100)
            .slice(i % 50, (i % 50) + 40)
            .join(' ');
    return pageOf({ title: title.join(' '), text }, i);
  });
  fc.assert(
    fc.property(fc.shuffledSubarray(profiles, { minLength: 40 }), (pages) => {
      let sample = [];
      pages.forEach((page, i) => (sample = sampleWith(sample, page) ?? sampleOf(pages.slice(0, i + 1))));
      expect(sample.map(({ rank }) => rank)).toEqual(sampleOf(pages.toReversed()).map(({ rank }) => rank));
    }),
    { numRuns: 30 },
  );
});

test('pages on enough subjects are found exactly where trying every set finds them', async () => {
  const pages = [0, 1, 2, 3, 4, 5, 6, 7];
  const sets = Array.from({ length: 256 }, (_, bits) => pages.filter((page) => bits & (1 << page)));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(3), { minLength: 64, maxLength: 64 }), async (chances) => {
      const differ = (a, b) => chances[8 * Math.min(a, b) + Math.max(a, b)] > 0;
      const exists = sets.some(
        (set) => set.length === 5 && set.every((a) => set.every((b) => a === b || differ(a, b))),
      );
      expect(await haveSubjects(pages, async (a, b) => differ(a, b))).toBe(exists);
    }),
  );
});
