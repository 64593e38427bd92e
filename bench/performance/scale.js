// One collection, from a tenth of its size to the whole.
import { join } from 'node:path';
import { draft, mixed, writePages } from './collections.js';
import { inFolder, withServiceIn } from './service.js';
import { inTurn, median, millisecondsOf, percentile } from './timing.js';

const STEPS = 10;
const CHECKS = 3000;
const WARM_UP = 1000;
const LISTINGS = 50;

export const ms = (value) => `${value.toFixed(1)} ms`;

export async function checksOf(service, stored) {
  const bodies = Array.from({ length: WARM_UP + CHECKS }, (_, i) => JSON.stringify(draft(i, stored)));
  const times = (await inTurn(bodies.length, (i) => service.send('POST', '/check', bodies[i]))).slice(WARM_UP);
  return { median: median(times), p99: percentile(times, 0.99), count: bodies.length };
}

/** Each write is a copy of a page in one of the listed clusters, so that the list does change. */
async function listingsOf(service) {
  const list = () => service.send('GET', '/clusters');
  const first = await millisecondsOf(list);
  const again = median(await inTurn(LISTINGS, list));
  const afterWrites = [];
  for (const { primary } of JSON.parse(await list()).items.slice(0, LISTINGS)) {
    const { text } = await service.call('GET', `/pages/${primary}`);
    await service.call('POST', '/pages', { id: `copy-of-${primary}`, text });
    afterWrites.push(await millisecondsOf(list));
  }
  return { first, again, afterWrite: median(afterWrites) };
}

export const scale = (options) =>
  inFolder(async (home) => {
    const check = await grow(home, options);
    const first = await withServiceIn(home, (service) => millisecondsOf(() => service.send('GET', '/clusters')));
    const work = 'The first page of clusters after a start, beside a check';
    options.report({ work, value: first / check, detail: ms(first) });
  });

/** Gives the median of a check. */
const grow = (home, { size, report, note }) =>
  inFolder((folder) =>
    withServiceIn(home, async (service) => {
      const [file, step] = [join(folder, 'pages'), Math.ceil(size / STEPS)];
      const rates = [];
      let [textBytes, small] = [0];
      for (let stored = 0; stored < size; stored += step) {
        textBytes += writePages(file, mixed, stored, stored + step);
        rates.push((1000 * step) / (await millisecondsOf(() => service.store(file))));
        note(
          `${stored + step} pages: ${rates.at(-1).toFixed(0)} a second, ${(service.peakBytes() / 1e6).toFixed(0)} MB`,
        );
        small ??= await checksOf(service, step);
      }
      const [large, listings] = [await checksOf(service, size), await listingsOf(service)];

      for (const [figure, name] of Object.entries({ median: 'median', p99: '99th percentile' })) {
        const detail = `${ms(large[figure])} and ${ms(small[figure])}`;
        report({
          work: `A check's ${name}, beside a tenth of the size`,
          value: large[figure] / small[figure],
          detail,
        });
      }
      const detail = `${rates.at(-1).toFixed(0)} and ${rates[0].toFixed(0)} pages a second`;
      report({
        work: 'Storing the last tenth, beside the first',
        value: rates.at(-1) / rates[0],
        detail,
      });
      for (const [figure, name] of Object.entries({ again: '', afterWrite: ' after a write' })) {
        const value = listings[figure] / large.median;
        report({
          work: `The first page of clusters${name}, beside a check`,
          value,
          detail: ms(listings[figure]),
        });
      }
      report({
        work: 'The same when first asked for',
        value: listings.first / large.median,
        detail: ms(listings.first),
      });
      report({ work: 'Peak resident memory, in GB', value: service.peakBytes() / 1e9, detail: '' });
      const [disk, text] = [service.diskBytes(), textBytes].map((bytes) => (bytes / 1e9).toFixed(2));
      report({
        work: 'Disk, beside the text',
        value: service.diskBytes() / textBytes,
        detail: `${disk} and ${text} GB`,
      });
      return large.median;
    }),
  );
