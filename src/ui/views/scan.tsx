import type { List } from '../../contract/answers.js';
import {
  OUTCOMES,
  isRead,
  isUnfinished,
  pagesReadBy,
  type Outcome,
  type Scan,
  type ScannedUrl,
} from '../../contract/scan.js';
import { counted, grouped } from '../../util/figures.js';
import { latestChanges } from '../latest-changes.js';
import { Badge, Card, Empty, Notes, Table, Time, type Part, type Tone } from '../parts/basics.js';
import { ChangesCard } from '../parts/changes.js';
import { FetchErrors } from '../parts/fetch-errors.js';
import { Form } from '../parts/forms.js';
import { ChoiceLinks, CursorPager, Live } from '../parts/lists.js';
import { UrlText, PageLink, WebLink } from '../parts/names.js';
import { OverviewFigures } from '../parts/summary.js';
import { useVisit, type View } from '../visit.js';
import { capitalised, durationInWords } from '../wording.js';

const AT_ONCE = 50;

const TONES: Partial<Record<Outcome | Scan['status'], Tone>> = {
  done: 'good',
  stored: 'good',
  unchanged: 'good',
  failed: 'bad',
  cancelled: 'warn',
  blocked: 'warn',
  gone: 'warn',
};

export const ScanStatusView = ({ scan: { status, counts, errors } }: { scan: Scan }): Part =>
  status === 'done' && counts.failed + errors.length > 0 ? (
    <Badge tone="warn">Done, with errors</Badge>
  ) : (
    <Badge tone={TONES[status]}>{capitalised(status)}</Badge>
  );

export const ScanSource = ({ scan: { url } }: { scan: Scan }): Part =>
  url === null ? <>A list or a folder</> : <UrlText url={url} />;

export const scanView: View = {
  path: '/c/:collection/scans/:id',
  section: 'scans',
  role: 'admin',
  async show({ client, name, query, places, http }) {
    const scan = await client.getScan(name, http.req.param('id') ?? '');
    const outcome = query.outcome as Outcome | undefined;
    const urls = await client.listScanUrls(name, scan.id, { outcome, limit: AT_ONCE, cursor: query.cursor });
    const changes = await latestChanges(client, name, AT_ONCE, scan);
    const isOnlyItsError =
      scan.status === 'failed' && scan.found === 1 && scan.errors.some(({ url }) => url === urls.items.at(0)?.url);
    return {
      title: 'Scan',
      parent: { label: 'Scans', href: places.to('scans') },
      lead: <ScanSource scan={scan} />,
      body: (
        <Live>
          <Progress scan={scan} />
          <ChangesCard changes={changes} />
          {scan.figures && <OverviewFigures overview={scan.figures} />}
          <FetchErrors errors={scan.errors} omitted={scan.omittedErrors} />
          <Notes notes={scan.notes} />
          {scan.found > 0 && !isOnlyItsError && <Urls scan={scan} urls={urls} outcome={outcome} />}
        </Live>
      ),
    };
  },
  actions: {
    async cancel({ client, name, places, http }) {
      await client.cancelScan(name, http.req.param('id') ?? '');
      return places.here();
    },
  },
};

function Progress({ scan }: { scan: Scan }): Part {
  const { places } = useVisit();
  const { found, counts, status, createdAt, finishedAt } = scan;
  const [visited, read] = [found - counts.pending, pagesReadBy({ counts })];
  if (isUnfinished(scan)) {
    return (
      <Card
        title={
          found === 0
            ? 'Looking for pages'
            : visited === found && scan.sitemaps.pending === 0
              ? 'Working out the findings'
              : `${grouped(visited)} of ${counted(found, 'URL')}`
        }
        tools={<ScanStatusView scan={scan} />}
      >
        <progress
          aria-label="URLs visited"
          max={Math.max(1, found)}
          value={found === 0 ? undefined : visited}
          data-pending={places.here()}
        />
        <Form action="cancel" look="inline">
          <button>Cancel the scan</button>
          <span class="hint">
            It goes on if you leave this view. <noscript>Reload it to see how far it is.</noscript>
          </span>
        </Form>
      </Card>
    );
  }
  const title =
    status === 'done'
      ? `The scan read ${counted(read, 'page')}`
      : status === 'failed'
        ? 'The scan failed'
        : 'The scan was cancelled';
  return (
    <Card title={<span data-announce>{title}</span>} tools={<ScanStatusView scan={scan} />}>
      <p class="hint">
        It started on <Time at={createdAt} />, and took {durationInWords(createdAt, finishedAt ?? createdAt)}.{' '}
        {status !== 'done' && (read === 0 ? 'It stored nothing.' : `It read only ${counted(read, 'page')}.`)}
      </p>
      <div class="tools">
        {read > 0 && (
          <>
            <a class="button primary" href={places.to()}>
              See the results
            </a>
            <a class="button" href={places.to('clusters')}>
              See the clusters
            </a>
          </>
        )}
        {scan.figures && scan.figures.findings > 0 && (
          <a class="button" href={places.to('findings', { scan: scan.id })}>
            See its {counted(scan.figures.findings, 'finding')}
          </a>
        )}
        <a class="button" href={places.to('scans', { like: scan.id })}>
          Scan again
        </a>
        {read > 0 && scan.url !== null && (
          <a class="button" href={places.to('watch', { like: scan.id })}>
            Keep it fresh
          </a>
        )}
      </div>
    </Card>
  );
}

function Urls({ scan, urls, outcome }: { scan: Scan; urls: List<ScannedUrl>; outcome: Outcome | undefined }): Part {
  const { places } = useVisit();
  const outcomes = OUTCOMES.filter((one) => scan.counts[one] > 0 || one === outcome);
  const download = (
    <a class="button small" href={places.to('exports/scan.csv', { scan: scan.id, outcome })}>
      Export as CSV
    </a>
  );
  return (
    <Card title="URLs" tools={download}>
      <ChoiceLinks
        label="Outcomes"
        name="outcome"
        options={[
          ['', 'All', scan.found],
          ...outcomes.map((one): [string, string, number] => [one, capitalised(one), scan.counts[one]]),
        ]}
      />
      {urls.items.length === 0 ? (
        <Empty title="There are none here" />
      ) : (
        <Table
          caption="The URLs of the scan"
          rows={urls.items}
          columns={[
            {
              head: 'URL',
              look: 'main',
              cell: (row) => (
                <div class="page-name">
                  {isRead(row.outcome) ? <PageLink id={row.url} /> : <WebLink url={row.url} />}
                  {row.detail !== null && (
                    <small>
                      {row.outcome === 'redirected' ? ['To ', <UrlText url={row.detail} />] : <bdi>{row.detail}</bdi>}
                    </small>
                  )}
                  {!isRead(row.outcome) && row.outcome !== 'pending' && row.foundIn !== null && (
                    <small>
                      Found in <WebLink url={row.foundIn} />
                    </small>
                  )}
                </div>
              ),
            },
            { head: 'Outcome', cell: (row) => <Badge tone={TONES[row.outcome]}>{capitalised(row.outcome)}</Badge> },
          ]}
        />
      )}
      <CursorPager next={urls.next} />
    </Card>
  );
}
