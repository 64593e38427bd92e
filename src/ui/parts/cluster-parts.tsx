import type { Child } from 'hono/jsx';
import type { Cluster, ClusterPage } from '../../contract/answers.js';
import type { Method } from '../../core/match/methods.js';
import { capitalised, resolutionsOf } from '../wording.js';
import { Badge, Table, type Part } from './basics.js';
import { FIGURE_NAMES, MethodFigure } from './method-figure.js';
import { UrlText, CompareLink, PageName } from './names.js';

export function ClusterStatus({ cluster }: { cluster: Cluster }): Part {
  if (!cluster.resolved) return <Badge tone="warn">Needs work</Badge>;
  // A placeholder is no duplicate, but no success either.
  const tone = cluster.resolvedBy.includes('placeholder') ? 'plain' : 'good';
  return (
    <div class="tools">
      {resolutionsOf(cluster).map(([name]) => (
        <Badge tone={tone}>{capitalised(name)}</Badge>
      ))}
    </div>
  );
}

interface MemberTableProps {
  cluster: Cluster;
  pages: ClusterPage[];
  method: Method;
  toolsOf?: (page: ClusterPage) => Child;
}

export function MemberTable({ cluster, pages, method, toolsOf }: MemberTableProps): Part {
  const { id: primary, url: primaryUrl } = cluster.pages[0];
  const hasTags = pages.some(({ canonical, noindex }) => canonical !== null || noindex);
  return (
    <Table
      caption="The pages of the cluster"
      rows={pages}
      columns={[
        { head: 'Page', look: 'main', cell: (page) => <PageName page={page} /> },
        {
          head: FIGURE_NAMES[method],
          cell: (page) =>
            page.primary ? <Badge tone="good">Primary</Badge> : <MethodFigure method={method} of={page} />,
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
    canonical === url ? 'itself' : canonical === primaryUrl ? 'the primary' : <UrlText url={canonical ?? ''} />;
  if (canonical === null) return noindex ? 'noindex' : '–';
  return (
    <span>
      {noindex && 'noindex, '}canonical: {target}
    </span>
  );
}
