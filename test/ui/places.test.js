import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Places, searchOf } from '../../src/ui/places.js';

const ORIGIN = 'https://host.example';
const anyText = fc.string({ unit: 'binary', minLength: 1 });

const placesAt = (path, rule = {}) => new Places(new URL(ORIGIN + path), 'blog', rule);

test('a query leaves out what is empty, and keeps zero and false', () => {
  expect(searchOf({ a: '', b: null, c: undefined })).toBe('');
  expect(searchOf({ a: 0, b: false, c: 'x&y=z' })).toBe('?a=0&b=false&c=x%26y%3Dz');
});

test.each(['/', '/keys', '/c/blog', '/c/blog/', '/c/blog/clusters/1f'])(
  'from %s, addresses stay under the path that a proxy gives the service',
  (path) => {
    const places = placesAt(path);
    const addresses = [places.top(), places.top('keys'), places.to(), places.of('shop', 'pages'), places.here()];
    for (const root of [ORIGIN, `${ORIGIN}/tools/pageprint`]) {
      expect(addresses.map((address) => new URL(address, root + path).href)).toEqual(
        ['/', '/keys', '/c/blog', '/c/shop/pages', path].map((wanted) => root + wanted),
      );
    }
  },
);

test('any id arrives as it is, with the rule that is being tried', () => {
  const places = placesAt('/c/blog/findings', { threshold: 0.5 });
  const queryOf = (address) => Object.fromEntries(new URL(address, ORIGIN).searchParams);
  fc.assert(
    fc.property(anyText, anyText, (a, b) => {
      expect(queryOf(places.page(a))).toEqual({ threshold: '0.5', id: a });
      expect(queryOf(places.compare(a, b))).toEqual({ threshold: '0.5', a, b });
    }),
  );
  expect(places.cluster('a/b')).toBe('../../c/blog/clusters/a%2Fb?threshold=0.5&back=findings');
  expect(places.to('settings')).toBe('../../c/blog/settings');
});

test('the view at hand keeps its query, but not what belongs to one request', () => {
  const places = placesAt('/c/blog/clusters?search=tea&sort=size&page=2&do=adopt&done=saved&since=5');
  expect(places.here({ sort: 'traffic', page: null })).toBe('../../c/blog/clusters?search=tea&sort=traffic');
});

test('no path makes the view at hand an address of another site', () => {
  const parts = fc.constantFrom('/', '//', '\\', '..', '%2f', 'other.example', 'https:', '@', '?', '#');
  fc.assert(
    fc.property(fc.string({ unit: parts }), (path) => {
      expect(new URL(placesAt(`/${path}`).here(), `${ORIGIN}/${path}`).origin).toBe(ORIGIN);
    }),
  );
});
