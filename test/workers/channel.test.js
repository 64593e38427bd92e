import { MessageChannel } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { Problem } from '../../src/contract/problem.js';
import { Channel } from '../../src/workers/channel.js';

function channelTo(root) {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  new Channel(port1, root);
  return new Channel(port2, {});
}

class Counter {
  #count = 0;
  parts = { add: (step) => (this.#count += step) };
}

test('data is copied, and a function or an instance can be used until its call ends', async () => {
  const { remote } = channelTo({ lend: (work, data) => work(new Counter(), data) });
  const data = { bytes: Uint8Array.of(1, 2), map: new Map([['a', [1]]]) };
  let kept;
  const work = async (counter, copy) => [await (kept = counter).parts.add(2), await counter.parts.add(3), copy];
  const [first, second, copy] = await remote.lend(work, data);
  expect([first, second, copy, copy === data]).toEqual([2, 5, data, false]);
  await expect(kept.parts.add(1)).rejects.toThrow('has ended');
});

test('a generator is read only as far as it is asked', async () => {
  let made = 0;
  const { remote } = channelTo({
    async *numbers() {
      for (;;) yield (made += 1);
    },
  });
  for await (const number of await remote.numbers()) if (number === 3) break;
  expect(made).toBe(3);
});

test('a Problem keeps its code, and an error that comes back is the original', async () => {
  const { remote } = channelTo({
    refuse: () => Promise.reject(new Problem('page_not_found', 'No such page.', { cause: () => {} })),
    run: (work) => work(),
    uncopyable: () => ({ field: () => {} }),
  });
  const refusal = await remote.refuse().catch((error) => error);
  expect([refusal instanceof Problem, refusal.code, refusal.message]).toEqual([
    true,
    'page_not_found',
    'No such page.',
  ]);
  const own = new (class extends Error {})();
  await expect(remote.run(() => Promise.reject(own))).rejects.toBe(own);
  await expect(remote.uncopyable()).rejects.toThrow('could not be cloned');
});

test('a failure ends the calls under way and the later ones', async () => {
  const channel = channelTo({ hang: () => new Promise(() => {}) });
  const [call, failure] = [channel.remote.hang(), new Error('Gone')];
  channel.fail(failure);
  await expect(call).rejects.toBe(failure);
  await expect(channel.remote.hang()).rejects.toBe(failure);
});
