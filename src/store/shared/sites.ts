import { isDeepStrictEqual } from 'node:util';
import { distinctAlternates, type Alternate } from '../../core/extract/indexing/indexing.js';
import type { References } from '../../core/extract/links/references.js';
import { SITE_RECORDS } from '../collections.js';
import { packText, unpackText } from '../packing.js';
import type { SiteWriter } from '../sites.js';
import type { Engine } from './engine.js';
import { reads, writes } from './site-queries.js';
import { pluck, type SqlQuery } from './transaction.js';

export function siteRecords({ tx, changes }: Engine): SiteWriter {
  /** The clusters of the pages that have these URLs or ids rest on the change. */
  async function revise(collection: number, names: string[]): Promise<void> {
    changes.revise(collection);
    for (const url of names)
      for (const page of await pluck(tx.all(reads.named, { collection, url }))) changes.add(collection, page);
  }

  async function changeAddress(collection: number, query: SqlQuery, values: object, names: string[]): Promise<void> {
    if ((await tx.count(query, { collection, ...values })) === 0) return;
    changes.add(collection, SITE_RECORDS);
    await revise(collection, names);
  }

  function reviseOne(collection: number, page: number): void {
    changes.revise(collection);
    changes.add(collection, page);
  }

  return {
    address: (collection, url) => tx.first(reads.address, { collection, url }),
    addresses: (collection, after, limit) => tx.all(reads.addresses, { collection, after, limit }),
    outlines: (collection, after, limit) => tx.all(reads.outlines, { collection, after, limit }),
    listedAlternates: (collection, after, limit) => tx.all(reads.listedAlternates, { collection, after, limit }),
    probes: (collection) => tx.all(reads.probes, { collection }),
    hasImportance: async (collection) => (await tx.all(reads.importance, { collection })).length > 0,
    robots: (collection, origin) => tx.first(reads.robots, { collection, origin }),
    robotsOrigins: (collection) => pluck(tx.all(reads.robotsOrigins, { collection })),
    overlapping: (collection) => pluck(tx.all(reads.overlapping, { collection })),
    truncatedAmong: (keys) => pluck(tx.all(reads.truncated, { keys })),
    choices: (collection) => tx.all(reads.choices, { collection }),
    successors: (collection) => tx.all(reads.successors, { collection }),
    putSuccessor: (collection, successor) => tx.send(writes.putSuccessor, { collection, ...successor }),
    deleteSuccessor: (collection, url) => tx.send(writes.deleteSuccessor, { collection, url }),

    async references(page) {
      const row = await tx.first(reads.references, { page });
      return row && (JSON.parse(unpackText(row.packed)) as References);
    },

    async alternates(collection, keys) {
      const declared = new Map<number, Alternate[]>();
      for (const { page, own, listed } of await tx.all(reads.alternates, { collection, keys })) {
        const alternates = distinctAlternates([...(own ?? []), ...(listed ?? [])]);
        if (alternates.length > 0) declared.set(page, alternates);
      }
      return declared;
    },

    async missingPages(collection) {
      const probes = await tx.all(reads.probes, { collection });
      return new Map(probes.flatMap(({ origin, page }) => (page === null ? [] : [[origin, page]])));
    },

    async list(collection, urls, source) {
      const rows = [...new Set(urls)].map((url) => ({ url }));
      const changed = await tx.changedRows(writes.list, { collection, source }, rows);
      if (changed.length > 0) reviseOne(collection, SITE_RECORDS);
    },

    unlist: (collection, url, source) => changeAddress(collection, writes.unlist, { url, source }, [url]),
    setAlternates: (collection, url, declared) =>
      changeAddress(collection, writes.setAlternates, { url, alternates: declared.length === 0 ? null : declared }, [
        url,
      ]),
    setOutcome: (collection, url, outcome, redirectsTo) =>
      changeAddress(collection, writes.setOutcome, { url, outcome, redirectsTo }, []),

    async setReferences(collection, page, references) {
      const packed = references && packText(JSON.stringify(references));
      const query = packed === undefined ? writes.deleteReferences : writes.putReferences;
      if ((await tx.count(query, { collection, page, packed })) > 0) reviseOne(collection, page);
    },

    addOverlapping: (collection, pages) =>
      tx.sendRows(
        writes.addOverlapping,
        { collection },
        pages.map((page) => ({ page })),
      ),

    async moveChoice(collection, from, to) {
      if ((await tx.count(writes.moveChoice, { collection, from, to })) > 0) await revise(collection, [from, to]);
    },

    async putProbe(collection, probe) {
      const old = await tx.first(reads.probe, { collection, origin: probe.origin });
      await tx.send(writes.putProbe, { collection, ...probe });
      if (isDeepStrictEqual(old?.page ?? null, probe.page)) return;
      changes.revise(collection);
      changes.add(collection);
    },

    async putRobots(collection, origin, bytes, fetchedAt) {
      const old = await tx.first(reads.robots, { collection, origin });
      await tx.send(writes.putRobots, { collection, origin, bytes, fetchedAt });
      if (old === undefined || Buffer.compare(bytes, old.bytes) !== 0) reviseOne(collection, SITE_RECORDS);
    },

    async putChoice(collection, choice) {
      const isEmpty = (choice.pin ?? choice.acceptance) === null;
      await tx.send(isEmpty ? writes.deleteChoice : writes.putChoice, { collection, ...choice });
      await revise(collection, [choice.page]);
    },
  };
}
