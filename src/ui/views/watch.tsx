import { ServiceError } from '../../client/errors.js';
import { isRead, type Scan } from '../../contract/scan.js';
import type { BacklogList, FetchNowResult, Watch } from '../../contract/watch.js';
import { counted, grouped, viewsInWords } from '../../util/figures.js';
import { typedUrl } from '../../util/typed-url.js';
import { Card, Empty, Figures, Notes, Notice, Table, Time, type Part } from '../parts/basics.js';
import { CrawlFields, LoginRequest, SiteField, areUnusual, crawlInputOfForm } from '../parts/crawl-fields.js';
import { FetchErrors } from '../parts/fetch-errors.js';
import { FetchNow } from '../parts/fetch-now.js';
import { Form, Input, More } from '../parts/forms.js';
import { Awaited, CursorPager, Live } from '../parts/lists.js';
import { PageLink, WebLink } from '../parts/names.js';
import { WatchChanges } from '../parts/watch-changes.js';
import { useVisit, type Screen, type View, type Visit } from '../visit.js';
import { LINK_RANK, TIER_NAMES, rankInWords } from '../wording.js';

const NEWEST_CHANGES = 5;

export const watchView: View = {
  path: '/c/:collection/watch',
  section: 'watch',
  role: 'write',
  show: (visit) => screenOf(visit),
  actions: {
    async watch({ client, name, places }, sent) {
      await client.putWatch(name, { ...(await crawlInputOfForm(sent)), dailyBudget: sent.number('dailyBudget') });
      return places.to('watch', { done: 'watching' });
    },
    async fetch(visit, sent) {
      const typed = sent.typed('page') ?? '';
      return screenOf(visit, await visit.client.fetchNow(visit.name, typedUrl(typed.trim())?.href ?? typed));
    },
    async end({ client, name, places }) {
      await client.deleteWatch(name);
      return places.to('watch', { done: 'unwatched' });
    },
  },
};

async function screenOf(visit: Visit, fetched?: FetchNowResult): Promise<Screen> {
  const { client, name, places } = visit;
  const query = { limit: 50, cursor: visit.query.cursor };
  // It is read first: once it says that the round is over, the rest must not be from before that.
  const watch = visit.may('admin') ? await unlessUnwatched(client.getWatch(name)) : undefined;
  const [changes, urls] = await Promise.all([
    unlessUnwatched(client.listWatchChanges(name, { limit: NEWEST_CHANGES })),
    visit.latest(['urls', query, fetched], () => client.listUrls(name, query)),
  ]);
  const scan =
    visit.may('admin') && (watch === undefined || visit.query.like !== undefined)
      ? await visit.scanToRepeat()
      : undefined;
  const allChanges = (
    <a class="button small" href={places.to('watch/changes')}>
      All changes
    </a>
  );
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
        {fetched && <Fetched result={fetched} />}
        <Live id="state" isPending={watch?.working}>
          {watch && <State watch={watch} />}
          {changes && (
            <Card title="What changed" tools={changes.items.length > 0 && allChanges}>
              <WatchChanges changes={changes.items} />
            </Card>
          )}
        </Live>
        {watch && <FetchForm />}
        {visit.may('admin') && <WatchForm watch={watch} scan={scan} />}
        <Card title="URLs by priority" tools={download}>
          <Awaited
            latest={urls}
            what="the order of the URLs"
            show={(list) => <Backlog list={list} hasWatch={changes !== undefined} />}
          />
        </Card>
      </>
    ),
  };
}

export async function unlessUnwatched<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof ServiceError && error.code === 'watch_not_found') return undefined;
    throw error;
  }
}

const Fetched = ({ result: { url, outcome, message, nextFetchAt } }: { result: FetchNowResult }): Part => (
  <Notice tone={isRead(outcome) ? 'good' : 'warn'}>
    <p>
      <WebLink url={url} />
    </p>
    <p>
      <bdi>{message}</bdi>{' '}
      {nextFetchAt === null ? 'It is no longer watched.' : ['Its next fetch is on ', <Time at={nextFetchAt} />, '.']}
    </p>
  </Notice>
);

const FetchForm = (): Part => (
  <Card title="Fetch a page now">
    <Form action="fetch">
      <div class="one-line">
        <Input name="page" label="Address of a watched page" inputmode="url" required />
        <button>Fetch the page</button>
      </div>
    </Form>
  </Card>
);

const State = ({ watch }: { watch: Watch }): Part => (
  <>
    {watch.working && (
      <Notice>The watch is {watch.listedAt === null ? 'looking for' : 'fetching'} the site’s pages.</Notice>
    )}
    <Figures
      items={[
        [
          'Requests today',
          grouped(watch.spentToday - watch.reserved),
          `of a budget of ${grouped(watch.dailyBudget)}${watch.reserved > 0 ? ', before this round' : ''}`,
        ],
        watch.listedAt !== null && ['URLs watched', grouped(watch.urls), ['listed ', <Time at={watch.listedAt} />]],
        watch.listedAt !== null && [
          'Due now',
          grouped(watch.due),
          ['next listing ', <Time at={watch.nextListingAt} />],
        ],
        watch.responseMs > 0 && ['Server’s answer', `${grouped(watch.responseMs)} ms`, 'lately'],
      ]}
    />
    <FetchErrors errors={watch.errors} />
    <Notes notes={watch.notes} />
  </>
);

function WatchForm({ watch, scan }: { watch: Watch | undefined; scan: Scan | undefined }): Part {
  const like = scan ?? watch;
  const ending = (
    <Form action="end" confirm="End the watch? The pages stay.">
      <button class="danger small">End the watch</button>
    </Form>
  );
  return (
    <Card title={watch ? 'Change the watch' : 'Start a watch'} tools={watch && ending}>
      <Form action="watch" hasFile>
        <div class="one-line">
          <SiteField value={like?.url ?? undefined} />
          <Input name="dailyBudget" label="Requests a day" type="number" min={10} value={watch?.dailyBudget ?? 1000} />
          <button class="primary">{watch ? 'Replace the watch' : 'Watch'}</button>
        </div>
        {scan && (
          <p class="hint">
            The address and the options are those of the scan of <Time at={scan.createdAt} />.{' '}
            {scan.maxPages !== null && `Its limit of ${counted(scan.maxPages, 'page')} does not hold for a watch.`}
          </p>
        )}
        <LoginRequest options={like} />
        <More label="Options" isOpen={areUnusual(like)}>
          <CrawlFields options={like} />
        </More>
      </Form>
    </Card>
  );
}

function Backlog({ list: { items, next, total }, hasWatch }: { list: BacklogList; hasWatch: boolean }): Part {
  const mayFetch = useVisit().may('admin');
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
        {counted(total, 'URL')}.{' '}
        {!isWatched &&
          `${hasWatch ? 'The watch has not listed these' : 'No watch covers these'}; each tier is the one that it would start in.`}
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
          !isWatched && { head: 'Tier', cell: ({ tier }) => TIER_NAMES[tier] },
          { head: 'Last fetch', cell: ({ fetchedAt }) => <Time at={fetchedAt} /> },
          isWatched && { head: 'Next fetch', cell: ({ nextFetchAt }) => <Time at={nextFetchAt} /> },
          isWatched && mayFetch && { head: 'Fetch now', look: 'tools', cell: (row) => <FetchNow row={row} /> },
        ]}
      />
      <CursorPager next={next} />
      <p class="hint">{LINK_RANK}</p>
    </>
  );
}
