// Whole pages, with enough around their text for the model to judge them.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract } from '../../../src/core/extract/extract.js';
import { ORCHARD, paragraphs, webPage } from '../../support/texts.js';

const STORY = [
  ...ORCHARD,
  'This year the frost came late, and the growers feared for the blossom, but only the lowest rows by the stream were touched.',
  'The parish has now agreed to plant forty young trees, grafted from the old ones, so that the variety will outlive them.',
  '"Nobody knows its proper name," said the woman who keeps the press. "We have always just called it the hill pear."',
];
const TOPICS = 'harbour bridge market library school ferry chapel mill quarry meadow forge station'.split(' ');

const each = (render, topics = TOPICS) => topics.map(render).join('\n');
const links = (word) => `<ul>${each((topic) => `<li><a href="/${topic}">${word} ${topic}</a></li>`)}</ul>`;
const remark = (topic) =>
  `I walked past the ${topic} last week and thought the same, although my neighbour says that it was all much better when she was young.`;

const site = (title, body, head = '') => `<!doctype html><html><head><title>${title} | Hill Notes</title>${head}</head>
<body><header><a href="/">Hill Notes</a><nav>${links('The')}</nav></header>${body}
<footer>${links('About the')}<p>© 2026 Hill Notes</p></footer></body></html>`;

const linesOf = (html) => extract(html, 'html').text.split('\n');
const HEADLINE = 'Old pear orchard gets forty new trees';
const bodyOf = (html) => linesOf(html).filter((line) => line !== HEADLINE);

const teasers = each(
  (topic) => `<div class="item"><h3><a href="/${topic}">News from the ${topic}</a></h3><p>${remark(topic)}</p></div>`,
);
const comments = each(
  (topic, i) =>
    `<div class="comment"><div class="who">reader${i}, 12.10.2026 09:${10 + i}</div><p>${remark(topic)}</p><a href="#r">Reply</a></div>`,
);

const BLURB = 'Hill Notes has been written by the people of the parish since the old schoolmaster began it.';

const TEMPLATES = {
  'semantic elements': (text) =>
    site(HEADLINE, `<main><article><h1>${HEADLINE}</h1>${paragraphs(text)}</article></main><aside>${teasers}</aside>`),
  'a layout table': (text) =>
    site(
      HEADLINE,
      `<table><tr><td>${links('More on the')}<td><h2>${HEADLINE}</h2><div>${text.join('<br><br>')}</div></table>`,
    ),
  'longer comments': (text) =>
    site(
      HEADLINE,
      `<div><h1>${HEADLINE}</h1><div class="text">${paragraphs(text)}</div></div><div id="comments">${comments}</div>`,
    ),
  'longer teasers with no telling name': (text) =>
    site(
      HEADLINE,
      `<div class="c1"><h1>${HEADLINE}</h1><div class="text">${paragraphs(text)}</div></div><div class="c2">${teasers}</div>`,
    ),
  'comments with no telling name': (text) =>
    site(
      HEADLINE,
      `<div class="c1"><h1>${HEADLINE}</h1><div class="text">${paragraphs(text)}</div></div><div class="c2">${comments.replaceAll('"comment"', '"c3"')}</div>`,
    ),
  'a paragraph about the site': (text) =>
    site(HEADLINE, `<div><article><h1>${HEADLINE}</h1>${paragraphs(text)}</article></div><div><p>${BLURB}</p></div>`),
  'a second copy for print': (text) =>
    site(
      HEADLINE,
      `<main><h1>${HEADLINE}</h1><div>${paragraphs(text)}</div><div class="paper">${paragraphs(text)}</div></main>`,
    ),
  'a part that React streams': (text) =>
    site(
      HEADLINE,
      `<main></main><aside>${teasers}</aside><div hidden id="S:1"><h1>${HEADLINE}</h1>${paragraphs(text)}</div>`,
    ),
};

describe.each(Object.entries(TEMPLATES))('among %s', (_, template) => {
  test('an article gives just its text', () => expect(bodyOf(template(STORY))).toEqual(STORY));
  test('so does a brief one', () => expect(bodyOf(template(ORCHARD))).toEqual(ORCHARD));
});

test('a paragraph in the middle of an article is kept, whatever it sounds like', () => {
  const text = STORY.toSpliced(
    3,
    0,
    'Subscribe to our newsletter, follow us on Facebook and Twitter, and click here to share this story.',
  );
  expect(bodyOf(TEMPLATES['semantic elements'](text))).toEqual(text);
});

test('two excerpts of other posts at the end of an article are left out', () => {
  const excerpts = each(
    (topic) => `<div><h3><a href="/${topic}">News from the ${topic}</a></h3><p>${remark(topic)}</p></div>`,
    TOPICS.slice(0, 2),
  );
  expect(bodyOf(site(HEADLINE, `<article><h1>${HEADLINE}</h1>${paragraphs(STORY)}${excerpts}</article>`))).toEqual(
    STORY,
  );
});

test("a link's title is kept once, however often a card repeats it", () => {
  const title = (topic) => `A long afternoon's walk down to the old ${topic}`;
  const card = (topic) => `<li><h2><a href="/w">${title(topic)}</a></h2><p><a href="/w">${title(topic)}</a></p></li>`;
  const lines = linesOf(site('Walks', `<main><h1>Walks</h1><ul>${each(card)}</ul></main>`));
  expect(lines.filter((line) => line !== 'Walks')).toEqual(TOPICS.map(title));
});

test('neither the body of an article nor the cards of a listing are doubtful', () => {
  const pages = [
    ...Object.values(TEMPLATES).map((template) => template(STORY)),
    site('News', `<h1>News</h1>${teasers}`),
  ];
  expect(pages.flatMap((html) => extract(html, 'html').doubtful)).toEqual([]);
});

test('one more line makes a small change to the main text', () => {
  const count = (max) => fc.nat({ max });
  const page = fc.record({
    prose: fc.integer({ min: 200, max: 800 }),
    listed: count(60),
    replies: count(12),
    menu: count(12),
  });
  const keptOf = ({ prose, listed, replies, menu }, line) => {
    const some = (length, render) => Array.from({ length }, (_, i) => render(TOPICS[i % TOPICS.length], i)).join('');
    const link = (topic, i) => `<li><a href="/${i}">Notes on the ${topic}, part ${i}</a>`;
    const reply = (topic) => `<div class="comment"><p>${remark(topic)}</p></div>`;
    const html = `<html><title>${HEADLINE}</title><nav>${some(menu, (topic) => `<li><a href="/">${topic}</a>`)}</nav>
      <main><h1>${HEADLINE}</h1>${paragraphs(STORY.join('\n').slice(0, prose).split('\n'))}${line}<ul>${some(listed, link)}</ul></main>${some(replies, reply)}`;
    return bodyOf(html);
  };
  const lengthOf = (lines) => lines.join('').length;
  fc.assert(
    fc.property(page, (parts) => {
      const [before, after] = [keptOf(parts, ''), keptOf(parts, '<p>The barn roof was mended too.</p>')];
      const shared = lengthOf(before.filter((line) => after.includes(line)));
      expect((2 * shared) / (lengthOf(before) + lengthOf(after))).toBeGreaterThan(0.7);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a listing keeps the text of its cards, although each is a link', () => {
  const card = (topic) =>
    `<li class="card"><a href="/${topic}"><img src="a.jpg"><h2>A walk to the ${topic}</h2><p>Two easy miles along the river to the ${topic}, with a place to rest halfway.</p></a></li>`;
  const { text } = extract(site('Walks', `<main><h1>Walks</h1><ul>${each(card)}</ul></main>`), 'html');
  for (const topic of TOPICS) expect(text).toContain(`along the river to the ${topic}`);
  expect(text).not.toContain('About the');
});

test('a forum that is served inside noscript keeps its posts', () => {
  const post = (topic, i) =>
    `<div class="topic-body"><div class="post-meta">walker${i} May 3, 2026</div><div class="post"><p>${remark(topic)}</p></div></div>`;
  const html = site('Old paths', `<section id="app"></section><noscript><h1>Old paths</h1>${each(post)}</noscript>`);
  expect(linesOf(html)).toEqual(expect.arrayContaining(TOPICS.map(remark)));
});

test('a product keeps its own description beside longer terms', () => {
  const terms = TOPICS.map(
    (topic) =>
      `Orders to the ${topic} are sent within three working days, and may be returned unopened within thirty days of delivery.`,
  );
  const html = site(
    'Hill pear juice',
    `<main><h1>Hill pear juice</h1><div class="description"><p>${ORCHARD[2]}</p></div><div class="terms">${paragraphs(terms)}</div></main>`,
  );
  expect(linesOf(html)).toContain(ORCHARD[2]);
});

test("a manual keeps its sections' code, tables and definitions", () => {
  const section = (topic, i) => `<section><h2>The ${topic} option</h2><p>${STORY[i]}</p><pre>set(${topic}, ${i})</pre>
    <table><tr><th>Default<td>${topic}.conf</table><dl><dt>--${topic}<dd>Turns the ${topic} on.</dl><p>${remark(topic)}</p></section>`;
  const topics = TOPICS.slice(0, 6);
  const lines = linesOf(site('Options', `<div class="body"><h1>Options</h1>${each(section, topics)}</div>`));
  const wanted = topics.flatMap((topic, i) => [
    `The ${topic} option`,
    `set(${topic}, ${i})`,
    `${topic}.conf`,
    `--${topic}`,
  ]);
  expect(lines).toEqual(expect.arrayContaining(wanted));
  expect(lines).not.toContain('The harbour');
});

test.each([
  ['no introduction', ''],
  ['an introduction', paragraphs(ORCHARD.slice(0, 2))],
])('an index with %s keeps its links', (_, introduction) => {
  const lines = linesOf(site('Archive', `<main><h1>Archive</h1>${introduction}${links('Notes on the')}</main>`));
  expect(lines).toEqual(expect.arrayContaining(TOPICS.map((topic) => `Notes on the ${topic}`)));
});

test('a long table of contents keeps its links after a preface', () => {
  const parts = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'last'].map(
    (part) => `The ${part} chapter on the`,
  );
  const lines = linesOf(
    site(
      'Contents',
      `<main><h1>Contents</h1>${paragraphs([...STORY, BLURB, remark('mill')])}${each(links, parts)}</main>`,
    ),
  );
  expect(lines).toEqual(expect.arrayContaining(parts.map((part) => `${part} station`)));
});

test('a brief article is no index of the links beside it', () => {
  const brief = ORCHARD.slice(0, 2);
  const html = site(
    HEADLINE,
    `<article><h1>${HEADLINE}</h1>${paragraphs(brief)}</article><div>${links('More on the')}</div>`,
  );
  expect(bodyOf(html)).toEqual(brief);
});

test("a box among a section's paragraphs is text, although books call it a sidebar", () => {
  const box = `<div class="sidebar"><p class="title">Grafting</p>${paragraphs(STORY.slice(3))}</div>`;
  expect(linesOf(`<body><div class="section"><h2>Pears</h2>${paragraphs(ORCHARD)}${box}</div>`)).toContain(STORY[4]);
});

test('a small page keeps the short sections before its long one', () => {
  const html = `<body><div><div><h2>graft</h2><pre>graft(tree)</pre></div><div>${paragraphs(STORY)}</div></div><p>Stray</p>`;
  expect(linesOf(html)).toEqual(['graft', 'graft(tree)', ...STORY]);
});

test('each block that is left out says why', () => {
  const extras = `<div class="cookie-notice">Cookies!</div><p hidden>Later</p><div class="share">Tell a friend</div>
    <div class="comments">First!</div><p><a href="/x">Plums</a></p>`;
  const { blocks } = extract(`<body><nav>Menu</nav><div>${paragraphs(STORY)}${extras}</div><p>Stray</p>`, 'html');
  expect(Object.fromEntries(blocks.filter(({ kept }) => !kept).map(({ text, reason }) => [text, reason]))).toEqual({
    Menu: 'navigation',
    'Cookies!': 'notice',
    Later: 'hidden',
    'Tell a friend': 'boilerplate',
    'First!': 'comments',
    Plums: 'links',
    Stray: 'outsideContent',
  });
});

test('the HTML that is kept gives the same blocks, with or without selectors', () => {
  const ballast = [
    '<script>a("<p>")</script>',
    '<style>p{}</style>',
    '<!-- c -->',
    '<img src="data:image/gif;base64,R0">',
  ];
  const parts = fc.shuffledSubarray([
    ...ballast,
    teasers,
    comments,
    paragraphs(STORY),
    '<div>',
    '</div>',
    links('See'),
  ]);
  const selection = fc.constantFrom(undefined, { include: [], exclude: ['script + *', 'img[src*=gif] ~ *'] });
  fc.assert(
    fc.property(parts, selection, (body, selected) => {
      const { leanHtml, blocks } = extract(site(HEADLINE, body.join('')), 'html', selected);
      expect(extract(leanHtml, 'html', selected).blocks).toEqual(blocks);
    }),
  );
});

test("a footer's prose stays out of an index that has no other", () => {
  const entries = ['The', 'Old', 'New', 'Near the'].map((word) => `<td>${links(word)}</td>`).join('');
  const html = `<html><body><div><h1>Index</h1><table><tr>${entries}</tr></table></div>
    <div class="footer">© 2026 Hill Notes.<br>${STORY.slice(3).join('<br>')}</div></body></html>`;
  const { text, linkShare } = extract(html, 'html');
  expect([text.includes('Old harbour'), text.includes('frost'), linkShare > 0.9]).toEqual([true, false, true]);
});

test.each([
  ['ul', (name) => `<li><a href="/${name}">${name}</a></li>`],
  ['table', (name) => `<tr><td><a href="/${name}">${name}</a></td><td>On</td><td>svd</td></tr>`],
])('a long %s of short entries stays with the introduction that stands apart from it', (tag, entryOf) => {
  const entries = Array.from({ length: 400 }, (_, i) => `OrchardSetting${i}`);
  const list = `<div><${tag}>${entries.map(entryOf).join('')}</${tag}></div>`;
  const { text } = extract(webPage(`<div><h1>Settings</h1>${paragraphs(ORCHARD)}</div>${list}`), 'html');
  expect(text.split('\n')).toEqual(expect.arrayContaining([...ORCHARD, ...entries]));
});
