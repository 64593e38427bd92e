import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { READ_LIMIT_BYTES, extract } from '../../../src/core/extract/extract.js';
import { parseHtml } from '../../../src/core/extract/html/parse.js';
import { ORCHARD, paragraphs, webPage } from '../../support/texts.js';

const textOf = (html) => extract(html, 'html').text;
const STORY = paragraphs(ORCHARD);
const TEXT = ORCHARD.join('\n');
const NOISE = '<p>This sentence is about something else entirely and is long enough to pass for real prose.</p>';

describe('is stripped', () => {
  test.each([
    ['a consent notice longer than the text', `<div class="cookie-banner">${NOISE.repeat(9)}</div>`],
    ['a dialog', `<div role="dialog">${NOISE}</div>`],
    ['a sidebar', `<div id="leftSidebar">${NOISE}</div>`],
    ['comments longer than the text', `<section id="comments"><h2>Comments</h2>${NOISE.repeat(9)}</section>`],
    ['an unmarked row of links', '<div><a href="/x">Pears</a> | <a href="/y">Plums</a></div>'],
    ['a language switcher', '<p>Also available in: <a href="/fr" hreflang="fr" rel="alternate">fr</a></p>'],
    ['a copyright line', '<div>Copyright (c) 2026 Hill Notes</div>'],
    ["an advert's label", '<div>Advertisement</div>'],
    ['what is hidden', `<div hidden>${NOISE}</div><p style="display:none">No</p><span class="sr-only">No</span>`],
    [
      'what is not text',
      '<script>"<p>No"</script><style>p{}</style><svg><text>No</text></svg><select><option>No</select>',
    ],
  ])('%s', (_, boilerplate) => {
    expect(textOf(webPage(`<main>${STORY}${boilerplate}</main>`))).toBe(TEXT);
  });

  test('all of a page that a script has yet to fill', () => {
    const shell = `<div id="app"></div><noscript>${NOISE}</noscript><div class="consent"><h2>Privacy</h2>${NOISE.repeat(9)}</div><aside>${NOISE}</aside>`;
    expect(textOf(webPage(shell))).toBe('');
  });
});

describe('is kept', () => {
  const long = [...ORCHARD, ...ORCHARD];

  test.each([
    ['a form', '<form>', '</form>'],
    ['a wrapper named after the sidebar', '<div class="sidebar-layout">', '</div>'],
    ['a post tagged "cookies"', '<div class="post tag-cookies has-footer">', '</div>'],
    ['an unclosed nav', '<nav><main>', '</main>'],
    ['a block that a script will show', '<div hidden>', '</div>'],
    ['a thread of comments', '<div class="comment">', '</div>'],
  ])('the whole text inside %s', (_, open, close) => {
    expect(textOf(webPage(open + paragraphs(long) + close))).toBe(long.join('\n'));
  });

  test.each([
    '<div class="sticky-footer-wrapper"><h2>Pears</h2>',
    '<header><h2>Pears</h2>',
    '<div class="navbar-fixed"><main><h1>Pears</h1>',
    '<form><h2>Pears</h2>',
  ])('a short article after %s', (open) => {
    expect(textOf(`<body>${open}${STORY}`)).toBe(`Pears\n${TEXT}`);
  });

  test('a table or a poem of short lines, beside one sentence', () => {
    const lines = Array.from({ length: 40 }, (_, i) => `Line ${i} of it`);
    for (const body of [`<table><tr><td>${lines.join('<td>')}</table>`, lines.join('<br>')]) {
      expect(textOf(webPage(`<div>${body}</div><div>${NOISE}</div>`))).toContain(lines.join('\n'));
    }
  });

  test('a section whose id repeats its heading', () => {
    expect(
      textOf(webPage(`<main>${STORY}<section id="cookie-objects"><h2>Cookie Objects</h2>${NOISE}</section></main>`)),
    ).toContain('something else');
  });

  test('a sentence about copyright', () => {
    expect(textOf(webPage(`<main>${STORY}<p>Copyright in the map stays with the parish.</p></main>`))).toContain(
      'parish',
    );
  });

  test('a linked term, row header or heading', () => {
    const labels =
      '<h2><a href="#kinds">Kinds</a></h2><dl><dt><a href="/c">Comice</a><dd>Sweet</dl><table><tr><th><a href="/w">Weight</a><td>200 g</table>';
    expect(textOf(webPage(`<main>${STORY}${labels}</main>`))).toBe(`${TEXT}\nKinds\nComice\nSweet\nWeight\n200 g`);
  });

  test('the links of an index', () => {
    const names = Array.from({ length: 10 }, (_, i) => `Pear number ${i}`);
    const list = names.map((name) => `<li><a href="/p">${name}</a>`).join('');
    expect(textOf(webPage(`<h1>Index</h1><ul>${list}</ul>`))).toBe(['Index', ...names].join('\n'));
  });

  test("all of a CMS's fragment", () => {
    expect(textOf(`<h2>Pears</h2><!-- block --><div>${STORY}</div>The end.`)).toBe(`Pears\n${TEXT}\nThe end.`);
  });

  const CAPTIONS = ['A ripe pear on the lowest branch', 'The ladder against the oldest tree'];
  test.each([
    ['captions', (text) => `<figure><img src="a.jpg"><figcaption><p>${text}</p></figcaption></figure>`],
    [
      'captions by class',
      (text) => `<div class="wp-caption"><img src="a.jpg"><p class="wp-caption-text">${text}</div>`,
    ],
    ['lines of links', (text) => `<ul><li><a href="https://pears.example/">${text}</a></ul>`],
  ])("a fragment's %s, where they are much of it", (_, markup) => {
    const items = CAPTIONS.map(markup).join('');
    const menu = '<nav><a href="/">Home</a></nav>';
    expect(textOf(`${menu}<p>This week.</p>${items}`)).toBe(['This week.', ...CAPTIONS].join('\n'));
    expect(textOf(STORY + items)).toBe(TEXT);
  });

  test('plain text, as it is', () => {
    expect(extract(' <b>a</b>\r\n© b ', 'text').text).toBe(' <b>a</b>\r\n© b ');
  });
});

describe('parsing', () => {
  test.each([
    ['<b>P</b>ear&nbsp;&amp; <i>pl</i>um<br>fig', 'Pear & plum\nfig'],
    ['<p hidden>no<p>yes', 'yes'],
    ['<ul><li hidden>no<li>yes</ul>', 'yes'],
    ['<table><tr><td hidden>no<td>yes<tr><td>too</table>', 'yes\ntoo'],
    ['<html><head><title>No</title><p>yes</html>too', 'yestoo'],
    ['<svg><title>No</title><path/><p>yes', 'yes'],
    ['<?xml version="1.0"?><script src="a"/><p>yes</p>', 'yes'],
    ['<script><!-- write("<script>a()</script>"); no() //--></script><p>yes', 'yes'],
    ['<script><!-- a() </script><p>yes', 'yes'],
    ['<script>write("<script>")</script><p>yes', 'yes'],
    ['<b><p>one</b> line</p>', 'one line'],
    ['<span><div hidden></span>no</div>yes', 'yes'],
    ['<form><div hidden></form>no</div>yes', 'yes'],
    ['<a href="/"><p>Pears</a> are ripe in the autumn</p>', 'Pears are ripe in the autumn'],
    ['<ruby>梨<rt>なし</rt></ruby>', '梨'],
  ])('%s', (html, text) => expect(textOf(html)).toBe(text));

  test('reads the metadata', () => {
    const html =
      '<html lang="de"><svg><title>No</title></svg><title> Pears &amp;\nplums</title><meta name="DESCRIPTION" content="a &lt; b">';
    expect(extract(html, 'html')).toMatchObject({ title: 'Pears & plums', description: 'a < b', lang: 'de' });
  });

  const pieces = [
    ...'p div a b li ul td tr table svg script style title nav h1 noscript template body select'
      .split(' ')
      .flatMap((name) => [`<${name}>`, `</${name}>`]),
    ...[
      '<a href=x>',
      '<p hidden>',
      '<img src="data:,xx">',
      '<br/>',
      '<script/>',
      '<?xml?>',
      '<!--',
      '-->',
      '&amp;',
      '&',
      '<',
      '>',
      '"',
      ' ',
      ORCHARD[0],
      '水',
    ],
  ];
  const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));

  test('closes every element of any tag soup', () => {
    fc.assert(
      fc.property(soup, (html) => {
        let depth = 0;
        parseHtml(html, {
          open: () => (depth += 1),
          close: () => expect((depth -= 1)).toBeGreaterThanOrEqual(0),
          release() {},
          text() {},
          ballast() {},
        });
        expect(depth).toBe(0);
      }),
    );
  });

  test('the HTML that is kept gives the same text as the whole', () => {
    fc.assert(
      fc.property(soup, (html) => void expect(textOf(extract(html, 'html').leanHtml)).toBe(textOf(html))),
      { numRuns: 2000 },
    );
  });

  test('the HTML that is kept has no scripts, styles, comments or data', () => {
    const { leanHtml } = extract(
      '<script>a()</script><style>p{}</style><!-- c --><img src="data:image/png;base64,AAAA"><p>Text',
      'html',
    );
    expect(leanHtml).toBe('<script></script><style></style><!----><img src="data:"><p>Text');
  });
});

describe('limits', () => {
  test('reads 15 MB, counted in UTF-8, and says when there was more', () => {
    const fitting = 'é'.repeat(READ_LIMIT_BYTES / 2);
    expect(extract(fitting, 'text').truncated).toBe(false);
    const cut = extract(`${fitting}x`, 'text');
    expect([cut.truncated, cut.text.length]).toEqual([true, fitting.length]);
  });

  test('a long id over many headings', () => {
    expect(textOf(`${STORY}<div id="nav-${'a1'.repeat(500_000)}">${'<h2>x</h2>'.repeat(50_000)}</div>`)).toContain(
      TEXT,
    );
  });

  test('a long class, twice, over many lines', () => {
    const span = `<span class="${'a'.repeat(5_000_000)}">${'x<br>'.repeat(140_000)}</span>`;
    expect(textOf(span + span).split('\n')).toHaveLength(280_000);
  });

  test('a million paragraphs lose no word, and boilerplate at any depth is stripped', () => {
    expect(textOf('<p>a'.repeat(1_000_000)).split(/\s/)).toHaveLength(1_000_000);
    expect(textOf(`${'<div>'.repeat(1000)}<nav>Menu</nav>${STORY}`)).toBe(TEXT);
  });

  test.each(['<div><b>', '<span></i>', '<table><tr><td>', '<svg><desc>', '<li><dd>'])('200,000 times %s', (tags) => {
    expect(textOf(`<p>${ORCHARD[0]}</p>${tags.repeat(200_000)}`)).toBe(ORCHARD[0]);
  });
});

test.each([
  ['the posts of a forum', (text) => `<div class="comment"><div><a href="/u">kim</a></div><div>${text}</div></div>`],
  ['the closed panels of an accordion', (text) => `<div role="region" hidden><p>${text}</p></div>`],
  ['the closed panels of tabs', (text) => `<div role="tabpanel" style="display:none"><p>${text}</p></div>`],
])('%s are main text', (_, part) => {
  expect(textOf(webPage(`<main><h1>Pears</h1>${ORCHARD.map(part).join('')}</main>`))).toBe(`Pears\n${TEXT}`);
});

test('a table of contents made of terms is all links', () => {
  const terms = ORCHARD.map((text) => `<dt><a href="/a">${text}</a></dt>`).join('');
  expect([extract(`<dl>${terms}</dl>`, 'html'), extract(STORY, 'html')]).toMatchObject([
    { text: TEXT, linkShare: 1 },
    { linkShare: 0 },
  ]);
});

test('attributes are found however many a tag and a page have', () => {
  const many = Array.from({ length: 5000 }, (_, i) => ` a${i}="${i}"`).join('');
  const html = `<p${many} HIDDEN>Gone</p>${'<i a b c></i>'.repeat(3000)}<p${many}>Here<b${many} hidden>Gone</b></p>`;
  expect(extract(html, 'html').text).toBe('Here');
});
