import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linksOf } from '../../../src/core/extract/links/links.js';
import { normaliseUrl } from '../../../src/util/url.js';

const AT = 'https://a.example/docs/page';
const pathsOf = (html) => linksOf(html, AT).links.map((url) => url.replace('https://a.example', ''));

test.each([
  ['<a href="one#x">1</a><A HREF=" one ">2</A><area href="../two?a=1&amp;b=2">', ['/docs/one', '/two?a=1&b=2']],
  ['<a href="one"></a><base href="/v2/"><base href="/v3/">', ['/v2/one']],
  ['<frame src="/f"><iframe src="/i"></iframe><img src="/no"><script src="/no"></script>', ['/f', '/i']],
  [
    '<link rel="canonical" href="/c"><link rel="alternate" hreflang="de" href="/de"><link rel="icon" href="/no">',
    ['/c', '/de'],
  ],
  ['<a href="/no" rel="ugc NoFollow"></a><a href="javascript:go()"></a><a href="http://["></a><a name="x"></a>', []],
  ['<a href="/no"></a><meta name="robots" content="noindex, nofollow">', []],
  ['<a href="/yes"></a><meta name="robots" content="max-image-preview: none">', ['/yes']],
  ['<noscript><iframe src="/count" /></noscript><a href="/after"></a>', ['/count', '/after']],
  ['<!-- <a href="/no"> --><script>"<a href=/no>"</script><noscript><a href="/yes"></a></noscript>', ['/yes']],
])('%s', (html, paths) => expect(pathsOf(html)).toEqual(paths));

test.each([
  ['<meta http-equiv="Refresh" content="0; URL=\'/new\'">', 'https://a.example/new'],
  ['<meta http-equiv=refresh content="0;new">', 'https://a.example/docs/new'],
  ['<meta http-equiv="refresh" content="30; url=/later">', 'https://a.example/later'],
  ['<meta http-equiv="refresh" content="0">', undefined],
  ['<meta http-equiv="refresh" content="0; url=page">', undefined],
  ['<noscript><meta http-equiv="refresh" content="0; url=/no-script"></noscript>', undefined],
])('%s', (html, target) => expect(linksOf(html, AT).refresh?.to).toBe(target));

test('whatever a page links to, each link is a normalised web address, once', () => {
  const reference = fc.oneof(
    fc.string(),
    fc.webUrl({ withFragments: true }),
    fc.webPath(),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(reference), reference, (references, base) => {
      const { links } = linksOf(`<base href="${base}">${references.map((href) => `<a href="${href}">`).join('')}`, AT);
      expect(links).toEqual([...new Set(links.map(normaliseUrl))]);
    }),
  );
});
