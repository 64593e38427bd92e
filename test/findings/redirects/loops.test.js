// Each format's file is obeyed as its server would, together with the site's own redirects.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redirectFile } from '../../../src/findings/redirects/file.js';

const ORIGINS = ['https://site.example', 'http://site.example', 'https://www.site.example'];
const PATHS = ['/a', '/a/', '/A', '/a?x=1', '/a/index.html', '/b', '/b/', '/b?x=1', '/c', '/c?x=1'];
const URLS = ORIGINS.flatMap((origin) => PATHS.map((path) => origin + path));

const slashless = (path) => path.replace(/\/$/, '');
const isHere = (source, url) => source.startsWith('/') || new URL(source).origin === url.origin;
const exactly = (source, url) => source === url.href;

const SERVERS = {
  nginx: { rule: /^if \(\$pageprint_url = "(.*)"\) \{ return 301 "(.*)"/gm, catches: exactly },
  apache: {
    rule: /PAGEPRINT_URL\} "(.*)"\nRewriteRule \^ "(.*)"/g,
    catches: (pattern, url) => new RegExp(pattern).test(url.href),
  },
  netlify: {
    rule: /^(\S+) (\S+) 301!$/gm,
    catches: (source, url) =>
      isHere(source, url) && slashless(new URL(source, url).pathname) === slashless(url.pathname),
    passesQuery: true,
  },
  cloudflare: { rule: /^(\S+) (\S+) 301$/gm, catches: (source, url) => source === url.pathname, passesQuery: true },
  wordpress: {
    rule: /^"(.*)","(.*)",0,301/gm,
    catches(source, url) {
      const { pathname, search } = new URL(source.toLowerCase(), url);
      return slashless(pathname) === slashless(url.pathname.toLowerCase()) && search === url.search;
    },
  },
};

/** Few addresses at a time, so that they meet. A redirect of the site's leads forward, so it has no loop of its own. */
const sites = fc.shuffledSubarray(URLS, { minLength: 3, maxLength: 9 }).chain((urls) => {
  const index = fc.nat(urls.length - 1);
  const pairs = fc.uniqueArray(fc.tuple(index, index), { selector: ([from]) => from, maxLength: 5 });
  const redirects = (some) => some.map(([from, to]) => ({ from: urls[from], to: urls[to] }));
  return fc.record({
    urls: fc.constant(urls),
    advised: pairs.map(redirects),
    existing: pairs.map((some) => redirects(some.filter(([from, to]) => from < to))),
  });
});

test.each(Object.keys(SERVERS))('%s makes no loop, and moves no page that is to stay', async (format) => {
  const { rule, catches, passesQuery } = SERVERS[format];
  let written = 0;
  await fc.assert(
    fc.asyncProperty(sites, async ({ urls, advised, existing }) => {
      const own = new Map(existing.map(({ from, to }) => [from, to]));
      const pages = urls.filter((url) => !own.has(url));
      const rules = [...(await redirectFile(format, advised, pages, existing)).matchAll(rule)];
      written += rules.length;

      function byRule(address) {
        const url = new URL(address);
        const target = rules.find(([, source]) => catches(source, url))?.[2];
        return target && new URL(target, url).href + (passesQuery && !target.includes('?') ? url.search : '');
      }

      for (const next of [(url) => byRule(url) ?? own.get(url), (url) => own.get(url) ?? byRule(url)])
        for (const start of URLS) {
          const trail = [];
          let url = start;
          for (; url !== undefined && !trail.includes(url); url = next(url)) trail.push(url);
          if (url !== undefined) throw new Error(`A loop: ${trail.join(' ')}`);
        }
      const staying = pages.filter((url) => !advised.some(({ from }) => from === url));
      expect(staying.filter(byRule)).toEqual([]);
    }),
    { numRuns: 1000 },
  );
  expect(written).toBeGreaterThan(100);
});
