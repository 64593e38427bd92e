// Prints the figures of the migration map.
// Usage: node bench/migration/run.js OLD_DOCS NEW_DOCS [OLD_DOCS NEW_DOCS]... [--meaning]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { fail } from '../accuracy/options.js';
import { withService } from '../performance/service.js';
import { SCHEMES, migrationOf, readManual } from './sets.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { meaning: { type: 'boolean' } } });
if (positionals.length === 0 || positionals.length % 2 === 1)
  fail('usage: node bench/migration/run.js OLD_DOCS NEW_DOCS [OLD_DOCS NEW_DOCS]... [--meaning]');

async function rowsOf(service, { olds, news }) {
  for (const [name, pages] of Object.entries({ old: olds, new: news })) {
    const collection = service.in(name);
    const lines = pages.map(({ url, title, text }) => JSON.stringify({ url, title, text }));
    await collection.call('PUT', '', { settings: { meaning: values.meaning === true } });
    await collection.send('POST', '/pages/batch', lines.join('\n'), 'application/x-ndjson');
    while ((await collection.call('GET', '')).rederiving !== null) await sleep(50);
  }
  const lines = await service.in('old').send('GET', '/migration?to=new&format=ndjson');
  const wanted = new Map(olds.map(({ url, to }) => [url, to]));
  return String(lines)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((row) => ({ ...row, wanted: wanted.get(row.from) }))
    .filter((row) => row.wanted !== undefined);
}

const manuals = positionals.map(readManual);
console.log(
  '| New addresses | Old pages | Right | Right among the sure | Sure among the moved |\n|---|---|---|---|---|',
);
for (const [scheme, addressOf] of Object.entries(SCHEMES)) {
  const rows = [];
  for (let i = 0; i < manuals.length; i += 2)
    rows.push(...(await withService((service) => rowsOf(service, migrationOf(manuals[i], manuals[i + 1], addressOf)))));
  const share = (among, test) => (rows.filter(among).filter(test).length / rows.filter(among).length).toFixed(3);
  const [isRight, isSure] = [({ to, wanted }) => to === wanted, ({ confidence }) => confidence === 'sure'];
  const figures = [share(Boolean, isRight), share(isSure, isRight), share(({ wanted }) => wanted !== null, isSure)];
  console.log(`| ${[scheme, rows.length, ...figures].join(' | ')} |`);
}
