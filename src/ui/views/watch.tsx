import { ServiceError } from '../../client/errors.js';
import { isRead } from '../../contract/scan.js';
import type { BacklogList, Watch } from '../../contract/watch.js';
import { counted, grouped, viewsInWords } from '../../util/figures.js';
import { Card, Empty, Figures, Notes, Table, Time, type Part } from '../parts/basics.js';
import { CrawlFields, SiteField, areUnusual, crawlInputOfForm } from '../parts/crawl-fields.js';
import { FetchErrors } from '../parts/fetch-errors.js';
import { Form, Input, More } from '../parts/forms.js';
import { Awaited, CursorPager } from '../parts/lists.js';
import { PageLink, WebLink } from '../parts/names.js';
import type { View, Visit } from '../visit.js';
import { TIER_NAMES, rankInWords } from '../wording.js';

export const watchView: View = {
  path: '/c/:collection/watch',
  section: 'watch',
  role: 'write',
  async show(visit) {
    const { client, name, places } = visit;
    const query = { limit: 50, cursor: visit.query.cursor };
    const [watch, urls] = await Promise.all([
      watchOf(visit),
      visit.latest(['urls', query], () => client.listUrls(name, query)),
    ]);
    const site = watch?.url ?? (await visit.lastScan())?.url;
    const download = (
      <a class="button small" href={places.to('exports/urls.csv')}>
        Export as CSV
      </a>
    );
    return {
      title: 'Watch',
      lead: 'A watch keeps the collection fresh by itself. It fetches important and often changed pages first, within a daily budget.',
      body: (
        <>
          {watch && <State watch={watch} />}
          {visit.may('admin') && <WatchForm watch={watch} site={site ?? undefined} />}
          <Card title="URLs by priority" tools={download}>
            <Awaited latest={urls} what="the order of the URLs" show={(list) => <Backlog list={list} />} />
          </Card>
        </>
      ),
    };
  },
  actions: {
    async watch({ client, name, places }, sent) {
      await client.putWatch(name, { ...(await crawlInputOfForm(sent)), dailyBudget: sent.number('dailyBudget') });
      return places.to('watch', { done: 'watching' });
    },
    async end({ client, name, places }) {
      await client.deleteWatch(name);
      return places.to('watch', { done: 'unwatched' });
    },
  },
};

async function watchOf(visit: Visit): Promise<Watch | undefined> {
  try {
    return visit.may('admin') ? await visit.client.getWatch(visit.name) : undefined;
  } catch (error) {
    if (error instanceof ServiceError && error.code === 'watch_not_found') return undefined;
    throw error;
  }
}

const State = ({ watch }: { watch: Watch }): Part => (
  <>
    <Figures
      items={[
        ['Requests today', grouped(watch.spentToday), `of a budget of ${grouped(watch.dailyBudget)}`],
        [
          'URLs watched',
          grouped(watch.urls),
          watch.listedAt === null ? 'not listed yet' : ['listed ', <Time at={watch.listedAt} />],
        ],
        ['Due now', grouped(watch.due), ['next listing ', <Time at={watch.nextListingAt} />]],
        ['Server’s answer', `${grouped(watch.responseMs)} ms`, 'lately'],
      ]}
    />
    <FetchErrors errors={watch.errors} />
    <Notes notes={watch.notes} />
  </>
);

function WatchForm({ watch, site }: { watch: Watch | undefined; site: string | undefined }): Part {
  const ending = (
    <Form action="end" confirm="End the watch? The pages stay.">
      <button class="danger small">End the watch</button>
    </Form>
  );
  return (
    <Card title={watch ? 'Change the watch' : 'Start a watch'} tools={watch && ending}>
      <Form action="watch" hasFile>
        <div class="one-line">
          <SiteField value={site} />
          <Input name="dailyBudget" label="Requests a day" type="number" min={10} value={watch?.dailyBudget ?? 1000} />
          <button class="primary">{watch ? 'Replace the watch' : 'Watch'}</button>
        </div>
        <More label="Options" isOpen={areUnusual(watch)}>
          <CrawlFields options={watch} />
        </More>
        {watch && <p class="hint">A login and headers are never shown. If the site needs them, enter them again.</p>}
      </Form>
    </Card>
  );
}

function Backlog({ list: { items, next, total } }: { list: BacklogList }): Part {
  if (items.length === 0) {
    return (
      <Empty title="There are no URLs yet">
        <p>They come with a scan, or with the watch’s first look at the sitemap.</p>
      </Empty>
    );
  }
  const isWatched = items.some(({ waiting }) => waiting !== 'unwatched');
  return (
    <>
      <p class="hint">
        {counted(total, 'URL')}. {!isWatched && 'No watch covers these; each tier is the one that it would start in.'}
      </p>
      <Table
        caption="URLs, the highest priority first"
        rows={items}
        columns={[
          {
            head: 'URL',
            look: 'main',
            cell: ({ url, why, outcome, waiting }) => (
              <div class="page-name">
                {waiting === 'unwatched' || isRead(outcome) ? <PageLink id={url} /> : <WebLink url={url} />}
                {isWatched && <small>{why}</small>}
              </div>
            ),
          },
          { head: 'Link rank', look: 'number', cell: ({ linkRank }) => rankInWords(linkRank) },
          { head: 'Views', look: 'number', cell: viewsInWords },
          { head: 'Tier', cell: ({ tier }) => TIER_NAMES[tier] },
          { head: 'Last fetch', cell: ({ fetchedAt }) => <Time at={fetchedAt} /> },
        ]}
      />
      <CursorPager next={next} />
    </>
  );
}
