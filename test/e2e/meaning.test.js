// With the default model, which the first run fetches.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { serve } from '../support/program.js';
import { DEFAULT, temporaryFolder } from '../support/service.js';
import { ORCHARD } from '../support/texts.js';

const DRAFTS = {
  reworded: `Pear trees were put in on the slope long before any of today's villagers were alive, and the majority are still productive.
Each fall, pupils get a day off lessons to lend a hand with the harvest, and a meal in the barn rounds it off.
Fruit that nobody eats or keeps is turned into juice, which is on sale by the entrance until it runs out, normally around February.`,
  translated: `Der Obstgarten am Hügel wurde mit Birnen bepflanzt, bevor irgendein heutiger Dorfbewohner geboren war, und die meisten Bäume tragen noch.
Jeden Herbst schließt die Schule für einen Tag, damit die Kinder beim Pflücken helfen können, das mit einem Abendessen in der Scheune endet.
Was nicht gegessen oder gelagert werden kann, wird gepresst, und der Saft wird am Tor verkauft, bis die letzte Flasche weg ist, meist im Februar.`,
  onTheSubject: `Pear trees need a sunny place and a second variety nearby if they are to set any fruit.
The village orchard is pruned in January by volunteers, who bring their own ladders and saws.
Pears should be picked while they are hard, and ripened indoors for a week or two.`,
};

test(
  'a service traces a rewrite and a translation, but not a text on the same subject',
  { timeout: 900_000 },
  async () => {
    const { call, store, child, ended } = await serve([], { cwd: temporaryFolder() });
    await store([{ id: 'orchard', text: ORCHARD.join('\n') }]);
    await call('PUT', DEFAULT, { settings: { meaning: true } });
    for (let waiting; (waiting = (await call('GET', DEFAULT)).rederiving) !== null; await sleep(200))
      expect(waiting.detail ?? '').not.toContain('could not');
    const found = {};
    for (const [name, text] of Object.entries(DRAFTS))
      found[name] = (await call('POST', `${DEFAULT}/check`, { text })).rewrites;
    expect(found).toMatchObject({
      reworded: [{ id: 'orchard', coverage: 1, translated: false }],
      translated: [
        { id: 'orchard', coverage: 1, translated: true, passages: ORCHARD.map((matchExcerpt) => ({ matchExcerpt })) },
      ],
      onTheSubject: [],
    });

    // In the middle of the model's work.
    await store([{ id: 'long', text: Array.from({ length: 1500 }, (_, i) => `${i}: ${ORCHARD[i % 3]}`).join('\n') }]);
    await call('PUT', DEFAULT, { settings: { meaning: true } });
    child.kill();
    expect((await ended).code).toBe(0);
  },
);
