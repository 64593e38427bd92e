import { expect, test } from 'vitest';
import { open } from '../support.js';

test("a scan's result is read back whole, and goes with its scan or its collection", async () => {
  const { store, create } = await open();
  const [one, other] = [await create('one'), await create('other')];
  const packed = Buffer.from([0, 255, 92, 39]);
  const keys = [];
  await store.write(async ({ scans }) => {
    for (const collection of [one, one, other]) {
      const { key } = await scans.create({
        ...{ collection, id: `s${keys.length}`, status: 'done', runner: 'service', plan: {}, progress: {} },
        ...{ credentials: null, holder: null, heldUntil: 0, createdAt: 0, startedAt: 0, finishedAt: 0 },
      });
      await scans.putResult(key, packed);
      keys.push(key);
    }
  });
  const results = () => store.read(({ scans }) => Promise.all(keys.map((key) => scans.result(key))));
  await store.write(({ scans }) => scans.deleteSome(keys[0], 10));
  expect(await results()).toEqual([undefined, packed, packed]);
  await store.write((writer) => writer.deleteCollection(one));
  expect(await results()).toEqual([undefined, undefined, packed]);
});
