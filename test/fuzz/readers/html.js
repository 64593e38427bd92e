import assert from 'node:assert/strict';
import { SITE, address, prose, split } from '../support/pieces.js';

const TAGS =
  split(`div div div p p p a a span li ul h1 h2 article main section nav footer header aside table tr td th dl
  dt dd pre form button select option noscript template svg math foreignObject title textarea script style iframe br hr
  img b em my-card figcaption dialog ruby rt body html head plaintext xmp DIV constructor slot`);

const NAMES = split(`content post-body sidebar comments cookie-banner footer sr-only has-sidebar md:flex relatedPosts a
  para caption`);

const HEAD = [
  (random) => `<title>${prose(random, 8)}</title>`,
  (random) => `<meta name="description" content="${prose(random)}">`,
  (random) => `<meta name=robots content="${random.pick(['noindex', 'max-snippet: 1, nofollow'])}">`,
  (random) => `<meta http-equiv=refresh content="0; url=${address(random)}">`,
  (random) => `<meta property="og:title" content="${prose(random, 8)}">`,
  (random) => `<link rel="${random.pick(['canonical', 'stylesheet'])}" href="${address(random)}">`,
  (random) => `<link rel=alternate hreflang=de href="${address(random)}">`,
  (random) => `<script type="application/ld+json">${JSON.stringify({ articleBody: prose(random, 200) })}</script>`,
  (random) => `<base href="${address(random)}">`,
];

const ATTRIBUTES = [
  (random) => ` class="${random.some(3, () => random.pick(NAMES)).join(' ')}"`,
  (random) => ` id=${random.pick(NAMES)}`,
  (random) => random.pick([' slot=a', ' name=a']),
  (random) => ` href='${address(random)}'`,
  (random) => ` role="${random.pick(['main', 'navigation', 'dialog', 'tabpanel'])}"`,
  (random) => random.pick([' hidden', ' style="display: none"', ' src="data:image/png;base64,AAAA"', ' rel=nofollow']),
];

const MARKS = split(`<!-- --> --!> <![CDATA[ ]]> <!DOCTYPE <? </ /> &amp; &#x110000; &#0; &notit; &# & <a =" data:, ©
  copyright display: -[ 1,000 .000`);

function nodeOf(random, depth) {
  if (depth === 0 || random.oneIn(4)) return random.oneIn(12) ? random.pick(MARKS) : prose(random, 60);
  if (random.oneIn(30)) {
    const [shadow, light] = [nodeOf(random, depth - 1), nodeOf(random, depth - 1)];
    return `<my-card><template shadowrootmode=open>${shadow}<slot></slot></template>${light}</my-card>`;
  }
  const tag = random.pick(TAGS.slice(0, random.pick([16, TAGS.length])));
  const attributes = random.some(3, () => random.pick(ATTRIBUTES)(random)).join('');
  const children = random.some(6, () => nodeOf(random, depth - 1)).join('');
  return `<${tag}${attributes}${random.oneIn(30) ? '/' : ''}>${children}${random.oneIn(8) ? '' : `</${tag}>`}`;
}

function generate(random) {
  const body = random.some(random.pick([4, 40]), () => nodeOf(random, 3)).join('\n');
  if (random.oneIn(5)) return body;
  const head = random.some(6, () => random.pick(HEAD)(random)).join('');
  const start = random.pick(['<!doctype html>', '<!doctype html>', '<?xml version="1.0"?>']);
  return `${start}<html lang="${random.pick(split('en de ja tr x'))}"><head>${head}</head><body>${body}</body></html>`;
}

export async function fuzzer(load) {
  const { analyze } = await load('core/match/analyze.js');
  const { linksOf } = await load('core/extract/links/links.js');
  const { parseFlatTree } = await load('core/extract/html/shadow.js');

  function analysed(content, random) {
    const selectors = () =>
      random.oneIn(6) ? [random.pick(['main p', '.content', 'h2 ~ p', 'li:nth-child(2n)'])] : [];
    const ignorePhrases = random.oneIn(6) ? ['of the', 'harbour'] : [];
    const settings = { keywordCount: 10, includeSelectors: selectors(), excludeSelectors: selectors(), ignorePhrases };
    return analyze({ content, format: 'html', url: `${SITE}/a` }, settings);
  }

  function assertBalanced(html) {
    let depth = 0;
    parseFlatTree(html, {
      open: () => (depth += 1),
      close: () => assert.ok((depth -= 1) >= 0, 'only an open element is closed'),
      release: (at) => assert.ok(at < depth, 'only an open element is released'),
      text() {},
      ballast: (start, end) => assert.ok(start <= end && end <= html.length),
    });
    assert.equal(depth, 0, 'every element is closed');
  }

  return {
    tokens: [...TAGS.flatMap((tag) => [`<${tag}>`, `</${tag}>`]), ...MARKS, ...NAMES, ' ', '<a href=x>', '<p>word'],
    generate,
    encode: (text) => Buffer.from(text),
    read: (bytes, random) => [analysed(bytes.toString(), random), linksOf(bytes.toString(), SITE)],
    check(bytes, again) {
      const html = bytes.toString();
      assertBalanced(html);
      const { analysis, leanHtml, wordHashes, shingles, sentences } = analysed(html, again());
      assert.ok(analysis.text.length <= html.length && leanHtml.length <= html.length, 'nothing outgrows the page');
      assert.ok(analysis.linkShare >= 0 && analysis.linkShare <= 1);
      assert.ok(shingles.length <= 2 * wordHashes.length + 1 && shingles.every(Number.isSafeInteger));
      assert.equal(sentences.at(-1)?.end ?? 0, analysis.words, 'the sentences hold every word');
      assert.deepEqual(analysed(leanHtml, again()).analysis, analysis, 'the HTML that is kept gives the same analysis');
      assert.ok(linksOf(html, SITE).links.every((link) => /^https?:\/\//.test(link)));
    },
  };
}
