import type { TrafficResult, TrafficSummary } from '../../contract/traffic.js';
import { counted, grouped } from '../../util/figures.js';
import { shownFailureOf } from '../failure.js';
import { Card, Empty, Figures, Notice, Time, type Part } from '../parts/basics.js';
import { Form, Input } from '../parts/forms.js';
import { Awaited } from '../parts/lists.js';
import { UrlText, shortened } from '../parts/names.js';
import { invalid } from '../sent.js';
import { eachUpload } from '../upload.js';
import { useVisit, type Screen, type View, type Visit } from '../visit.js';

const LISTED_ERRORS = 10;

interface Imported {
  file: string;
  /** A string is why the file was refused. */
  result: TrafficResult | string;
}

export const trafficView: View = {
  path: '/c/:collection/traffic',
  section: 'traffic',
  role: 'write',
  show: (visit) => screenOf(visit, []),
  streams: 'import',
  actions: {
    async import(visit) {
      const { client, name, http } = visit;
      const imports: Imported[] = [];
      let site: string | undefined;
      await eachUpload(http.req.raw, async ({ name: file, content, fields }) => {
        site = fields.get('site')?.trim() || undefined;
        const result = await client
          .importTraffic(name, content, { site })
          .catch((error: unknown) => shownFailureOf(error).cause);
        imports.push({ file, result });
      });
      if (imports.length === 0) throw invalid('file', 'choose a file');
      if (imports.every(({ result }) => typeof result === 'string')) http.status(422);
      return screenOf(visit, imports, site);
    },
    async clear({ client, name, places }) {
      await client.clearTraffic(name);
      return places.here({ done: 'cleared' });
    },
  },
};

async function screenOf(visit: Visit, imports: Imported[], site?: string): Promise<Screen> {
  // A sum that was begun before the imports ended would lack them.
  const summary = await visit.latest(['traffic', imports], () => visit.client.getTraffic(visit.name));
  return {
    title: 'Traffic',
    lead: 'With traffic, findings are ranked by the visitors at stake, and the page to keep is the one that people visit.',
    body: [
      ...imports.map((imported) => <Result {...imported} />),
      <Awaited latest={summary} what="what is imported" show={(value) => <Stored summary={value} />} />,
      <Forms site={site} />,
    ],
  };
}

function Stored({ summary: { urls, totals, unmatchedUrls, loggedSince } }: { summary: TrafficSummary }): Part {
  const mayClear = useVisit().may('admin');
  if (urls + unmatchedUrls === 0) return <Empty title="No traffic is imported" />;
  const clearing = (
    <Form action="clear" confirm="Forget all the traffic that was imported into this collection?">
      <button class="danger small">Forget all traffic</button>
    </Form>
  );
  return (
    <Card title="All imported traffic" tools={mayClear && clearing}>
      <Figures
        items={[
          [
            'URLs with traffic',
            grouped(urls),
            unmatchedUrls > 0 && `and ${counted(unmatchedUrls, 'URL')} not in this collection`,
          ],
          totals.clicks + totals.impressions > 0 && [
            'Clicks',
            grouped(totals.clicks),
            `of ${counted(totals.impressions, 'impression')}`,
          ],
          loggedSince !== null && ['Logged views', grouped(totals.views), ['since ', <Time at={loggedSince} />]],
          loggedSince !== null && ['Visits of Googlebot', grouped(totals.crawls)],
        ]}
      />
    </Card>
  );
}

function Forms({ site }: { site: string | undefined }): Part {
  const visit = useVisit();
  return (
    <div class="columns">
      <Card title="Import">
        <Form action="import" hasFile>
          <Input
            name="site"
            label="Site"
            value={site}
            placeholder="example.com"
            hint="Needed only for a log, in a collection of several sites."
          />
          <Input name="file" label="Files" type="file" hint="Choose them, or drop them here." multiple required />
          <button class="primary">Import</button>
        </Form>
      </Card>
      <Card title="What it takes">
        <p>
          <strong>Search Console:</strong> export the Performance report as CSV or for Excel, and import the ZIP or the
          workbook as it comes. Any interface language will do.
        </p>
        <p>
          <strong>Access logs</strong> of nginx, Apache, Caddy, IIS or CloudFront, plain or gzipped, of any size. No
          visitor’s address is kept.
        </p>
        <p>
          A file counts once, however often you import it. The views of each URL are{' '}
          <a href={visit.places.to('watch')}>listed with the watch</a>.
        </p>
      </Card>
    </div>
  );
}

function Result({ file, result }: Imported): Part {
  const name = <bdi>{shortened(file)}</bdi>;
  if (typeof result === 'string') {
    return (
      <Notice tone="bad">
        <strong>{name} was not imported.</strong> {result}
      </Notice>
    );
  }
  const { kind, matched, unmatched, failed, repeated, totals, errors, warnings, unmatchedSamples } = result;
  return (
    <Card title={matched === 0 ? <>Nothing in {name} matches this collection</> : <>{name} is imported</>}>
      {warnings.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      <Figures
        items={[
          ['Matched', grouped(matched), repeated > 0 ? `${grouped(repeated)} were counted before` : 'at known URLs'],
          ['Unmatched', grouped(unmatched), 'at other URLs'],
          matched > 0 &&
            (kind === 'log'
              ? ['New views', grouped(totals.views), `and ${counted(totals.crawls, 'visit')} of Googlebot`]
              : ['Clicks', grouped(totals.clicks), `of ${counted(totals.impressions, 'impression')}`]),
          failed > 0 && ['Unreadable lines', grouped(failed)],
        ]}
      />
      <ul class="plain">
        {errors.slice(0, LISTED_ERRORS).map(({ line, detail }) => (
          <li>
            Line {grouped(line)}: <bdi>{detail}</bdi>
          </li>
        ))}
        {unmatchedSamples.map((url) => (
          <li>
            Unmatched: <UrlText url={url} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
