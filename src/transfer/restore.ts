// Stores the records of an export that are no pages.
import { putRuling } from '../catalog/template/rulings.js';
import type { RecordOf } from '../contract/transfer.js';
import type { StoredCollection } from '../store/collections.js';
import type { Writer } from '../store/store.js';

const FACTS = [
  'ruling',
  'choice',
  'successor',
  'traffic',
  'requests',
  'address',
  'alternates',
  'probe',
  'robots',
  'fetch',
] as const;

type Fact = RecordOf<(typeof FACTS)[number]>;

export const isFact = (record: { type: string }): record is Fact => FACTS.some((type) => type === record.type);

export async function restore(writer: Writer, collection: StoredCollection, fact: Fact): Promise<void> {
  const { key } = collection;
  switch (fact.type) {
    case 'ruling': {
      const { type: _type, ...ruling } = fact;
      return writer.outdatePagesWith(key, await putRuling(writer, collection, ruling));
    }
    case 'choice':
      return writer.sites.putChoice(key, { page: fact.page, pin: fact.pin, acceptance: fact.acceptance });
    case 'successor':
      return writer.sites.putSuccessor(key, { url: fact.url, target: fact.target });
    case 'traffic': {
      const { url, views, crawls, variantCrawls, clicks, impressions } = fact;
      await writer.traffic.addLogged(key, [{ url, views, crawls, variantCrawls }]);
      if (clicks !== null) await writer.traffic.putSearched(key, [{ url, clicks, impressions: impressions ?? 0 }]);
      return;
    }
    case 'requests':
      return void (await writer.traffic.markRequests(key, fact.marks));
    case 'address':
      if (fact.listedBy !== null) await writer.sites.list(key, [fact.url], fact.listedBy);
      return writer.sites.setOutcome(key, fact.url, fact.outcome, fact.redirectsTo);
    case 'alternates':
      return writer.sites.setAlternates(key, fact.url, fact.alternates);
    case 'probe':
      return writer.sites.putProbe(key, { origin: fact.origin, fetchedAt: fact.fetchedAt, page: fact.page });
    case 'robots':
      return writer.sites.putRobots(key, fact.origin, Buffer.from(fact.base64, 'base64'), fact.fetchedAt);
    case 'fetch': {
      const { type: _type, ...fetched } = fact;
      return writer.scans.putFetchRecord(key, fetched);
    }
  }
}
