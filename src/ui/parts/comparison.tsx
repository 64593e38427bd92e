import type { Child } from 'hono/jsx';
import type { RuleQuery } from '../../client/inputs.js';
import type { Side, SideBySide } from '../../contract/evidence.js';
import type { Stretch } from '../../core/fingerprint/stretches.js';
import { counted, percent } from '../../util/figures.js';
import { marked } from '../pieces.js';
import { RELATION_SENTENCES, ruleInWords } from '../wording.js';
import { Badge, Card, type Part } from './basics.js';
import { Strip } from './charts.js';
import { LONGEST_TEXT, Legend, MarkedText } from './marked-text.js';
import { figureOf } from './method-figure.js';
import { PageName } from './names.js';
import { RewriteBadge, RewritesGap, SentencePairs } from './rewrites.js';
import { Signals } from './signals.js';

interface ComparisonProps {
  sides: SideBySide;
  rule: Required<RuleQuery>;
  /** Sets its anchors apart, where a document has several. */
  prefix?: string;
  /** For one among several: less text, and no table of the segments. */
  brief?: { longest: number };
}

export function ComparisonView({ sides, rule, prefix, brief }: ComparisonProps): Part {
  const { duplicate, relation, passages, omittedPassages, rewrite, rewritesGap } = sides.comparison;
  const sentences = rewrite?.passages ?? [];
  const [[figure, measure], byPassages] = [figureOf(rule.method, sides.comparison), rule.method === 'passages'];
  const marks =
    counted(passages.length + omittedPassages, 'shared passage') +
    (omittedPassages > 0 ? ', the longest of them marked' : '');
  const mildTone = rewrite || rewritesGap ? 'plain' : 'good';
  return (
    <>
      <div class="verdict">
        <p class="score">
          {figure} <small>{rewrite && byPassages ? 'similar in wording' : measure}</small>
        </p>
        <div>
          {rewrite && (
            <p class="ruling">
              <RewriteBadge rewrite={rewrite} /> {percent(rewrite.coverage)} of A says what B says.
            </p>
          )}
          <p class="ruling">
            <Badge tone={duplicate ? 'bad' : mildTone}>{duplicate ? 'Duplicates' : 'Not duplicates'}</Badge>{' '}
            {byPassages ? RELATION_SENTENCES[relation] : `Two pages are duplicates if ${ruleInWords(rule)}.`}
          </p>
          <p class="hint">
            {byPassages
              ? `${marks}. Two pages are duplicates if ${ruleInWords(rule)}.`
              : `This method also counts the template. Outside that, the texts have ${marks}.`}
          </p>
        </div>
        <Legend
          items={[
            ['shared', 'Shared'],
            ['changed', 'Changed'],
            sentences.length > 0 && ['reworded', 'Reworded'],
            ['template', 'Template, not counted'],
            [undefined, 'Its own'],
          ]}
        />
      </div>
      <RewritesGap gap={rewritesGap} />
      <Panes sides={sides} prefix={prefix} longest={brief?.longest} />
      {rewrite && brief === undefined && (
        <Card title={counted(sentences.length, `${rewrite.translated ? 'translated' : 'reworded'} sentence`)}>
          <SentencePairs rewrite={rewrite} names={['In A', 'In B']} />
        </Card>
      )}
      <Signals sides={sides} isBrief={brief !== undefined} />
    </>
  );
}

type PanesProps = Pick<ComparisonProps, 'sides' | 'prefix'> & { longest?: number };

/** The two texts, side by side. */
export function Panes({ sides: { a, b, comparison }, prefix = '', longest = LONGEST_TEXT }: PanesProps): Part {
  const [{ passages }, sentences] = [comparison, comparison.rewrite?.passages ?? []];
  const flagsOf = (own: 'A' | 'B', other: 'A' | 'B'): [number, Child][] =>
    [passages, sentences].flatMap((places) =>
      places.map(({ start, matchStart }, i): [number, Child] => {
        const [sign, name] = places === passages ? [`${i + 1}`, 'Passage'] : [`R${i + 1}`, 'Reworded sentence'];
        const offsets = { A: start, B: matchStart };
        const href = offsets[other] < longest ? `#${prefix}${other}${sign}` : undefined;
        const label = href && `${name} ${sign}: show it in ${other}`;
        return [
          offsets[own],
          <a class="flag" id={`${prefix}${own}${sign}`} href={href} aria-label={label} title={label}>
            {sign}
          </a>,
        ];
      }),
    );
  return (
    <div class="panes">
      <Pane
        name="A"
        side={a}
        note={`${percent(comparison.coverage)} found in B`}
        reworded={sentences}
        flags={flagsOf('A', 'B')}
        longest={longest}
      />
      <Pane
        name="B"
        side={b}
        note={`${percent(comparison.matchCoverage)} found in A`}
        reworded={sentences.map(({ matchStart, matchEnd }) => ({ start: matchStart, end: matchEnd }))}
        flags={flagsOf('B', 'A')}
        longest={longest}
      />
    </div>
  );
}

interface PaneProps {
  name: string;
  side: Side;
  note: string;
  reworded: Stretch[];
  flags: [number, Child][];
  longest: number;
}

/** More stretches than this could not be told apart in a strip. */
const MOST_IN_STRIP = 1000;

function Pane({ name, side, note, reworded, flags, longest }: PaneProps): Part {
  const marks = [
    ...marked('changed' as const, side.changed),
    ...marked('shared' as const, side.shared),
    ...marked('reworded' as const, reworded),
    ...marked('template' as const, [...side.template, ...side.ignored]),
  ];
  const drawn = marks.length > MOST_IN_STRIP ? marks.filter(({ kind }) => kind === 'shared') : marks;
  return (
    <div class="pane">
      <div class="pane-head">
        <span class="letter">{name}</span>
        <PageName page={side} />
        <p class="hint">
          {counted(side.words, 'word')}, {note}
        </p>
        <Strip look="map" length={side.text.length} marks={drawn.toReversed()} />
      </div>
      <MarkedText page={side} label={`Text ${name}`} marks={marks} flags={flags} longest={longest} />
    </div>
  );
}
