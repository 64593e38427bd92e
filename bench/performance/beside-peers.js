// The rows that have a peer.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mixed, writePages } from './collections.js';
import { datasketch, onEveryCore, readability } from './peers.js';
import { inFolder, withService } from './service.js';
import { millisecondsOf } from './timing.js';

async function toClusters(service, file) {
  const [cpuBefore, done] = [service.cpuSeconds(), {}];
  const milliseconds = await millisecondsOf(async () => {
    await service.store(file);
    done.clusters = (await service.call('GET', '/clusters')).total;
  });
  return { ...done, seconds: milliseconds / 1000, cpuSeconds: service.cpuSeconds() - cpuBefore };
}

/** With a phrase to ignore, the pages get other fingerprints, so the second pass finds no comparison in a cache. */
async function warmedUp(service, file) {
  await service.call('PUT', '', { settings: { ignorePhrases: ['the', 'a', 'de', 'in'] } });
  await toClusters(service, file);
  await service.send('DELETE', '');
  return toClusters(service, file);
}

export const html = ({ pages, python, report }) =>
  inFolder(async (folder) => {
    const [file, texts] = ['pages', 'texts'].map((name) => join(folder, name));
    writeFileSync(file, pages.map((page) => `${JSON.stringify(page)}\n`).join(''));
    const ours = {
      cold: await withService((service) => toClusters(service, file)),
      warm: await withService((service) => warmedUp(service, file)),
    };
    const [extracting, clustering] = [readability(file, texts), datasketch(python, texts).cpuSeconds];
    for (const [state, name] of Object.entries({ cold: 'just started', warm: 'warm' })) {
      const seconds = [ours[state].cpuSeconds, extracting[state] + clustering];
      const detail = `${seconds.map((one) => (pages.length / one).toFixed(0)).join(' and ')} pages a CPU second`;
      const work = `HTML to clusters, beside Readability and datasketch, ${name}`;
      report({ work, value: seconds[1] / seconds[0], detail });
    }
    const fastest = onEveryCore(python, file);
    for (const [state, name] of Object.entries({ cold: 'just started', warm: 'warm' })) {
      const seconds = [ours[state].seconds, fastest.seconds];
      const detail = `${seconds.map((one) => (pages.length / one).toFixed(0)).join(' and ')} pages a second`;
      const work = `HTML to clusters by the clock, beside ${fastest.peer} on every core, ${name}`;
      report({ work, value: seconds[1] / seconds[0], detail });
    }
  });

export async function analysis({ pages, report }) {
  const { analysisBesideParser } = await import('./analysis.js');
  const { ratio, oursMs, peerMs } = await analysisBesideParser(pages);
  const detail = `${oursMs.toFixed(2)} and ${peerMs.toFixed(2)} ms a page`;
  report({ work: 'Analysis, beside htmlparser2', value: ratio, detail });
}

export const text = ({ size, python, report }) =>
  inFolder(async (folder) => {
    const [file, count] = [join(folder, 'pages'), Math.ceil(size / 20)];
    writePages(file, mixed, 0, count);
    const [ours, theirs] = [await withService((service) => toClusters(service, file)), datasketch(python, file)];
    const [ourRate, theirRate] = [ours, theirs].map(({ seconds }) => (count / seconds).toFixed(0));
    const detail = `${ourRate} and ${theirRate} pages a second; ${ours.clusters} and ${theirs.clusters} clusters`;
    report({
      work: 'Plain text to clusters, beside datasketch',
      value: theirs.seconds / ours.seconds,
      detail,
    });
  });
