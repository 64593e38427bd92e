import type { RuleQuery } from '../../client/inputs.js';
import type { Overview } from '../../contract/evidence.js';
import { counted, grouped, percent } from '../../util/figures.js';
import { portion, portions } from '../wording.js';
import { Card, Figures, Notice, type Part } from './basics.js';
import { Histogram, Strip, type Bar } from './charts.js';

const PARTS = [
  ['unique', 'Unique', 'on primaries and unique pages'],
  ['duplicated', 'Duplicated', 'on the other pages of clusters'],
  ['template', 'Template', 'repeated across the site'],
] as const;

interface SummaryProps {
  overview: Overview;
  rule: Required<RuleQuery>;
  /** The address of the clusters from a threshold. */
  clustersFrom?: (threshold: number) => string;
}

export function Summary({ overview, rule, clustersFrom }: SummaryProps): Part {
  const { similarity, sampledPages } = overview;
  const bars = similarity.map(({ from, pages: count }, i): Bar => {
    const to = similarity.at(i + 1)?.from;
    return {
      label: bandName(from, to),
      count,
      isMarked: rule.method === 'passages' && from >= rule.threshold,
      href: from === 0 ? undefined : clustersFrom?.(from),
    };
  });
  return (
    <>
      <OverviewFigures overview={overview} />
      <div class="columns">
        <Card title="What the text is made of">
          <Composition words={overview.words} />
        </Card>
        <Card title="How similar the pages are">
          <Histogram bars={bars} unit="pages" />
          <p class="hint">
            Pages by their similarity to the closest other page, in percent.
            {rule.method === 'passages' && ` From ${percent(rule.threshold)}, they are duplicates.`}
          </p>
        </Card>
      </div>
      <SamplingNotice pages={sampledPages} />
    </>
  );
}

export const OverviewFigures = ({ overview: { pages, words, clusters } }: { overview: Overview }): Part => (
  <Figures
    items={[
      ['Pages', grouped(pages.total), `with ${counted(words.total, 'word')}`],
      ['Unique pages', grouped(pages.unique), `${portion(pages.unique, pages.total)} have no duplicate`],
      [
        'Duplicates',
        grouped(pages.duplicates),
        `${portion(pages.duplicates, pages.total)} repeat much of another’s text`,
      ],
      ['Clusters that need work', grouped(clusters.total - clusters.resolved), `of ${grouped(clusters.total)} in all`],
    ]}
  />
);

function bandName(from: number, to: number | undefined): string {
  const [first, last] = [Math.round(100 * from), Math.round(100 * (to ?? 0)) - 1];
  return last > first ? `${first}–${last}` : String(first);
}

function Composition({ words }: { words: Overview['words'] }): Part {
  let end = 0;
  const marks = PARTS.map(([kind]) => ({ kind, start: end, end: (end += words[kind]) }));
  const shares = portions(PARTS.map(([kind]) => words[kind]));
  return (
    <>
      <Strip look="tall" length={words.total} marks={marks} />
      <dl class="composition">
        {PARTS.map(([kind, name, meaning], i) => (
          <div class={kind}>
            <dt>{name}</dt>
            <dd class="share">{shares[i]}</dd>
            <dd class="note">
              {counted(words[kind], 'word')} {meaning}
            </dd>
          </div>
        ))}
      </dl>
      <p class="hint">Of the main text. Menus, banners and footers are stripped before anything is counted.</p>
    </>
  );
}

export const SamplingNotice = ({ pages }: { pages: number }): Part =>
  pages === 0 ? (
    <></>
  ) : (
    <Notice>
      For {counted(pages, 'page')} with text that very many pages share, only a sample of those was compared.
    </Notice>
  );
