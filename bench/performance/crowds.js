// Collections in which every page shares much with every other.
import { join } from 'node:path';
import { distinct, nearIdentical, templated, writePages } from './collections.js';
import { inFolder, withService } from './service.js';
import { millisecondsOf } from './timing.js';

const toClusters = (collection, count) =>
  inFolder((folder) =>
    withService(async (service) => {
      const [file, done] = [join(folder, 'pages'), {}];
      writePages(file, collection, 0, count);
      const milliseconds = await millisecondsOf(async () => {
        await service.store(file);
        done.sizes = (await service.call('GET', '/clusters')).items.map(({ size }) => size);
      });
      return { ...done, seconds: milliseconds / 1000 };
    }),
  );

export async function crowds({ size, report }) {
  const count = Math.ceil(size / 10);
  const usual = await toClusters(distinct, count);
  for (const [name, collection] of Object.entries({ 'Near-identical': nearIdentical, Templated: templated })) {
    const { seconds, sizes } = await toClusters(collection, count);
    const detail = `${seconds.toFixed(0)} and ${usual.seconds.toFixed(0)} s; clusters of [${sizes.slice(0, 5)}]`;
    report({ work: `${name} pages, beside distinct ones`, value: seconds / usual.seconds, detail });
  }
}
