import type { Collection } from '../../contract/answers.js';
import { EVERY_COLLECTION } from '../../contract/keys.js';
import { CollectionName, DEFAULT_COLLECTION } from '../../contract/settings.js';
import { counted } from '../../util/figures.js';
import { Card, Empty, type Part } from '../parts/basics.js';
import {
  CrawlFields,
  MaxPagesField,
  SiteField,
  collectionOfSite,
  siteOfForm,
  startScan,
} from '../parts/crawl-fields.js';
import { DraftFields } from '../parts/draft-fields.js';
import { Form, Input, More, Select } from '../parts/forms.js';
import { CursorPager } from '../parts/lists.js';
import { SAMPLE_COLLECTION, samplePages } from '../sample.js';
import { invalid, type Sent } from '../sent.js';
import { useVisit, type View, type Visit } from '../visit.js';

const LISTED_COLLECTIONS = 100;

export const startView: View = {
  path: '/',
  section: 'start',
  role: 'any',
  drafts: ['text'],
  async show(visit) {
    const { items, next } = await visit.client.listCollections({
      limit: LISTED_COLLECTIONS,
      cursor: visit.query.cursor,
    });
    const shown = items.filter(({ name, pages }) => pages > 0 || name !== DEFAULT_COLLECTION || !visit.may('admin'));
    return {
      title: 'Find duplicate content',
      lead:
        administered(visit).length > 0
          ? 'Scan a site to see which of its pages repeat each other, why, and what to do about it.'
          : 'Check a text to see which of its passages are already on a stored page.',
      body: (
        <>
          <ScanCard />
          <div class="columns">
            <Card title="Collections">
              <Collections collections={shown} />
              <CursorPager next={next} />
              {visit.may('write', SAMPLE_COLLECTION) && (
                <Form action="sample" look="inline">
                  <button>Load the sample site</button>
                  <span class="hint">A small garden shop, with copies to find.</span>
                </Form>
              )}
            </Card>
            {items.length > 0 && <CheckCard collections={shown.length > 0 ? shown : items} />}
          </div>
        </>
      ),
    };
  },
  actions: {
    scan: (visit, sent) => startScan(visit, collectionFor(sent), sent),
    async sample({ client, places }) {
      await client.addBatch(SAMPLE_COLLECTION, await samplePages());
      return places.of(SAMPLE_COLLECTION, '', { done: 'sample' });
    },
    // With 307, the browser sends the same form on to the collection that was chosen in it.
    check: async ({ http, places }, sent) =>
      http.redirect(places.of(sent.text('against') ?? DEFAULT_COLLECTION, 'check', { do: 'check' }), 307),
  },
};

function collectionFor(sent: Sent): string {
  const name = CollectionName.safeParse(sent.text('collection')?.toLowerCase() ?? collectionOfSite(siteOfForm(sent)));
  if (!name.success) throw invalid('collection', name.error.issues[0].message);
  return name.data;
}

const administered = ({ caller }: Visit): string[] =>
  Object.keys(caller.access).filter((name) => caller.access[name] === 'admin');

function ScanCard(): Part {
  const names = administered(useVisit());
  if (names.length === 0) return <></>;
  const isFree = names.includes(EVERY_COLLECTION);
  return (
    <Card title="Scan a site">
      <Form action="scan" hasFile>
        <div class="one-line">
          <SiteField />
          <button class="primary">Scan</button>
        </div>
        {!isFree && <Select name="collection" label="Collection" options={names.map((name) => [name, name])} />}
        <More label="Options">
          {isFree && (
            <Input
              name="collection"
              label="Collection"
              hint="Named after the site, unless you name another. Sites in one collection are compared with each other."
            />
          )}
          <MaxPagesField />
          <CrawlFields />
        </More>
      </Form>
    </Card>
  );
}

function Collections({ collections }: { collections: Collection[] }): Part {
  const visit = useVisit();
  if (collections.length === 0) {
    return (
      <Empty title="Nothing is stored yet">
        <p>
          A collection holds the pages that are compared with each other.{' '}
          {administered(visit).length > 0
            ? 'Scan a site to make one.'
            : 'Those of your key show here once they have pages.'}
        </p>
      </Empty>
    );
  }
  return (
    <ul class="collections">
      {collections.map(({ name, pages }) => (
        <li>
          <a href={visit.places.of(name, visit.may('write', name) ? '' : 'check')}>
            <strong>{name}</strong> <span>{counted(pages, 'page')}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

function CheckCard({ collections }: { collections: Collection[] }): Part {
  const largest = collections.reduce((most, one) => (one.pages > most.pages ? one : most));
  return (
    <Card title="Check a text">
      <Form action="check" hasFile>
        <DraftFields rows={5} />
        <div class="one-line">
          <Select
            name="against"
            label="Against"
            value={largest.name}
            options={collections.map(({ name, pages }) => [name, `${name} (${counted(pages, 'page')})`])}
          />
          <button>Check</button>
        </div>
      </Form>
    </Card>
  );
}
