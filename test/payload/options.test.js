import { expect, test } from 'vitest';
import { pageprintPlugin } from '../../integrations/payload/src/index.js';
import { proseOf } from '../../integrations/payload/src/prose.js';

const field = (name, more) => ({ name, type: 'text', ...more });
const fields = [
  { type: 'row', fields: [field('title'), field('slug'), field('lead')] },
  { name: 'hero', type: 'group', fields: [field('intro'), field('cue', { hidden: true })] },
  field('aside', { admin: { position: 'sidebar' } }),
  field('tags', { hasMany: true }),
];
const doc = { title: 'T', slug: 's', lead: 'L', hero: { intro: 'I', cue: 'C' }, aside: 'A', tags: ['x', 'y'] };

test.each([
  [undefined, ['L', 'I', 'x', 'y']],
  [['hero'], ['I']],
  [
    ['aside', 'hero.cue'],
    ['C', 'A'],
  ],
])('the fields %j give %j', (paths, lines) => {
  expect(proseOf(fields, doc, { blocks: [], paths, titleField: 'title', onlyLocalised: false })).toEqual(lines);
});

test.each([
  [{ url: undefined }, '`url`'],
  [{ whenUnavailable: 'wait' }, '`whenUnavailable`'],
  [{ timeoutMs: NaN }, '`timeoutMs`'],
  [{ collections: { post: true } }, 'no collection "post"'],
  [{ collections: { posts: { fields: ['hero.intro', 'hero.outro'] } } }, 'no field "hero.outro"'],
  [{ collections: { media: true } }, 'holds uploads'],
])('the options %j are refused at the start', (options, cause) => {
  const collections = [
    { slug: 'posts', fields },
    { slug: 'media', fields, upload: true },
  ];
  expect(() => pageprintPlugin({ url: 'http://127.0.0.1', collections: {}, ...options })({ collections })).toThrow(
    cause,
  );
});
