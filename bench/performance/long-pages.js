// What very long pages cost the requests that are about short ones.
import { join } from 'node:path';
import { draft, hugePage, mixed, writePages } from './collections.js';
import { ms } from './scale.js';
import { inFolder, withService } from './service.js';
import { prose, randomFrom } from './texts.js';
import { inTurn, median, millisecondsOf, percentile } from './timing.js';

const PAGES = 5000;
const LONG_WORDS = 1_000_000;
const QUOTED_WORDS = 300;
const CHECKS = 200;
const WRITES = 200;
const HUGE_BYTES = 15e6;
const HUGE_PAGES = 3;

function quoteOf(text, share) {
  const words = text.split(' ');
  const start = Math.floor(share * Math.max(0, words.length - QUOTED_WORDS));
  return JSON.stringify({ text: words.slice(start, start + QUOTED_WORDS).join(' ') });
}

async function quoting(service, report) {
  const checks = (bodies) => inTurn(bodies.length, (i) => service.send('POST', '/check', bodies[i]));
  const usualOnes = Array.from({ length: 4 * CHECKS }, (_, i) => quoteOf(mixed(i).text, 0));
  const usual = median((await checks(usualOnes)).slice(-CHECKS));
  const text = prose(randomFrom(6e8), LONG_WORDS).join('\n');
  await service.call('POST', '/pages', { id: 'long', text });
  const times = await checks(Array.from({ length: CHECKS }, (_, i) => quoteOf(text, i / CHECKS)));
  await service.send('DELETE', '/pages/long');
  const work = 'A check that quotes a page of a million words, beside one that quotes a usual page';
  report({ work, value: median(times) / usual, detail: `${ms(median(times))} and ${ms(usual)}` });
  report({ work: 'The first such check', value: times[0] / usual, detail: ms(times[0]) });
}

async function writing(service, report) {
  let written = 0;
  const write = () => millisecondsOf(() => service.call('POST', '/pages', draft((written += 1), PAGES)));
  const idle = (await inTurn(2 * WRITES, write)).slice(WRITES);
  const huge = hugePage(HUGE_BYTES);
  const bodies = Array.from({ length: HUGE_PAGES }, (_, i) => Buffer.from(JSON.stringify({ ...huge, id: `${i}` })));
  const [times, storing] = [[], { isOver: false }];
  // Each in a collection of its own, so that they are not compared.
  await inTurn(HUGE_PAGES, (i) => service.in(`huge-${i}`).call('PUT', '', { settings: {} }));
  const stored = inTurn(HUGE_PAGES, (i) => service.in(`huge-${i}`).send('POST', '/pages', bodies[i]));
  stored.finally(() => (storing.isOver = true)).catch(() => {});
  while (!storing.isOver) times.push(await write());
  await stored;
  for (const [name, share] of Object.entries({ 'A write': 0.5, 'The slowest write': 1 })) {
    const [busy, usual] = [percentile(times, share), median(idle)];
    const work = `${name} while another collection stores 15 MB pages, beside an idle write`;
    report({ work, value: busy / usual, detail: `${ms(busy)} and ${ms(usual)}` });
  }
}

export const longPages = ({ report }) =>
  inFolder((folder) =>
    withService(async (service) => {
      writePages(join(folder, 'pages'), mixed, 0, PAGES);
      await service.store(join(folder, 'pages'));
      await quoting(service, report);
      await writing(service, report);
    }),
  );
