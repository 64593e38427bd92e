import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SITE, chunksOf, itemsOf } from './reading.js';

test('each entry gives back its own alternates, wherever they stand in it', async () => {
  const alternate = fc.record({
    lang: fc.constantFrom('de', 'en-gb', 'en_US', 'x-default'),
    url: fc.nat(9).map((n) => `${SITE}/?a=1&b=${n}`),
  });
  const entry = fc.record({
    alternates: fc.uniqueArray(alternate, { selector: ({ lang, url }) => lang + url }),
    ending: fc.constantFrom('/>', '>', '></xhtml:link>'),
    isFirst: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { minLength: 1 }), async (entries) => {
      const written = entries.map(({ alternates, ending, isFirst }, i) => {
        const links = alternates.map(
          ({ lang, url }) =>
            `<xhtml:link rel="alternate" hreflang="${lang}" href="${url.replace('&', '&amp;')}"${ending}`,
        );
        const parts = [
          `<loc>${SITE}/${i}</loc>`,
          `${links.join('')}<xhtml:link rel="alternate" media="print" href="/p"/>`,
        ];
        return `<url>${(isFirst ? parts.reverse() : parts).join('')}</url>`;
      });
      const items = await itemsOf(chunksOf(`<urlset>${written.join('')}</urlset>`, 50));
      expect(items.map(({ url, alternates = [] }) => [url, alternates])).toEqual(
        entries.map(({ alternates }, i) => [`${SITE}/${i}`, JSON.parse(JSON.stringify(alternates))]),
      );
    }),
  );
});
