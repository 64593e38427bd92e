import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagnose } from '../../src/cli/diagnosis.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { startListedSite } from '../support/site.js';
import { sized } from '../support/soak.js';
import { paragraph } from '../support/texts.js';
import { victimsOn } from './victims.js';

const KILLS = sized(12, 100);
const KILLS_PER_AUDIT = sized(12, 20);
const LONGEST_DELAY_MS = 120;
const [SINGLE_IDS, BATCH_IDS, SITE_PAGES, FAMILIES] = [30, 90, 30, 40];

const { seed } = fc.readConfigureGlobal();
const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 50_000 });
let drawn = 0;
const below = (bound) => numbers[drawn++ % numbers.length] % bound;

/** A page's title tells all of its text: its family's, a little of its own, and the site's terms. */
function textOf(title) {
  const [family] = title.split('-');
  return [paragraph(`family ${family}`, 45), paragraph(title, 8), paragraph('terms', 30)].join('\n');
}

let versions = 0;
const newTitle = () => `${below(FAMILIES)}-${(versions += 1)}`;
const pageOf = (id, title) => ({ id, title, text: textOf(title), lang: 'en' });
const htmlOf = (title) => `<html lang="en"><title>${title}</title><p>${textOf(title).replaceAll('\n', '<p>')}`;

/** What the store may hold. A write that was sent may have happened, and one that was acknowledged has. */
class Ledger {
  #possible = new Map();
  acknowledged = 0;

  async write(changes, send) {
    for (const [name, value] of changes)
      this.#possible.set(name, [...(this.#possible.get(name) ?? [undefined]), value]);
    await send();
    for (const [name, value] of changes) this.#possible.set(name, [value]);
    this.acknowledged += 1;
  }

  /** What is found after a kill must stay so. */
  verify(found) {
    for (const name of new Set([...this.#possible.keys(), ...found.keys()])) {
      expect(this.#possible.get(name) ?? [undefined], name).toContain(found.get(name));
      this.#possible.set(name, [found.get(name)]);
    }
  }
}

test(`${KILLS} kills lose no acknowledged write, and leave the clusters of a fresh load`, async () => {
  const file = join(temporaryFolder(), 'pages.db');
  const [start, ledger, fresh] = [await victimsOn(file), new Ledger(), await startService()];
  const siteTitles = new Map(Array.from({ length: SITE_PAGES }, (_, i) => [`/${i}`, newTitle()]));
  const site = await startListedSite(
    Object.fromEntries([...siteTitles.keys()].map((path) => [path, () => htmlOf(siteTitles.get(path))])),
  );
  let scan;

  // Each goes on until the service is dead, and calls `underWay` once there is work to interrupt.
  const WORK = [
    async function writes({ call, send }, underWay) {
      for (; ; underWay()) {
        const [id, title] = [`single${below(SINGLE_IDS)}`, below(4) === 0 ? undefined : newTitle()];
        await ledger.write([[id, title]], async () => {
          if (title !== undefined) return call('POST', `${DEFAULT}/pages`, pageOf(id, title));
          expect([204, 404]).toContain((await send('DELETE', `${DEFAULT}/pages/${id}`)).status);
        });
      }
    },
    async function batches({ store }, underWay) {
      for (; ; underWay()) {
        const changes = Array.from({ length: 1 + below(12) }, () => [`batch${below(BATCH_IDS)}`, newTitle()]);
        await ledger.write(changes, () => store(changes.map(([id, title]) => pageOf(id, title))));
      }
    },
    async function scans({ call }, underWay) {
      for (; ; await sleep(5)) {
        if (scan === undefined || (await call('GET', `${DEFAULT}/scans/${scan.id}`)).finishedAt !== null) {
          for (const path of siteTitles.keys()) if (below(2) === 0) siteTitles.set(path, newTitle());
          site.requests.length = 0;
          scan = await call('POST', `${DEFAULT}/scans`, { url: site.sitemap });
        }
        if (site.requests.length > 3) underWay();
      }
    },
    async function derivations({ call, settled }, underWay) {
      for (; ; await settled()) {
        const phrase = paragraph(`family ${below(FAMILIES)}`, 20);
        const settings = { ignorePhrases: [phrase], keywordCount: 5 + below(10) };
        await ledger.write([['phrase', phrase]], () => call('PUT', DEFAULT, { settings }));
        underWay();
      }
    },
  ];

  async function verify({ list, call }) {
    const pages = (await list(`${DEFAULT}/pages`, 1000)).filter(({ url }) => url === null);
    const [phrase] = (await call('GET', DEFAULT)).settings.ignorePhrases;
    ledger.verify(new Map([...pages.map(({ id, title }) => [id, title]), ['phrase', phrase]]));
  }

  async function audit({ call, list, settled, scanEnded, clusters }) {
    const scans = await list(`${DEFAULT}/scans`, 1000);
    expect(scans.map(({ id }) => id)).toContain(scan.id);
    for (const { id } of scans) {
      const { status, counts } = await scanEnded(id);
      expect([status, counts.stored + counts.unchanged]).toEqual(['done', SITE_PAGES]);
    }
    await settled();
    const pages = await list(`${DEFAULT}/pages`, 1000);
    await fresh.call('DELETE', DEFAULT);
    await fresh.call('PUT', DEFAULT, { settings: (await call('GET', DEFAULT)).settings });
    await fresh.store(pages.map(({ id, url, title }) => (url ? { url, html: htmlOf(title) } : pageOf(id, title))));
    await fresh.settled();
    for (const query of ['', 'threshold=0.3', 'method=segments']) {
      expect(await clusters(query)).toEqual(await fresh.clusters(query));
    }
    expect((await clusters()).length).toBeGreaterThan(5);
    expect(await diagnose(file, () => {})).toMatchObject({ sound: true });
  }

  let service = await start();
  for (let kill = 1; kill <= KILLS; kill += 1) {
    let underWay;
    const begun = new Promise((resolve) => (underWay = resolve));
    const work = WORK[kill % WORK.length](service, underWay);
    await Promise.race([begun.then(() => sleep(below(LONGEST_DELAY_MS))), work]);
    expect(await service.kill()).toBe('');
    await expect(work).rejects.toThrow(/fetch failed|terminated/);
    service = await start();
    await verify(service);
    if (kill % KILLS_PER_AUDIT === 0) await audit(service);
  }
  expect(ledger.acknowledged).toBeGreaterThan(KILLS / 2);
}, 900_000);
