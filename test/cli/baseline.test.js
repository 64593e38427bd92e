import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newClusters, readBaseline } from '../../src/cli/scan/baseline.js';
import { temporaryFolder } from '../support/service.js';

function baselineOf(content) {
  const file = join(temporaryFolder(), 'baseline');
  writeFileSync(file, content);
  return readBaseline(file);
}

const at = (path) => `https://a.example/${path}`;
const clusterOf = (paths) => ({ id: paths.join(), pages: paths.map((path) => ({ id: at(path), url: at(path) })) });

const ROWS = [
  { cluster: 'c1', id: at('a'), url: at('a'), resolved: false },
  { cluster: 'c1', id: at('b'), url: at('b'), resolved: false },
  { cluster: 'c2', id: at('c'), url: at('c'), resolved: true },
];
const csv = (separator, end) =>
  [Object.keys(ROWS[0]), ...ROWS.map(Object.values)].map((row) => row.join(separator)).join(end);
const CLUSTERS = [
  { ...clusterOf(['a', 'b']), id: 'c1' },
  { ...clusterOf(['c']), resolved: true },
];

test.each([
  ['CSV', `\ufeff${csv(',', '\r\n')}\r\n`],
  ['CSV from a German Excel', `Bekannt;;;\n\n${csv(';', '\n').replace('true', 'WAHR')}\n;;;\n`],
  ['Unicode text', Buffer.from(`\ufeff${csv('\t', '\r')}`, 'utf16le')],
  ['CSV with its columns moved', `url,cluster\n${at('a')},c1\n${at('b')},c1`],
  ['CSV with a total', `${csv(',', '\n')}\nTotal,,,`],
  ['NDJSON', ROWS.map((row) => JSON.stringify(row)).join('\r\n')],
  ["a scan's JSON", JSON.stringify({ scan: {}, clusters: CLUSTERS }, null, 2)],
  ['the same on one line', JSON.stringify({ clusters: CLUSTERS, findings: [{ cluster: 'c1' }] })],
  ['a list of clusters', JSON.stringify({ items: CLUSTERS })],
])('a baseline may be %s', async (_, content) => {
  expect([...(await baselineOf(content))]).toEqual([
    [at('a'), 'c1'],
    [at('b'), 'c1'],
  ]);
});

test.each(['{"clusters": [', '{"name": "pageprint"}', 'url\nhttps://a.example/'])('%s is none', async (content) => {
  await expect(baselineOf(content)).rejects.toThrow('is no export of clusters');
});

test('a cluster is new exactly if it joins two pages that the baseline does not join', () => {
  const page = fc.constantFrom(...'abcdef');
  const baselines = fc.dictionary(page, fc.constantFrom('c1', 'c2'));
  fc.assert(
    fc.property(baselines, fc.uniqueArray(page, { minLength: 2 }), (known, paths) => {
      const isJoined = (a, b) => known[a] !== undefined && known[a] === known[b];
      const baseline = new Map(Object.entries(known).map(([path, cluster]) => [at(path), cluster]));
      const isNew = paths.some((a) => paths.some((b) => !isJoined(a, b)));
      expect(newClusters([clusterOf(paths)], baseline)).toHaveLength(Number(isNew));
    }),
  );
});
