import type { Child } from 'hono/jsx';
import { Card, Hidden, type Part } from '../parts/basics.js';
import { NoPages } from '../parts/lists.js';
import { TrialNotice } from '../parts/rule-fields.js';
import { ScanWarnings } from '../parts/scan-warnings.js';
import type { View } from '../visit.js';
import { LINK_RANK, SERVERS } from '../wording.js';

type Download = [label: string, href: string];

export const exportsView: View = {
  path: '/c/:collection/exports',
  section: 'exports',
  role: 'write',
  async show(visit) {
    const { client, name, places } = visit;
    if (visit.collection.pages === 0) return { title: 'Exports', body: <NoPages /> };
    const scans = await client.getScanSummary(name);
    const scan = visit.may('admin') && (await client.listScans(name, { limit: 1 })).items.at(0);
    const rows = (file: string, query = {}): Download[] =>
      ['CSV', 'NDJSON'].map((format) => [format, places.underRule(`exports/${file}.${format.toLowerCase()}`, query)]);
    const redirects = (cures?: string): Download[] =>
      SERVERS.map((server) => [server, places.to(`exports/redirects.${server.toLowerCase()}`, { cures })]);
    return {
      title: 'Exports',
      lead: 'CSV is for spreadsheets, and NDJSON for scripts.',
      body: (
        <>
          <ScanWarnings summary={scans} />
          <TrialNotice />
          <Card title="For people">
            <ul class="exports">
              <Export name="Report" downloads={[['HTML', places.underRule('exports/report.html')]]}>
                The overview, findings and comparisons in one file, which opens offline and can be mailed.
              </Export>
              <Export name="Findings" downloads={rows('findings')}>
                What to fix, with a row for each URL.
              </Export>
              <Export name="Clusters" downloads={rows('clusters')}>
                A row for each page of each cluster, with its similarity to the primary.
              </Export>
              <Export name="Clusters that need work" downloads={rows('clusters', { resolved: false })}>
                Without those that are accepted or resolved by their tags, and those of different subjects, a list's
                pages or placeholders.
              </Export>
              <Export name="URLs" downloads={rows('urls')}>
                Every URL with its link rank, traffic, tier and next fetch. {LINK_RANK}
              </Export>
              {scan && (
                <Export name="The last scan" downloads={rows('scan', { scan: scan.id })}>
                  Every URL that it found, with its outcome.
                </Export>
              )}
            </ul>
          </Card>
          <Card title="For the web server">
            {Object.keys(visit.rule).length > 0 && (
              <p class="hint">Redirects follow the saved rule, not the one on trial.</p>
            )}
            <ul class="exports">
              <Export name="Advised redirects" downloads={redirects()}>
                For the other spellings of a page's address, and the plain copies of a pinned page. The file's comments
                say where it goes, and what was left out.
              </Export>
              <Export name="All safe redirects" downloads={redirects('all')}>
                Also for print views, parameters and exact copies, which visitors can then no longer open. None leads to
                another subject, variant or language.
              </Export>
            </ul>
          </Card>
        </>
      ),
    };
  },
};

const Export = ({ name, downloads, children }: { name: string; downloads: Download[]; children: Child }): Part => (
  <li>
    <div>
      <strong>{name}</strong>
      <p class="hint">{children}</p>
    </div>
    <div class="tools">
      {downloads.map(([label, href]) => (
        <a class="button small" href={href}>
          <Hidden>{name} as </Hidden>
          {label}
        </a>
      ))}
    </div>
  </li>
);
