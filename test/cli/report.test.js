import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { pageOf, startListedSite } from '../support/site.js';
import { article, words } from '../support/texts.js';
import { attributesOf, elementsOf, textOf } from '../support/visitor.js';

const PAGES = { '/a': pageOf('a'), '/a-copy': pageOf('a'), '/b': pageOf('b') };

/** Scans a site of these pages in `cwd`, and gives the report with what the command said. */
async function reportOn(pages, { cwd = temporaryFolder(), args = [] } = {}) {
  const site = await startListedSite(pages);
  const { code, stdout, stderr } = await run(['scan', site.sitemap, '--report', 'report.html', ...args], { cwd });
  expect(code, stderr).toBe(0);
  const html = readFileSync(join(cwd, 'report.html'), 'utf8');
  return { site, stdout, html, text: textOf(html) };
}

test('the report holds the overview, the findings, and the comparisons that they link to', async () => {
  const { site, stdout, html, text } = await reportOn(PAGES);
  expect(stdout).toContain('The report is in report.html.');
  expect(text).toContain(`Duplicate content on ${new URL(site.origin).host}`);
  expect(text).toMatch(/Pages ?3 ?with 360 words.*Findings, most important first.*\/a-copy.*Comparisons ?100%/);
  expect(elementsOf(html, '<mark>').filter((mark) => mark.firstChild.data.includes(words('a', 1)[0]))).toHaveLength(2);
  const anchors = attributesOf(html, 'href').flatMap((href) => (href.startsWith('#') ? href.slice(1) : []));
  expect(anchors).toContain('comparison-1');
  expect(attributesOf(html, 'id')).toEqual(expect.arrayContaining(anchors));
});

test('it has no script and loads nothing, though the pages’ titles and texts hold markup', async () => {
  const markup = '&lt;script&gt;alert(1)&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;';
  const page = `<title>${markup}</title><main><p>${markup} ${article(1)}</p></main>`;
  const { site, html, text } = await reportOn({ '/a': page, '/a-copy': page });
  expect(text).toContain('<script>alert(1)</script>');
  for (const sought of ['<script>', '<link>', '<img>', '<iframe>', '<form>', 'src', 'style', 'onerror'])
    expect(elementsOf(html, sought), sought).toEqual([]);
  expect(attributesOf(html, 'href').filter((href) => !href.startsWith('#') && !href.startsWith(site.origin))).toEqual(
    [],
  );
  const styles = elementsOf(html, '<style>')[0].firstChild.data;
  expect(styles).not.toMatch(/@import|url\(/);
  expect(elementsOf(html, 'http-equiv')[0].attribs.content).toContain(
    `default-src 'none'; style-src 'sha256-${createHash('sha256').update(styles).digest('base64')}';`,
  );
});

test('it names no other site of the collection, though that has the same texts', async () => {
  const shared = { cwd: temporaryFolder(), args: ['--db', 'pages.db', '--collection', 'clients'] };
  const other = await reportOn({ '/earlier': pageOf('a'), '/earlier-too': pageOf('b') }, shared);
  const { html, text } = await reportOn(PAGES, shared);
  expect((await run(['clusters', ...shared.args], shared)).stdout).toContain(`${other.site.origin}/earlier`);
  expect(text).toMatch(/Pages ?3 ?with/);
  expect(html).not.toMatch(new RegExp(`${new URL(other.site.origin).host}|/earlier`));
});

test('it is by the rule of the command', async () => {
  const pages = { '/a': `<p>${article(1, 2)}</p>`, '/b': `<p>${article(1, 3)}</p>` };
  expect((await reportOn(pages)).text).not.toContain('Comparisons');
  expect((await reportOn(pages, { args: ['--threshold', '0.4'] })).text).toMatch(/duplicates if 40%.*Comparisons ?50%/);
});

test.each([
  [['--report', 'missing/report.html'], /Cannot write missing\/report\.html: .*(no such|not exist)/i],
  [['--report', 'folder.html'], 'Cannot write folder.html: it is a folder'],
  [['--report', 'report.pdf'], '--report: name an .html file.'],
  [['--report', 'a.html', '--format', 'csv', '-o', './a.html'], '--report: must name another file than --output.'],
])('%j is refused before anything is fetched', async (args, cause) => {
  const [site, cwd] = [await startListedSite(PAGES), temporaryFolder()];
  mkdirSync(join(cwd, 'folder.html'));
  const { code, stderr } = await run(['scan', site.sitemap, ...args], { cwd });
  expect(stderr).toMatch(cause);
  expect([code, site.requests, readdirSync(cwd)]).toEqual([2, [], ['folder.html']]);
});
