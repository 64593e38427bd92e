import type { Child } from 'hono/jsx';
import type { Cluster, ClusterPage } from '../../contract/answers.js';
import { Badge, Table, type Part } from './basics.js';
import { Meter } from './charts.js';
import { Address, CompareLink, PageName } from './names.js';

export function ClusterStatus({ cluster: { resolved, resolvedBy } }: { cluster: Cluster }): Part {
  if (!resolved) return <Badge tone="warn">Needs work</Badge>;
  return (
    <Badge tone="good">{resolvedBy.includes('accepted') ? 'Accepted' : `Resolved by ${resolvedBy.join(', ')}`}</Badge>
  );
}

interface MembersProps {
  cluster: Cluster;
  pages: ClusterPage[];
  toolsOf?: (page: ClusterPage) => Child;
}

export function Members({ cluster, pages, toolsOf }: MembersProps): Part {
  const { id: primary, url: primaryUrl } = cluster.pages[0];
  const hasTags = pages.some(({ canonical, noindex }) => canonical !== null || noindex);
  return (
    <Table
      caption="The pages of the cluster"
      rows={pages}
      columns={[
        { head: 'Page', look: 'main', cell: (page) => <PageName page={page} /> },
        {
          head: 'Similarity',
          cell: (page) => (page.primary ? <Badge tone="good">Primary</Badge> : <Meter share={page.similarity} />),
        },
        hasTags && { head: 'Tells search engines', look: 'wide', cell: (page) => tagsOf(page, primaryUrl) },
        {
          head: 'Actions',
          look: 'tools',
          cell: (page) => (
            <div class="tools">
              {!page.primary && <CompareLink a={primary} b={page.id} />}
              {toolsOf?.(page)}
            </div>
          ),
        },
      ]}
    />
  );
}

function tagsOf({ url, canonical, noindex }: ClusterPage, primaryUrl: string | null): Child {
  const target =
    canonical === url ? 'itself' : canonical === primaryUrl ? 'the primary' : <Address url={canonical ?? ''} />;
  if (canonical === null) return noindex ? 'noindex' : '–';
  return (
    <span>
      {noindex && 'noindex, '}canonical: {target}
    </span>
  );
}
