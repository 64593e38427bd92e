import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BLOCK_BYTES } from '../../../src/formats/unpacker.js';
import { SITE, chunksOf, entries, itemsOf, numbered, read, urlset } from './reading.js';

const A = `${SITE}/a`;
const B = `${SITE}/b`;
const BOTH = entries('/a', '/b');
const CLEAN = urlset(BOTH);

describe('a sitemap gives its pages and no fault', () => {
  test.each([
    ['a byte order mark and blank lines', `\ufeff\n\n  ${CLEAN}`],
    ['more blank lines than a block holds', '\r\n'.repeat(40_000) + CLEAN],
    ['a warning in HTML', `<br />\n<b>Warning</b>: x < 1 in <b>/srv/a.php</b> on line <b>3</b><br />\n${CLEAN}`],
    ['a warning in plain text', `Notice: see https://php.example/a in /srv/a.php\n${CLEAN}`],
    ['rubbish after the end', `${CLEAN}<!-- cached --><html><a href="/c">c</a><link href="/d"> 0.2 s <!-- cut`],
    ['a style sheet', CLEAN.replace('?>', '?><?xml-stylesheet type="text/xsl" href="/s.xsl"?>')],
    ['a declaration without its end', CLEAN.replace('?>', '>')],
    ['a long comment first', `<!-- ${'<html> '.repeat(20_000)}-->${CLEAN}`],
    ['a document type', `<!DOCTYPE urlset [<!ENTITY e "${entries('/c')}">]>${CLEAN}`],
    ['prefixes', CLEAN.replace(/<(\/?)(?=url|loc)/g, '<$1sm:')],
    ['capitals', CLEAN.replace(/<\/?(?:urlset|url|loc)/g, (tag) => tag.toUpperCase())],
    ['no declaration or namespace', `<urlset>${BOTH}</urlset>`],
    ['no root', BOTH],
    ['another root', `<pages>${BOTH}</pages>`],
    ['CDATA', urlset(`<url><loc>\n <![CDATA[${A}]]>\n</loc></url><url><loc><![CDATA[${SITE}]]>/b</loc></url>`)],
    ['a commented entry', urlset(`<!-- ${entries('/c')} -->${BOTH}`)],
    ['no url elements', urlset(`<loc>${A}</loc><loc>${B}</loc>`)],
    ['no loc elements', urlset(`<url>${A}</url><url>${B}</url>`)],
    ['no end tags', urlset(`<url><priority>1<loc>${A}<lastmod>2026-01-01<url><loc>${B}`)],
    ['an end tag without its bracket', CLEAN.replace('</loc>', '</loc')],
    ['two documents', urlset(entries('/a')) + urlset(entries('/b'))],
    ['entries after the end', urlset(entries('/a')) + entries('/b')],
    ['relative addresses', urlset('<url><loc>../a</loc></url><url><loc>//example.com/b#top</loc></url>')],
    ...[
      '<image:image><image:loc>https://example.com/i.jpg</image:loc></image:image>',
      '<image:loc>https://example.com/i.jpg</image:loc>',
      '<image xmlns="urn:image"><loc>https://example.com/i.jpg</loc></image>',
      '<image><url>https://example.com/i.jpg</url></image>',
      '<video:video><loc>https://example.com/v.mp4</loc></video:video>',
      '<xhtml:link rel="alternate" hreflang="de" href="https://example.com/de">',
    ].map((extension) => [extension, CLEAN.replaceAll('<url>', `<url>${extension}`)]),
  ])('with %s', async (_, file) => {
    expect(await read(file)).toEqual({ pages: ['/a', '/b'], faults: [] });
  });
});

test.each([
  ['/a?x=1&amp;y=2', '/a?x=1&y=2'],
  ['/a?x=1&copy=2&reg', '/a?x=1&copy=2&reg'],
  ['/caf&#233;/&#xE9;/&eacute;', '/caf%C3%A9/%C3%A9/%C3%A9'],
  ['/<![CDATA[a?x&amp;y]]>', '/a?x&amp;y'],
  ['/a b?price&lt;9', '/a%20b?price%3C9'],
])('the address %s is %s', async (written, path) => {
  expect(await read(urlset(entries(written)))).toEqual({ pages: [path], faults: [] });
});

test('an index gives sitemaps', async () => {
  const index = `<sitemapindex><sitemap><loc>one.xml.gz</loc><lastmod>2026</lastmod></sitemap><loc>${B}</loc></sitemapindex>`;
  expect(await itemsOf(chunksOf(index), { base: A })).toEqual([
    { kind: 'sitemap', url: `${SITE}/one.xml.gz` },
    { kind: 'sitemap', url: B },
  ]);
});

test.each([
  ['2026-03-31', '2026-03-31T00:00:00.000Z'],
  ['2026-03', '2026-03-01T00:00:00.000Z'],
  [' 2026-03-31T09:30&#43;02:00 ', '2026-03-31T07:30:00.000Z'],
  ['2026-03-31 09:30:15', '2026-03-31T09:30:15.000Z'],
  ['Tue, 31 Mar 2026 09:30:00 -0500', '2026-03-31T14:30:00.000Z'],
  ['2026-02-30', undefined],
  ['0000-00-00 00:00:00', undefined],
  ['03/04/2026', undefined],
])('the date %j is %s', async (written, lastmod) => {
  const file = urlset(`<url><lastmod>${written}</lastmod><loc>${A}</loc></url>`);
  expect(await itemsOf(chunksOf(file))).toEqual([{ kind: 'page', url: A, lastmod }]);
});

describe('feeds', () => {
  test('RSS 2.0 gives the link of each item, or else its permanent link', async () => {
    const feed = `<rss><channel><link>${SITE}/home</link><image><url>${SITE}/i.png</url></image>
      <item><guid>${SITE}/?p=1</guid><atom:link href="${SITE}/x"/><link>${A}</link><enclosure url="${SITE}/a.mp3"/>
        <description><link>${SITE}/x</link><br></description><pubDate>1 Apr 2026 10:00 GMT</pubDate></item>
      <item><guid>${B}</guid></item>
      <item><guid isPermaLink="false">${SITE}/?p=3</guid></item></channel></rss>`;
    expect(await itemsOf(chunksOf(feed))).toEqual([
      { kind: 'page', url: A, lastmod: '2026-04-01T10:00:00.000Z' },
      { kind: 'page', url: B },
      { kind: 'fault', detail: 'line 5: the entry has no address' },
    ]);
  });

  test('RSS 1.0 gives its items', async () => {
    const feed = `<rdf:RDF><channel><link>${SITE}/</link><items><rdf:li resource="${A}"/></items></channel>
      <item rdf:about="${SITE}/x"><link>${A}</link></item><item rdf:about="${B}"><title>B</title></item></rdf:RDF>`;
    expect(await read(feed)).toEqual({ pages: ['/a', '/b'], faults: [] });
  });

  test('Atom gives alternate links, resolved against xml:base', async () => {
    const feed = `<feed xml:base="${SITE}/blog/"><link href="/home"/>
      <entry><source><link href="/x"/></source><link rel="edit" href="/x"/><link title="a > b" href='a?x&amp;y'/>
        <published>2020-01-01</published><updated>2026-01-01T00:00:00Z</updated></entry>
      <entry xml:base="2026/"><link type="application/pdf" href="b.pdf"/><link rel="alternate" href="b"/></entry></feed>`;
    expect(await itemsOf(chunksOf(feed))).toEqual([
      { kind: 'page', url: `${SITE}/blog/a?x&y`, lastmod: '2026-01-01T00:00:00.000Z' },
      { kind: 'page', url: `${SITE}/blog/2026/b` },
    ]);
  });
});

describe('faults', () => {
  test.each(['<urlset/>', urlset(''), '<rss><channel/></rss>'])('an empty document has none: %j', async (file) => {
    expect(await itemsOf(chunksOf(file))).toEqual([]);
  });

  test.each([
    ['', 'the entry has no address'],
    ['ftp://example.com/a', '"ftp://example.com/a" is not an http or https URL'],
    ['www.example.com/a', '"www.example.com/a" has no scheme; put https:// before it'],
    ['/c', '"/c" is relative; write it in full, or give --base-url'],
    ['https://exa mple.com/', '"https://exa mple.com/" is not a valid URL'],
    [`${SITE}/${'é'.repeat(400)}`, `"${SITE}/${'é'.repeat(60)}…" is longer than 2,048 characters`],
  ])('a bad address is named with its line (%#)', async (address, fault) => {
    const file = urlset(`${entries('/a')}\r\n<url><loc>${address}</loc></url>\r${entries('/b')}`);
    expect(await read(file, {})).toEqual({ pages: ['/a', '/b'], faults: [`line 4: ${fault}`] });
  });

  test("a file's own entities are not expanded", async () => {
    const file = `<!DOCTYPE urlset [<!ENTITY e "x">]>${urlset(entries('/&e;', '/a?b&amp;c'))}`;
    expect(await read(file)).toEqual({ pages: ['/a?b&c'], faults: [expect.stringContaining('not expanded')] });
  });

  test('an address with a warning in it is named, not shortened', async () => {
    expect(await read(urlset(entries('/<br /><b>Notice</b>: no slug<br />c', '/a')))).toEqual({
      pages: ['/a'],
      faults: [`line 3: "${SITE}/" is broken by markup, such as a script's warning`],
    });
  });

  test('so is an address with a bare "<"', async () => {
    expect(await read(urlset(entries('/c?price<9', '/a')))).toEqual({
      pages: ['/a'],
      faults: [expect.stringMatching(/^line 3: .* is broken by markup/)],
    });
  });

  test('entries that a missing quote hides are named', async () => {
    const file = urlset(`<url><loc>${A}</loc><x:y z="1/></url>${entries('/c')}<url><x:y z="/></url>${entries('/b')}`);
    expect(await read(file)).toEqual({ pages: ['/a', '/b'], faults: [expect.stringContaining('is not closed')] });
  });

  test('a first tag without its end', () =>
    expect(read(CLEAN.replace('0.9"', '0.9'))).rejects.toThrow('a tag that never ends'));

  test.each([
    ['nested over 256 deep', '<x>'.repeat(100_000)],
    ['a comment is too long', `<!--${' '.repeat(5_000_000)}-->`],
  ])('reading stops at "%s"', async (cause, markup) => {
    expect(await read(urlset(entries('/a') + markup + entries('/b')))).toEqual({
      pages: ['/a'],
      faults: [expect.stringMatching(`^line 3: .*${cause}; the rest was not read$`)],
    });
  });

  test('the first five are named, and the rest counted', async () => {
    const { faults } = await read(urlset('<url><loc/></url>\n'.repeat(2000)));
    expect(faults.slice(4)).toEqual(['line 7: the entry has no address', '1,995 more entries have faults']);
  });

  test('a file cut anywhere gives its whole addresses, and says that it is cut', async () => {
    for (let length = CLEAN.indexOf('<url>'); length < CLEAN.length; length += 1) {
      const part = CLEAN.slice(0, length);
      expect(await read(part)).toEqual({
        pages: ['/a', '/b'].filter((path) => part.includes(`${path}</loc>`)),
        faults: [expect.stringMatching(/^is cut short: it ends on line \d, before <\/urlset>$/)],
      });
    }
  });

  test('a file with over 50,000 URLs is read whole', async () => {
    const paths = numbered(50_001);
    expect(await read(urlset(paths.map((path) => entries(path)).join('')))).toEqual({
      pages: paths,
      faults: ['has 50,001 URLs; all were read, but search engines stop at 50,000'],
    });
  });
});

test('it makes no difference where a block ends', async () => {
  const content = `\r\n<!-- <loc> --><url><loc><![CDATA[${SITE}/ç]]>?a&amp;b</loc></url>\r\n<url a="b"><loc/></url>`;
  for (let before = 0; before <= content.length; before += 1) {
    const file = `<urlset>${' '.repeat(2 * BLOCK_BYTES - 8 - before)}${content}</urlset>`;
    expect(await read(file)).toEqual({ pages: ['/%C3%A7?a&b'], faults: ['line 3: the entry has no address'] });
  }
});

test('any jumble of markup gives only valid items', async () => {
  const pieces = `<url> </url> <loc> </loc> <item> <link <feed> <rss> <!-- --> <![CDATA[ ]]> < > " & ${A} href=/b /> <x:y>`;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces.split(' ')), { size: 'medium' }), async (parts) => {
      const { pages, faults } = await read(`<urlset>${parts.join('')}`);
      for (const page of pages) expect(page).toMatch(/^\/[^\s<>]*$/);
      expect(faults.length).toBeLessThanOrEqual(7);
    }),
  );
});
