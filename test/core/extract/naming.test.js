import { expect, test } from 'vitest';
import { NameReader } from '../../../src/core/extract/blocks/naming.js';

test.each([
  ['site-footer', 'boilerplate'],
  ['share siteFooter', 'boilerplate'],
  ['leftsidebar', 'suspect'],
  ['shadow', undefined],
  ['cookies', 'suspect'],
  ['cookie__banner', 'notice'],
  ['cookie jar-bar', 'suspect'],
  ['sidebar entry-content', 'content'],
  ['POSTBODY', 'content'],
  ['comment-content', 'comments'],
  ['has-sidebar tag-cookies page-with-footer', undefined],
  ['nav:hidden ad-[4px]', undefined],
])('"%s" hints at %s', (list, hint) => expect(new NameReader().read(list).hint).toBe(hint));

test('a name has the same terms however its words are joined', () => {
  const termsOf = (list) => new NameReader().read(list).terms;
  expect(termsOf('relatedPosts')).toEqual(termsOf('related-posts_2 related'));
  expect(termsOf('relatedPosts')).toHaveLength(2);
});
