import { isUnfinished, pagesReadBy } from '../../contract/scan.js';
import { grouped } from '../../util/figures.js';
import { Card, Empty, Table, Time } from '../parts/basics.js';
import {
  CrawlFields,
  LoginRequest,
  MaxPagesField,
  SiteField,
  areUnusual,
  collectionOfSite,
  siteOfForm,
  startScan,
} from '../parts/crawl-fields.js';
import { Checkbox, Form, More } from '../parts/forms.js';
import { CursorPager, Live } from '../parts/lists.js';
import type { Sent } from '../sent.js';
import type { View, Visit } from '../visit.js';
import { ScanSource, ScanStatusView } from './scan.js';

export const scansView: View = {
  path: '/c/:collection/scans',
  section: 'scans',
  role: 'admin',
  async show(visit) {
    const { client, name, query, places } = visit;
    const { items, next } = await client.listScans(name, { limit: 25, cursor: query.cursor });
    const like = (await visit.scanToRepeat()) ?? items.at(0);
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
              <LoginRequest options={like} />
              <More label="Options" isOpen={areUnusual(like)}>
                <MaxPagesField value={like?.maxPages} />
                <CrawlFields options={like} />
                <Checkbox name="confirmRemovals" label="Confirm removals: many pages are gone or replaced on purpose" />
              </More>
            </Form>
          </Card>
          <Live isPending={items.some(isUnfinished)}>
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
                    { head: 'Pages read', look: 'number', cell: (scan) => grouped(pagesReadBy(scan)) },
                    { head: 'Failed URLs', look: 'number', cell: ({ counts }) => grouped(counts.failed) },
                    {
                      head: 'Findings',
                      look: 'number',
                      cell: ({ figures }) => (figures ? grouped(figures.findings) : '–'),
                    },
                    { head: 'Status', cell: (scan) => <ScanStatusView scan={scan} /> },
                  ]}
                />
              )}
              <CursorPager next={next} />
            </Card>
          </Live>
        </>
      ),
    };
  },
  actions: { scan: async (visit, sent) => startScan(visit, await collectionFor(visit, sent), sent) },
};

/** A corrected address must not fill the collection that was named after the mistyped one. */
async function collectionFor(visit: Visit, sent: Sent): Promise<string> {
  const { client, name, collection } = visit;
  const url = collection.pages === 0 && (await client.listScans(name, { limit: 1 })).items.at(0)?.url;
  const ofSite = collectionOfSite(siteOfForm(sent));
  return url && collectionOfSite(new URL(url)) === name && visit.may('admin', ofSite) ? ofSite : name;
}
