import type { RobotsVerdict } from '../../contract/robots.js';
import { typedUrl } from '../../util/typed-url.js';
import { shownFailureOf, faultsIn } from '../failure.js';
import { Badge, Card, Hidden, Notes, Notice, Table, type Part } from '../parts/basics.js';
import { Form, Input, TextArea } from '../parts/forms.js';
import { UrlText, shortened } from '../parts/names.js';
import { invalid, type Sent } from '../sent.js';
import type { Screen, View, Visit } from '../visit.js';

const MOST_URLS = 50;

/** Of a longer file, only the lines around the deciding ones are shown. */
const WHOLE_FILE_LINES = 200;
const LINES_AROUND = 3;

/** Past the 500 KiB that count, so that the verdict can say that the rest does not. */
const READ_BYTES = 512 * 1024;

interface Test {
  robots: string;
  userAgent: string;
  verdicts: (RobotsVerdict & { url: string })[];
}

export const robotsView: View = {
  path: '/robots',
  section: 'robots',
  role: 'any',
  drafts: ['robots'],
  show: async () => screenOf({ robots: '', userAgent: 'Googlebot', verdicts: [] }),
  actions: { test: async (visit, sent) => screenOf(await testOf(visit, sent)) },
};

async function testOf({ client }: Visit, sent: Sent): Promise<Test> {
  const bytes = Buffer.from((await sent.file('file'))?.bytes ?? Buffer.from(sent.typed('robots'))).subarray(
    0,
    READ_BYTES,
  );
  const [urls, userAgent] = [sent.lines('url'), sent.text('userAgent') ?? 'Googlebot'];
  if (urls.length === 0 || urls.length > MOST_URLS) throw invalid('url', `must be 1 to ${MOST_URLS} lines`);
  const [robotsBase64, verdicts] = [bytes.toString('base64'), [] as Test['verdicts']];
  for (const url of urls) {
    const verdict = await client
      .testRobots({ robotsBase64, userAgent, url: typedUrl(url)?.href ?? url })
      .catch((error: unknown) => {
        const [{ field, fault }] = faultsIn(shownFailureOf(error).cause);
        throw field === 'url' ? invalid('url', `“${shortened(url)}” ${fault}`) : error;
      });
    verdicts.push({ url, ...verdict });
  }
  return { robots: new TextDecoder().decode(bytes), userAgent, verdicts };
}

const screenOf = (test: Test): Screen => ({
  title: 'robots.txt tester',
  lead: 'See whether a crawler may fetch an address, and which line decides. Nothing is fetched.',
  body: (
    <>
      {test.verdicts.length > 0 && <Verdicts {...test} />}
      <Form action="test" look="card" hasFile>
        <div class="columns">
          <div class="stack">
            <TextArea
              name="robots"
              label="The robots.txt"
              value={test.robots}
              rows={12}
              placeholder={'User-agent: *\nDisallow: /cart/'}
              isCode
            />
            <Input name="file" label="Or its file" type="file" />
          </div>
          <div class="stack">
            <TextArea
              name="url"
              label="Addresses or paths"
              value={test.verdicts.map(({ url }) => url).join('\n')}
              rows={6}
              placeholder="/cart/1"
              hint="One a line."
              isCode
            />
            <Input
              name="userAgent"
              label="Crawler"
              value={test.userAgent}
              hint="Its name, or its whole User-Agent header."
            />
          </div>
        </div>
        <button class="primary">Test</button>
      </Form>
    </>
  ),
});

function Verdicts({ robots, verdicts }: Test): Part {
  const [{ crawlDelay, truncated, warnings }] = verdicts;
  const deciding = verdicts.flatMap(({ line }) => line ?? []);
  const lines = robots.split(/\r\n|\r|\n/).map((text, i) => ({ text, number: i + 1 }));
  const shown = lines.filter(
    ({ number }) =>
      lines.length <= WHOLE_FILE_LINES || deciding.some((line) => Math.abs(line - number) <= LINES_AROUND),
  );
  const notes = [
    crawlDelay !== null && `This crawler is asked to wait ${crawlDelay} s between pages.`,
    truncated && 'Only the first 500 KiB of the file count.',
  ];
  return (
    <Card title="Result">
      {warnings.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      <Table
        caption="The verdicts"
        rows={verdicts}
        columns={[
          { head: 'Address', look: 'main', cell: ({ url }) => <UrlText url={url} /> },
          {
            head: 'Verdict',
            cell: ({ allowed, rule }) =>
              warnings.length > 0 && rule === null ? (
                <Badge tone="warn">No rule applies</Badge>
              ) : (
                <Badge tone={allowed ? 'good' : 'bad'}>{allowed ? 'Allowed' : 'Blocked'}</Badge>
              ),
          },
          {
            head: 'By',
            look: 'wide',
            cell: ({ rule, line }) =>
              rule === null ? (
                'No rule matches.'
              ) : (
                <span>
                  <a href={`#line-${line}`}>Line {line}</a>: <code>{shortened(rule)}</code>
                </span>
              ),
          },
        ]}
      />
      <Notes notes={notes.filter((note) => note !== false)} />
      {robots.trim() !== '' && shown.length > 0 && (
        <ol class="listing" aria-label="The file" tabindex={0}>
          {shown.map(({ text, number }) => (
            <li id={`line-${number}`} value={number} class={deciding.includes(number) ? 'deciding' : undefined}>
              {shortened(text)}
              {deciding.includes(number) && <Hidden> (decides)</Hidden>}
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}
