import { expect, test } from 'vitest';
import { extract } from '../../../src/core/extract/extract.js';
import { ORCHARD, paragraphs, webPage } from '../../support/texts.js';

const host = (shadow, light = '') =>
  `<hill-box><template shadowrootmode="open">${shadow}</template>${light}</hill-box>`;
const linesOf = (html, selection) => extract(html, 'html', selection).text.split('\n');

test.each([
  ['a shadow root is read, without its styles', host('<style>p{}</style><p>a'), 'a'],
  ['so is a closed one', '<div><template SHADOWROOTMODE=closed>a</template></div>', 'a'],
  ['a plain template is not', '<div><template shadowrootmode="">no</template>a</div>', 'a'],
  ['nor one in an element that cannot be a host', '<ul><template shadowrootmode=open>no</template><li>a</ul>', 'a'],
  ['children stand at their slots', host('<p><slot name=x></slot><p>b<p><slot></slot>', 'c<b slot=x>a</b>'), 'a b c'],
  ['a slot shows its own text only if it gets none', host('<p><slot>no</slot><p><slot name=x>b</slot>', 'a'), 'a b'],
  ['only the first slot of a name is filled', host('<p><slot></slot><p><slot></slot>', 'a'), 'a'],
  ['a child without a slot is not shown', `${host('<p>a', '<p>no</p>')}<p>b`, 'a b'],
  ['a slot is passed on to an inner host', host(host('<p>a<p><slot></slot>', '<slot></slot>'), 'b'), 'a b'],
  ['the body may be a host', '<body><template shadowrootmode=open><p>a</p><slot></slot></template><p>b', 'a b'],
])('%s', (_, html, lines) => expect(linesOf(html).join(' ')).toBe(lines));

test('selectors, and the HTML that is kept, see the page as it is shown', () => {
  const html = webPage(host('<article><slot></slot></article><p>Rate this</p>', paragraphs(ORCHARD)));
  const selection = { include: ['hill-box > article > p'], exclude: [] };
  expect(linesOf(html, selection)).toEqual(ORCHARD);
  expect(linesOf(extract(html, 'html').leanHtml, selection)).toEqual(ORCHARD);
});

test('hosts may be nested deeper than the stack', () => {
  expect(linesOf(`${'<div><template shadowrootmode=open>'.repeat(20_000)}${ORCHARD[0]}`)).toEqual([ORCHARD[0]]);
});
