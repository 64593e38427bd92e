import type { Child } from 'hono/jsx';
import type { ComparedFinding, ScanChanges } from '../../contract/changes.js';
import { counted, grouped } from '../../util/figures.js';
import { pageChangesInWords, pagesOfFinding, remainingInWords, remarkOn } from '../change-wording.js';
import { capitalised, findingHeadingOf } from '../wording.js';
import { Badge, Card, Figures, Notes, Time, type Part, type Tone } from './basics.js';
import { LineChart } from './charts.js';
import { PageLink, WebLink } from './names.js';

const FINDING_LISTS: Record<keyof ScanChanges['findings'], Tone> = { new: 'bad', fixed: 'good', remaining: 'plain' };

/** Nothing for a site's first scan. */
export function ChangesCard({ changes, children }: { changes: ScanChanges | undefined; children?: Child }): Part {
  if (!changes?.since) return <></>;
  const { since, findings, pages, counts, notes } = changes;
  const changedPages = Object.values(counts.pages).reduce((sum, count) => sum + count);
  return (
    <Card
      id="changes"
      title="What has changed"
      tools={
        <span class="hint">
          Since the scan of <Time at={since.finishedAt} />
        </span>
      }
    >
      <Figures
        items={[
          ['New findings', grouped(counts.findings.new)],
          ['Fixed', grouped(counts.findings.fixed)],
          ['Remaining', grouped(counts.findings.remaining), remainingInWords(changes)],
          ['Pages that differ', grouped(changedPages), changedPages > 0 && pageChangesInWords(changes)],
        ]}
      />
      <Notes notes={notes} />
      <div>
        {(['new', 'fixed', 'remaining'] as const).map((list) => (
          <Listed name={`${list} finding`} total={counts.findings[list]} isOpen={list !== 'remaining'}>
            {findings[list].map((finding) => (
              <FindingRow finding={finding} list={list} />
            ))}
          </Listed>
        ))}
        {(['added', 'removed', 'changed'] as const).map((list) => (
          <Listed name={`${list} page`} total={counts.pages[list]}>
            {pages[list].map((url) => (
              <li>{list === 'removed' ? <WebLink url={url} /> : <PageLink id={url} />}</li>
            ))}
          </Listed>
        ))}
      </div>
      {children}
    </Card>
  );
}

function Listed(props: { name: string; total: number; isOpen?: boolean; children: Child[] }): Part {
  const { name, total, isOpen, children } = props;
  if (total === 0) return <></>;
  return (
    <details class="entry" open={isOpen}>
      <summary>{counted(total, name)}</summary>
      <ul class="urls changes">{children}</ul>
      {total > children.length && <p class="hint">And {grouped(total - children.length)} more.</p>}
    </details>
  );
}

function FindingRow({ finding, list }: { finding: ComparedFinding; list: keyof typeof FINDING_LISTS }): Part {
  const [[url, others], remark] = [pagesOfFinding(finding), remarkOn(finding)];
  return (
    <li>
      <Badge tone={remark ? 'warn' : FINDING_LISTS[list]}>{capitalised(remark ?? list)}</Badge>
      <span>
        <strong>{findingHeadingOf(finding)}</strong> {list === 'fixed' ? <WebLink url={url} /> : <PageLink id={url} />}
        {others > 0 && ` and ${counted(others, 'other')}`}
      </span>
    </li>
  );
}

type Figure = (figures: ScanChanges['trend'][number]['figures']) => number;

const PLOTTED: [name: string, figure: Figure][] = [
  // A partial scan must not look like progress.
  ['Findings', ({ findings, unchecked }) => findings + unchecked],
  ['Clusters that need work', ({ clusters }) => clusters.total - clusters.resolved],
  ['Duplicates', ({ pages }) => pages.duplicates],
  ['Pages', ({ pages }) => pages.total],
];

export function TrendCard({ trend = [] }: { trend: ScanChanges['trend'] | undefined }): Part {
  if (trend.length < 2) return <></>;
  return (
    <Card
      title="Trend"
      tools={
        <span class="hint">
          {counted(trend.length, 'scan')} since <Time at={trend[0].finishedAt} />
        </span>
      }
    >
      <Figures
        items={PLOTTED.map(([name, figure]) => {
          const values = trend.map(({ figures }) => figure(figures));
          return [
            name,
            grouped(values[values.length - 1]),
            [<LineChart values={values} />, `From ${grouped(values[0])}`],
          ];
        })}
      />
    </Card>
  );
}
