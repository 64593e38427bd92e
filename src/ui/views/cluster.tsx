import { ServiceError } from '../../client/errors.js';
import type { ClusterChange, ClusterDetail } from '../../contract/answers.js';
import { counted } from '../../util/figures.js';
import { Card, Empty, Hidden, type Part } from '../parts/basics.js';
import { ClusterStatus, MemberTable } from '../parts/cluster-parts.js';
import { Form } from '../parts/forms.js';
import { Awaited, CursorPager } from '../parts/lists.js';
import { UrlText, PageName, titleOf } from '../parts/names.js';
import { TrialNotice } from '../parts/rule-fields.js';
import { useVisit, type View, type Visit } from '../visit.js';
import { hasSeparatePages, resolutionsOf, type DONE } from '../wording.js';

const AT_ONCE = 50;

const idOf = ({ http }: Visit): string => http.req.param('id') ?? '';

async function change(visit: Visit, what: ClusterChange, done: keyof typeof DONE): Promise<string> {
  await visit.client.changeCluster(visit.name, idOf(visit), what, visit.rule);
  return visit.places.here({ done, cursor: null });
}

export const clusterView: View = {
  path: '/c/:collection/clusters/:id',
  section: 'clusters',
  role: 'write',
  async show(visit) {
    const { client, name, rule, places } = visit;
    const [id, query] = [idOf(visit), { ...rule, limit: AT_ONCE, cursor: visit.query.cursor }];
    const cluster = await visit
      .latest(['cluster', id, query], () => client.getCluster(name, id, query))
      .catch((error: unknown) => {
        if (!(error instanceof ServiceError && error.code === 'cluster_not_found')) throw error;
      });
    if (cluster === undefined) {
      visit.http.status(404);
      return { title: 'No such cluster', body: <Gone /> };
    }
    return {
      title: cluster.value === undefined ? 'Cluster' : titleOf(cluster.value.pages[0]),
      parent: places.back('clusters'),
      body: (
        <>
          <TrialNotice />
          <Awaited latest={cluster} what="the cluster" show={(value) => <Detail cluster={value} />} />
        </>
      ),
    };
  },
  actions: {
    pin: (visit, sent) => change(visit, { primary: sent.typed('page') }, 'pinned'),
    unpin: (visit) => change(visit, { primary: null }, 'unpinned'),
    accept: (visit, sent) => change(visit, { accepted: true, version: sent.text('version') }, 'accepted'),
    reopen: (visit) => change(visit, { accepted: false }, 'reopened'),
  },
};

const Gone = (): Part => (
  <Empty>
    <p>Its pages have changed, or are grouped otherwise under this method and threshold.</p>
    <a class="button" href={useVisit().places.underRule('clusters')}>
      See the clusters
    </a>
  </Empty>
);

function Detail({ cluster }: { cluster: ClusterDetail }): Part {
  const visit = useVisit();
  const mayChoose = visit.may('admin');
  const isAccepted = cluster.resolvedBy.includes('accepted');
  return (
    <>
      <div class="columns">
        <Card title="The primary">
          <PageName page={cluster.pages[0]} />
          <p>
            <strong>Why:</strong> {cluster.reason}
          </p>
          {hasSeparatePages(cluster) && (
            <p class="hint">The others are measured against it. It does not replace them.</p>
          )}
          {mayChoose && cluster.primaryBy === 'pinned' && (
            <Form action="unpin">
              <button>Take the pin away</button>
            </Form>
          )}
        </Card>
        <Card title="Status" tools={<ClusterStatus cluster={cluster} />}>
          {cluster.resolved ? (
            resolutionsOf(cluster).map(([, meaning]) => <p>{meaning}</p>)
          ) : (
            <p>
              Some of these pages compete in search. The <a href={visit.places.underRule('findings')}>findings</a> say
              which to keep and which to fix. If they are meant to be alike, accept them.
            </p>
          )}
          {mayChoose && (isAccepted || !cluster.resolved) && (
            <Form action={isAccepted ? 'reopen' : 'accept'} values={{ version: cluster.version }}>
              <button>{isAccepted ? 'Withdraw the acceptance' : 'Accept as intended'}</button>
            </Form>
          )}
        </Card>
      </div>
      <Card title={counted(cluster.size, 'page')}>
        <MemberTable
          cluster={cluster}
          pages={cluster.items}
          method={visit.ruleInForce.method}
          toolsOf={({ id, url, primary }) =>
            mayChoose &&
            !(primary && cluster.primaryBy === 'pinned') && (
              <Form action="pin" values={{ page: id }}>
                <button class="small">
                  Pin as primary
                  <Hidden>
                    : <UrlText url={url ?? id} />
                  </Hidden>
                </button>
              </Form>
            )
          }
        />
        <CursorPager next={cluster.next} />
        <p class="hint">
          Each page is measured against the primary. One that is far from it is tied to it through the others.
        </p>
      </Card>
    </>
  );
}
