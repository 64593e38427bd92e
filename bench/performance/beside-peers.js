// The rows that have a peer.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mixed, writePages } from './collections.js';
import { datasketch, readability } from './peers.js';
import { inFolder, withService } from './service.js';
import { median, millisecondsOf } from './timing.js';

const ROUNDS = 3;

/** Takes turns, so that both sides meet the same machine. Gives the round with the median ratio. */
async function medianRound(round) {
  const rounds = [];
  for (let i = 0; i < ROUNDS; i += 1) rounds.push(await round());
  const middle = median(rounds.map(({ value }) => value));
  return rounds.find(({ value }) => value === middle);
}

const toClusters = (file) =>
  withService(async (service) => {
    const [cpuBefore, done] = [service.cpuSeconds(), {}];
    const milliseconds = await millisecondsOf(async () => {
      await service.store(file);
      done.clusters = (await service.call('GET', '/clusters')).total;
    });
    return { ...done, seconds: milliseconds / 1000, cpuSeconds: service.cpuSeconds() - cpuBefore };
  });

export const html = ({ pages, python, report }) =>
  inFolder(async (folder) => {
    const [file, texts] = ['pages', 'texts'].map((name) => join(folder, name));
    writeFileSync(file, pages.map((page) => `${JSON.stringify(page)}\n`).join(''));
    const round = await medianRound(async () => {
      const ours = (await toClusters(file)).cpuSeconds;
      const theirs = readability(file, texts).cpuSeconds + datasketch(python, texts).cpuSeconds;
      const [ourRate, theirRate] = [ours, theirs].map((seconds) => (pages.length / seconds).toFixed(0));
      return { value: theirs / ours, detail: `${ourRate} and ${theirRate} pages a CPU second` };
    });
    report({ work: 'HTML to clusters, beside Readability and datasketch', atLeast: 6, ...round });
  });

export async function analysis({ pages, report }) {
  const { analysisBesideParser } = await import('./analysis.js');
  const { ratio, oursMs, peerMs } = await analysisBesideParser(pages);
  const detail = `${oursMs.toFixed(2)} and ${peerMs.toFixed(2)} ms a page`;
  report({ work: 'Analysis, beside htmlparser2', atMost: 2.5, value: ratio, detail });
}

export const text = ({ size, python, report }) =>
  inFolder(async (folder) => {
    const [file, count] = [join(folder, 'pages'), Math.ceil(size / 25)];
    writePages(file, mixed, 0, count);
    const round = await medianRound(async () => {
      const [ours, theirs] = [await toClusters(file), datasketch(python, file)];
      const [ourRate, theirRate] = [ours, theirs].map(({ seconds }) => (count / seconds).toFixed(0));
      const detail = `${ourRate} and ${theirRate} pages a second; ${ours.clusters} and ${theirs.clusters} clusters`;
      return { value: theirs.seconds / ours.seconds, detail };
    });
    report({ work: 'Plain text to clusters, beside datasketch', atLeast: 1.5, ...round });
  });
