import { counted } from '../../util/figures.js';
import { latestChanges } from '../latest-changes.js';
import { Card, Notes, Time } from '../parts/basics.js';
import { ChangesCard, TrendCard } from '../parts/changes.js';
import { Findings, NothingToFix } from '../parts/findings.js';
import { Awaited, Live, NoPages } from '../parts/lists.js';
import { TrialNotice } from '../parts/rule-fields.js';
import { ScanWarnings } from '../parts/scan-warnings.js';
import { Summary } from '../parts/summary.js';
import type { View } from '../visit.js';

const FIRST_FINDINGS = 8;
const FIRST_CHANGES = 5;

export const overviewView: View = {
  path: '/c/:collection',
  section: '',
  role: 'write',
  async show(visit) {
    const { client, name, rule, places } = visit;
    const scans = await client.getScanSummary(name);
    const lead = (
      <span id="scanned" data-live>
        {scans.scannedAt !== null && ['Last scanned ', <Time at={scans.scannedAt} />, '.']}
      </span>
    );
    if (visit.collection.pages === 0) {
      const body = (
        <Live id="overview">
          <ScanWarnings summary={scans} />
          <NoPages />
        </Live>
      );
      return { title: 'Overview', lead, body };
    }
    const [overview, findings, changes] = await Promise.all([
      visit.latest(['overview'], () => client.getOverview(name, rule)),
      visit.latest(['first findings'], () => client.listFindings(name, { ...rule, limit: FIRST_FINDINGS })),
      visit.latest(['changes'], () => latestChanges(client, name, FIRST_CHANGES)),
    ]);
    const clustersFrom = (threshold: number): string => places.to('clusters', { method: 'passages', threshold });
    return {
      title: 'Overview',
      lead,
      tools: (
        <>
          <a class="button" href={places.underRule('exports/report.html')}>
            Download the report
          </a>
          <a class="button primary" href={places.underRule('clusters')}>
            See the clusters
          </a>
        </>
      ),
      body: (
        <Live id="overview">
          <ScanWarnings summary={scans} />
          <Awaited
            id="since"
            latest={changes}
            what="the changes"
            show={(value) => (
              <>
                <ChangesCard changes={value}>
                  {visit.may('admin') && (
                    <a class="onward" href={places.to(`scans/${value?.scan.id}`)}>
                      More of what the scan found
                    </a>
                  )}
                </ChangesCard>
                <TrendCard trend={value?.trend} />
              </>
            )}
          />
          <TrialNotice />
          <Awaited
            id="summary"
            latest={overview}
            what="the figures"
            show={(value) => <Summary overview={value} rule={visit.ruleInForce} clustersFrom={clustersFrom} />}
          />
          <Card title="What to fix first">
            <Awaited
              latest={findings}
              what="the findings"
              show={({ items, total, notes }) => (
                <>
                  {total === 0 ? <NothingToFix /> : <Findings findings={items} />}
                  <Notes notes={notes} />
                  {total > 0 && (
                    <a class="onward" href={places.underRule('findings')}>
                      {total > items.length ? `All ${counted(total, 'finding')}` : 'The findings by kind'}
                    </a>
                  )}
                </>
              )}
            />
          </Card>
        </Live>
      ),
    };
  },
};
