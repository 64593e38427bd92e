import type { MigrationList } from '../../contract/migration.js';
import { counted, grouped } from '../../util/figures.js';
import { paginate } from '../../client/paginate.js';
import { MIGRATION_FILTERS, rowFilterOf, scannedQueryOf } from '../migration-query.js';
import { Card, Empty, Hidden, Notes, Table, type Part } from '../parts/basics.js';
import { HiddenFields, Input, SearchInput, Select } from '../parts/forms.js';
import { Awaited, ChoiceLinks, Filters, NoPages, NumberedPager, numberedPage, pastTheEnd } from '../parts/lists.js';
import { RowStatus } from '../parts/migration-parts.js';
import { PageName, UrlText, WebLink } from '../parts/names.js';
import { useVisit, type Screen, type View, type Visit } from '../visit.js';
import { SERVERS } from '../wording.js';

const AT_ONCE = 50;

export const migrationView: View = {
  path: '/c/:collection/migration',
  section: 'migration',
  role: 'write',
  async show(visit) {
    const { client, name, places, query } = visit;
    if (visit.collection.pages === 0) return { title: 'Migration', body: <NoPages /> };
    if (query.to === undefined) return choosing(visit);
    const asked = { ...scannedQueryOf(visit), ...rowFilterOf(visit), ...numberedPage(visit, AT_ONCE) };
    // Visitors share the answer, and this one may have no right to the other collection.
    await client.listPages(query.to, { limit: 1 });
    const list = await visit.latest(['migration', asked], () => client.listMigration(name, asked));
    return (
      pastTheEnd(visit, list, AT_ONCE) ?? {
        title: 'Migration',
        lead: `Where each page goes in “${query.to}”, those with the most visitors and links first. Sure and confirmed rows become redirects.`,
        tools: [
          <a class="button" href={places.to('migration')}>
            Another new site
          </a>,
          <a class="button primary" href="#export">
            Export
          </a>,
        ],
        body: (
          <>
            <Filters to={places.to('migration')}>
              <HiddenFields
                values={{
                  to: query.to,
                  show: query.show ?? '',
                  ...(query.launchUrl && { launchUrl: query.launchUrl }),
                }}
              />
              <SearchInput value={query.search} />
            </Filters>
            <Awaited latest={list} what="the map" show={(value) => <Rows list={value} />} />
            <Downloads to={query.to} />
          </>
        ),
      }
    );
  },
};

async function choosing(visit: Visit): Promise<Screen> {
  const others: string[][] = [];
  for await (const { name, pages } of paginate((cursor) => visit.client.listCollections({ cursor })))
    if (name !== visit.name && pages > 0 && visit.may('write', name))
      others.push([name, `${name}, ${counted(pages, 'page')}`]);
  return {
    title: 'Migration',
    lead: 'When a site is rebuilt or moved, find the new page for each old one, and export the redirects. This collection is the old site.',
    body:
      others.length === 0 ? (
        <Empty title="There is no other collection with pages">
          <p>Scan the new site into a collection of its own, and come back here.</p>
          <a class="button primary" href={visit.places.top()}>
            Scan the new site
          </a>
        </Empty>
      ) : (
        <Card title="The new site">
          <form method="get" action={visit.places.to('migration')}>
            <Select name="to" label="Its collection" options={others} />
            <button class="primary">Map the pages</button>
          </form>
        </Card>
      ),
  };
}

function Rows({ list: { items, total, counts, notes } }: { list: MigrationList }): Part {
  const { places, query } = useVisit();
  const all = counts.sure + counts.likely + counts.none;
  const filters = Object.entries(MIGRATION_FILTERS).map(([name, { label }]): [string, string, number] => [
    name,
    label,
    counts[name as keyof typeof counts],
  ]);
  const review = (from: string): string =>
    places.to('migration/row', {
      to: query.to,
      show: query.show,
      search: query.search,
      launchUrl: query.launchUrl,
      from,
    });
  return (
    <>
      <Notes notes={notes} />
      <ChoiceLinks label="Rows" name="show" options={[['', 'All', all], ...filters]} />
      {items.length === 0 ? (
        <Empty title="No row here">
          <p data-announce>
            {query.search ? 'No old title and no address has those words.' : 'No page is of this kind.'}
          </p>
        </Empty>
      ) : (
        <div class="card">
          <Hidden>
            <span data-announce>{counted(total, 'row')}</span>
          </Hidden>
          <Table
            caption="Old pages and their successors"
            rows={items}
            columns={[
              {
                head: 'Old page',
                look: 'main',
                cell: ({ from, title }) => <PageName page={{ id: null, url: from, title }} href={review(from)} />,
              },
              {
                head: 'Goes to',
                look: 'wide',
                cell: ({ to, reason }) => [
                  to === null ? 'Nowhere' : <WebLink url={to} />,
                  <p class="hint">{reason}</p>,
                ],
              },
              items.some(({ views }) => views > 0) && {
                head: 'Views',
                look: 'number',
                cell: ({ views }) => grouped(Math.round(views)),
              },
              { head: 'Status', cell: (row) => <RowStatus row={row} /> },
              {
                head: 'Review',
                look: 'tools',
                cell: ({ from }) => (
                  <a class="button small" href={review(from)}>
                    Review
                    <Hidden>
                      {' '}
                      <UrlText url={from} />
                    </Hidden>
                  </a>
                ),
              },
            ]}
          />
          <NumberedPager total={total} limit={AT_ONCE} />
        </div>
      )}
    </>
  );
}

function Downloads({ to }: { to: string }): Part {
  const { places, query } = useVisit();
  return (
    <Card title="Export" id="export">
      <form method="get">
        <HiddenFields values={{ to }} />
        <Input
          name="launchUrl"
          value={query.launchUrl}
          label="Where the new site will be served"
          hint="Leave it empty unless the new site was scanned at a staging address."
          inputmode="url"
          placeholder="https://www.example.com"
        />
        <div class="tools">
          {['CSV', ...SERVERS].map((format) => (
            <button formaction={places.to(`exports/migration.${format.toLowerCase()}`)}>
              {format === 'CSV' ? 'All rows as CSV' : format}
            </button>
          ))}
        </div>
        <p class="hint">
          A server's file has the sure and the confirmed rows, and says where it goes. After the launch,{' '}
          <code>pageprint migrate --verify</code> fetches each old address.
        </p>
      </form>
    </Card>
  );
}
