import { addressReader } from '../support/addresses.js';
import { LINE_ENDS, address, perhapsPacked, prose, saved, split } from '../support/pieces.js';

const DATES = ['2026-01-31', '2026-02-30', '2026', '2026-01-31T10:00:00.5+01:00', 'Sat, 31 Jan 2026 10:00 EST', '0'];

const PROLOGUES = [
  '',
  '<?xml version="1.0" encoding="UTF-8"?>',
  '<?xml version="1.0" encoding="windows-1251"?><!-- made by a plugin -->',
  '<!DOCTYPE urlset [<!ENTITY site "https://example.com">]>',
  '<br /><b>Warning</b>: something failed<br />',
];

function locationOf(random) {
  const url = address(random);
  return random.pick([url, url.replaceAll('&', '&amp;'), `<![CDATA[${url}]]>`, `\n  ${url}\n`, '&site;/a']);
}

const extensionOf = (random) =>
  random.pick([
    '',
    '<priority>0.5</priority>',
    `<image:image><image:loc>${address(random)}</image:loc></image:image>`,
    `<image><url>${address(random)}</url></image>`,
    `<xhtml:link rel="alternate" href="${address(random)}"/>`,
    `<title>${prose(random, 6)}</title>`,
  ]);

const DIALECTS = [
  ['urlset', (loc, date) => ['url', `<loc>${loc}</loc><lastmod>${date}</lastmod>`]],
  ['sm:urlset', (loc) => ['sm:url', `<sm:loc>${loc}</sm:loc>`]],
  ['sitemapindex', (loc) => ['sitemap', `<loc>${loc}</loc>`]],
  [
    'rss',
    (loc, date) => ['item', `<link>${loc}</link><guid isPermaLink="true">${loc}</guid><pubDate>${date}</pubDate>`],
  ],
  ['feed', (loc, date) => ['entry', `<link rel='alternate' href="${loc}"/><updated>${date}</updated>`]],
];

function generate(random) {
  const [root, entryOf] = random.pick(DIALECTS);
  const entries = random.some(random.pick([5, 5, 300]), () => {
    const [name, content] = entryOf(locationOf(random), random.pick(DATES));
    return `<${name}>${content}${extensionOf(random)}</${name}>`;
  });
  const base = random.oneIn(4) ? ` xml:base="${address(random)}"` : '';
  return [random.pick(PROLOGUES), `<${root} xmlns="x"${base}>`, ...entries, `</${root}>`].join(random.pick(LINE_ENDS));
}

export const fuzzer = async (load) => ({
  tokens: [
    ...split(`<url> </url> <loc> </loc> <urlset> </urlset> <item> <link <channel> <html> <x:y> <!-- --> <![CDATA[ ]]>
      <!DOCTYPE <? ?> /> &amp; &#x0; &a &lt ="" =' xml:base= href= https:// ../ a. a: %41 @`),
    ' ',
  ],
  generate,
  encode: (text, random) => perhapsPacked(saved(text, random), random),
  ...(await addressReader(load)),
});
