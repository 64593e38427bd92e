import type { ClustersQuery } from '../../client/inputs.js';
import type { Cluster, ClusterList, ClusterOrder } from '../../contract/answers.js';
import type { Method } from '../../core/match/methods.js';
import { counted, grouped } from '../../util/figures.js';
import { Empty, Table, type Part } from '../parts/basics.js';
import { ClusterStatus } from '../parts/cluster-parts.js';
import { Input, SearchInput, Select } from '../parts/forms.js';
import { Awaited, FILTERS, Filters, NoPages, NumberedPager, numberedPage, pastTheEnd } from '../parts/lists.js';
import { FIGURE_NAMES, figureOf } from '../parts/method-figure.js';
import { CompareLink, PageName } from '../parts/names.js';
import { RuleFields } from '../parts/rule-fields.js';
import { SamplingNotice } from '../parts/summary.js';
import { ScanWarnings } from '../parts/scan-warnings.js';
import { useVisit, type View, type Visit } from '../visit.js';
import { ruleInWords } from '../wording.js';

const AT_ONCE = 25;

const ORDERS: Record<ClusterOrder, string> = {
  size: 'Most pages',
  similarity: 'Most similar',
  traffic: 'Most traffic',
  address: 'Address',
};

const STATUSES = [
  ['', 'All'],
  ['false', 'Need work'],
  ['true', 'The others'],
];

/** The API refuses a value that is none of its own. */
export function clusterFilterOf({ query: { search, resolved, minSize, sort }, rule }: Visit): ClustersQuery {
  return { ...rule, ...({ search, resolved, minSize, sort } as ClustersQuery) };
}

export const clustersView: View = {
  path: '/c/:collection/clusters',
  section: 'clusters',
  role: 'write',
  async show(visit) {
    const { client, name, places, query } = visit;
    if (visit.collection.pages === 0) return { title: 'Clusters', body: <NoPages /> };
    const asked = { ...clusterFilterOf(visit), ...numberedPage(visit, AT_ONCE) };
    const scans = await client.getScanSummary(name);
    const clusters = await visit.latest(['clusters', asked], () => client.listClusters(name, asked));
    return (
      pastTheEnd(visit, clusters, AT_ONCE) ?? {
        title: 'Clusters',
        lead: 'Each is a group of pages with much the same text, under its primary. Another method or threshold needs no new scan.',
        body: (
          <>
            <ScanWarnings summary={scans} />
            <Filters to={places.to('clusters')}>
              <RuleFields rule={visit.ruleInForce} />
              <SearchInput value={query.search} />
              <Select name="resolved" label="Show" value={query.resolved} options={STATUSES} />
              <Input name="minSize" label="Fewest pages" type="number" min={2} value={query.minSize} placeholder="2" />
              <Select name="sort" label="Sort by" value={query.sort} options={Object.entries(ORDERS)} />
            </Filters>
            <Awaited latest={clusters} what="the clusters" show={(list) => <Results list={list} />} />
          </>
        ),
      }
    );
  },
  actions: {
    async adopt(visit, sent) {
      const { client, name, places, query } = visit;
      const fields = Object.fromEntries(sent.namesFrom('').map((field) => [field, sent.text(field)]));
      await client.putCollection(name, visit.ruleIn({ ...query, ...fields }));
      const { search, resolved, minSize, sort } = fields;
      return places.to('clusters', { search, resolved, minSize, sort, done: 'saved' });
    },
  },
};

function Results({ list: { items, total, sampledPages } }: { list: ClusterList }): Part {
  const visit = useVisit();
  return (
    <>
      <section class="card">
        <header>
          <div>
            <h2 data-announce>{counted(total, 'cluster')}</h2>
            <p class="hint">Two pages are duplicates if {ruleInWords(visit.ruleInForce)}.</p>
          </div>
          <div class="tools">
            {/* These send the filters' fields, which may be newer than the list. */}
            {Object.keys(visit.rule).length > 0 && visit.may('admin') && (
              <button
                class="small"
                form={FILTERS}
                formmethod="post"
                formaction={visit.places.to('clusters', { do: 'adopt' })}
                name={visit.session.formField}
              >
                Save as the collection’s rule
              </button>
            )}
            <button class="small" form={FILTERS} formaction={visit.places.to('exports/clusters.csv')}>
              Export as CSV
            </button>
          </div>
        </header>
        {items.length > 0 ? (
          <ClusterTable clusters={items} />
        ) : (
          <Empty title="No cluster matches">
            <p>Lower the least similarity, choose another method, or clear the filters.</p>
          </Empty>
        )}
        <NumberedPager total={total} limit={AT_ONCE} />
      </section>
      <SamplingNotice pages={sampledPages} />
    </>
  );
}

function ClusterTable({ clusters }: { clusters: Cluster[] }): Part {
  const {
    places,
    ruleInForce: { method },
  } = useVisit();
  const closest = ({ pages }: Cluster): string =>
    pages.slice(1).reduce((best, page) => (page.similarity > best.similarity ? page : best)).id;
  return (
    <Table
      caption="Clusters"
      rows={clusters}
      columns={[
        {
          head: 'Primary',
          look: 'main',
          cell: ({ id, pages }) => <PageName page={pages[0]} href={places.cluster(id)} />,
        },
        { head: 'Pages', look: 'number', cell: ({ size }) => grouped(size) },
        { head: FIGURE_NAMES[method], look: 'number', cell: (cluster) => figuresIn(cluster, method) },
        clusters.some(({ views }) => views > 0) && {
          head: 'Views',
          look: 'number',
          cell: ({ views }) => grouped(Math.round(views)),
        },
        { head: 'Status', cell: (cluster) => <ClusterStatus cluster={cluster} /> },
        { head: 'Actions', look: 'tools', cell: (cluster) => <CompareLink a={cluster.primary} b={closest(cluster)} /> },
      ]}
    />
  );
}

function figuresIn({ pages, size }: Cluster, method: Method): string {
  const figures = pages.slice(1).map((page) => figureOf(method, page)[0]);
  const [least, ...others] = [...new Set(figures)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const range =
    others.length === 0
      ? least
      : method === 'passages'
        ? `${least.slice(0, -1)}–${others.at(-1)}`
        : `${least} to ${others.at(-1)}`;
  return size > pages.length ? `${range} in the first ${pages.length}` : range;
}
