import { grouped } from '../../util/figures.js';
import { Card, Empty, Table, Time } from '../parts/basics.js';
import { CrawlFields, MaxPagesField, SiteField, areUnusual, startScan } from '../parts/crawl-fields.js';
import { Checkbox, Form, More } from '../parts/forms.js';
import { CursorPager } from '../parts/lists.js';
import type { View } from '../visit.js';
import { ScanSource, ScanStatusView } from './scan.js';

export const scansView: View = {
  path: '/c/:collection/scans',
  section: 'scans',
  role: 'admin',
  async show({ client, name, query, places }) {
    const { items, next } = await client.listScans(name, { limit: 25, cursor: query.cursor });
    const like = query.like === undefined ? items.at(0) : await client.getScan(name, query.like);
    return {
      title: 'Scans',
      lead: 'A scan fetches a site’s pages into this collection. Another one fetches only what has changed.',
      body: (
        <>
          <Card title="New scan">
            <Form action="scan" hasFile>
              <div class="one-line">
                <SiteField value={like?.url ?? undefined} />
                <button class="primary">Scan</button>
              </div>
              <More label="Options" isOpen={areUnusual(like)}>
                <MaxPagesField value={like?.maxPages} />
                <CrawlFields options={like} />
                <Checkbox name="confirmRemovals" label="Confirm removals: many pages are gone or replaced on purpose" />
              </More>
            </Form>
          </Card>
          <Card title="Earlier scans">
            {items.length === 0 ? (
              <Empty title="There has been no scan">
                <p>Type the site’s address above.</p>
              </Empty>
            ) : (
              <Table
                caption="Scans, the newest first"
                rows={items}
                columns={[
                  {
                    head: 'Scan',
                    look: 'main',
                    cell: (scan) => (
                      <a href={places.to(`scans/${scan.id}`)}>
                        <ScanSource scan={scan} />
                      </a>
                    ),
                  },
                  { head: 'Started', cell: ({ createdAt }) => <Time at={createdAt} /> },
                  { head: 'URLs', look: 'number', cell: ({ found }) => grouped(found) },
                  {
                    head: 'Findings',
                    look: 'number',
                    cell: ({ figures }) => (figures ? grouped(figures.findings) : '–'),
                  },
                  {
                    head: 'Errors',
                    look: 'number',
                    cell: ({ counts, errors, omittedErrors }) => grouped(counts.failed + errors.length + omittedErrors),
                  },
                  { head: 'Status', cell: (scan) => <ScanStatusView scan={scan} /> },
                ]}
              />
            )}
            <CursorPager next={next} />
          </Card>
        </>
      ),
    };
  },
  actions: { scan: (visit, sent) => startScan(visit, visit.name, sent) },
};
