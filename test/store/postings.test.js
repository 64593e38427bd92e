import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BlockReader, BlockWriter } from '../../src/store/sqlite/postings/block.js';
import { FilterKey, newFilter, packFilter, unpackFilter } from '../../src/store/sqlite/postings/filter.js';
import { valueOf } from '../support/database.js';
import { hashOf, newPage, open, times } from './support.js';

const key48 = fc.bigInt(0n, 2n ** 48n - 1n).map(Number);

describe('the parts of the posting index', () => {
  test('a block gives back its postings', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(key48, fc.nat(2 ** 31)), { size: 'large' }), (postings) => {
        const sorted = postings.toSorted((a, b) => a[0] - b[0]);
        const writer = new BlockWriter();
        for (const [key, page] of sorted) writer.add(key, page);
        const read = [];
        for (const block = new BlockReader(writer.take()); block.key < Infinity; block.advance())
          read.push([block.key, block.page]);
        expect(read).toEqual(sorted);
      }),
    );
  });

  test('a filter passes every key that it holds, and under one in a hundred others', () => {
    const [filter, probe] = [newFilter(20_000), new FilterKey()];
    const [held, others] = [0, 1e6].map((from) => times(20_000, (i) => Math.floor(hashOf(from + i) / 64) * 64));
    for (const key of held) probe.aimAt(key).addTo(filter);
    const stored = unpackFilter(Buffer.from(packFilter(filter)));
    const passing = (keys) => keys.filter((key) => probe.aimAt(key).passes(stored)).length;
    expect(passing(held)).toBe(held.length);
    expect(passing(others) / others.length).toBeLessThan(0.01);
  });
});

test('the index does not grow while pages are only replaced', async () => {
  const { store, create, file } = await open();
  const collection = await create('one');
  const rows = [];
  await store.write(async (writer) => {
    for (let i = 0; i < 2000; i += 1) {
      rows.push(
        (
          await writer.insertPage(
            collection,
            newPage(
              `${i}`,
              times(10, (j) => 10 * i + j),
            ),
          )
        ).row,
      );
      if (rows.length > 100) await writer.deletePage(collection, rows.shift());
    }
  });
  const postingsOfLivePages = 100 * 3 * 10;
  expect(await valueOf(file, 'SELECT sum(size) FROM posting_runs')).toBeLessThan(2 * postingsOfLivePages);
  expect(await valueOf(file, 'SELECT count(*) FROM posting_log')).toBeLessThanOrEqual(65);
});
