import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { METHODS } from '../../src/core/match/methods.js';
import { DEFAULT, startService } from '../support/service.js';
import { pageOf, redirect, startListedSite } from '../support/site.js';
import { article } from '../support/texts.js';

/** The steps that read a whole table, or all of a collection's pages. */
function scansOf(db, statement) {
  const steps = db
    .prepare(`EXPLAIN QUERY PLAN ${statement}`)
    .all()
    .map(({ detail }) => detail);
  const isScan = (step) =>
    /^SCAN (pages|contents|shingles|signatures|pairs|sentences|repeats|ruled_sentences|posting_blocks|changes|scan_urls|scan_sitemaps|fetches)\b/.test(
      step,
    ) || /AUTOMATIC/.test(step);
  // The partial indexes hold only the sampled or stale pages.
  const isWholeCollection = (step) =>
    /^SEARCH (pages|shingles|signatures|pairs|sentences|repeats|ruled_sentences|scan_urls|fetches) .*\((collection|scan)=\?\)$/.test(
      step,
    ) && !/pages_sampled|pages_stale/.test(step);
  return steps.filter((step) => isScan(step) || isWholeCollection(step));
}

test('no check, write or cluster query scans the pages', async () => {
  let statements = [];
  const { store, call, file } = await startService({ trace: (statement) => statements.push(statement) });
  const page = (i) => ({ id: `p${i}`, url: `https://a.example/${i}`, text: `${article(1, 2, 3, 4, i % 2)} ${i}` });
  await store(Array.from({ length: 70 }, (_, i) => page(i)));

  statements = [];
  for (const method of METHODS) {
    await call('POST', `${DEFAULT}/check?method=${method}`, page(100));
    await call('GET', `${DEFAULT}/pages/p1/matches?method=${method}`);
    await call('GET', `${DEFAULT}/clusters?method=${method}&format=csv`);
    const { items } = await call('GET', `${DEFAULT}/clusters?method=${method}`);
    await call('GET', `${DEFAULT}/clusters/${items[0].id}?method=${method}`);
  }
  await call('POST', `${DEFAULT}/pages`, { ...page(69), text: article(1, 2, 3) });
  await call('DELETE', `${DEFAULT}/pages/p68`);
  await store(Array.from({ length: 5 }, (_, i) => ({ id: `q${i}`, text: article('terms', `own${i}`) })));
  await call('DELETE', `${DEFAULT}/pages/q0`);

  const db = new Database(file, { readonly: true });
  onTestFinished(() => db.close());
  const queries = [...new Set(statements)].filter((statement) => /^\s*(select|insert|update|delete)/i.test(statement));
  for (const table of ['pages', 'contents', 'shingles', 'signatures', 'pairs', 'sentences', 'repeats'])
    expect(queries.join()).toContain(`"${table}"`);
  expect(queries.flatMap((query) => scansOf(db, query).map((step) => `${step} in ${query}`))).toEqual([]);

  // The reading of plans does catch both kinds of scan.
  expect(scansOf(db, "SELECT * FROM pages WHERE title = 'a'")).toHaveLength(1);
  expect(scansOf(db, "SELECT * FROM pages WHERE collection = 1 AND title = 'a'")).toHaveLength(1);
});

test('no step of a scan reads all its URLs or pages', async () => {
  const statements = [];
  const { scan, clusters, file } = await startService({ trace: (statement) => statements.push(statement) });
  statements.length = 0;
  const site = await startListedSite(
    { '/a': pageOf('a', { links: ['/b'] }), '/old': redirect('/a') },
    { '/b': pageOf('a') },
  );
  await scan({ url: site.origin, followLinks: true });
  await clusters(`scan=${(await scan({ url: site.origin })).id}`);

  const db = new Database(file, { readonly: true });
  onTestFinished(() => db.close());
  const queries = [...new Set(statements)].filter((statement) => /^\s*(select|update|delete)/i.test(statement));
  for (const table of ['scan_urls', 'scan_sitemaps', 'fetches']) expect(queries.join()).toContain(`"${table}"`);
  expect(queries.flatMap((query) => scansOf(db, query).map((step) => `${step} in ${query}`))).toEqual([]);
});
