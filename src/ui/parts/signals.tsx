// The fingerprints of two pages: their keywords, their segments and the five variants.
import type { Child } from 'hono/jsx';
import type { Side, SideBySide } from '../../contract/evidence.js';
import { VARIANTS } from '../../core/match/methods.js';
import { counted, grouped } from '../../util/figures.js';
import { METHOD_NAMES } from '../wording.js';
import { Badge, Card, Hidden, Table, type Part } from './basics.js';
import { Meter } from './charts.js';
import { langOf } from './marked-text.js';
import { shortened } from './names.js';

const MOST_SEGMENTS = 200;
const SEGMENT_EXCERPT = 70;

export function Signals({ sides, isBrief }: { sides: SideBySide; isBrief: boolean }): Part {
  const { a, b, comparison } = sides;
  const { shared, total } = comparison.signals.segments;
  const level = isBrief ? 'h4' : 'h2';
  return (
    <>
      <div class="columns">
        <Card title="Keywords and their weights" level={level}>
          <Keywords pages={{ A: a, B: b }} />
        </Card>
        <Card title="The five variants" level={level}>
          <Variants sides={sides} />
        </Card>
      </div>
      <Card title="Segments" level={level}>
        <p>
          <strong>
            {grouped(shared)} of {counted(total, 'segment')}
          </strong>{' '}
          are equal, word for word. A segment has about 30 words; a filled square is one that both texts have.
        </p>
        <Segments name="A" side={a} other={b} isBrief={isBrief} />
        <Segments name="B" side={b} other={a} isBrief={isBrief} />
      </Card>
    </>
  );
}

/** A column of weights for each page, by its head. */
export function Keywords({ pages }: { pages: Record<string, Pick<Side, 'keywords' | 'lang'>> }): Part {
  const all = Object.values(pages).flatMap((page) => page.keywords.map((keyword) => ({ ...keyword, lang: page.lang })));
  const terms = all.filter(({ term }, i) => all.findIndex((other) => other.term === term) === i);
  const heaviest = Math.max(...all.map(({ weight }) => weight));
  if (terms.length === 0) return <p class="hint">There are no keywords.</p>;
  const cellOf = (weight: number | undefined): Child =>
    weight === undefined ? (
      <span class="hint">
        <span aria-hidden="true">–</span>
        <Hidden>not a keyword</Hidden>
      </span>
    ) : (
      <Meter share={weight / heaviest} text={`${(weight * 100).toFixed(1)}%`} />
    );
  return (
    <table class="compact">
      <thead>
        <tr>
          {['Keyword', ...Object.keys(pages)].map((head) => (
            <th scope="col">{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {terms.map((keyword) => (
          <tr>
            <th scope="row">
              <bdi lang={langOf(keyword)}>{shortened(keyword.word, SEGMENT_EXCERPT)}</bdi>
            </th>
            {Object.values(pages).map(({ keywords }) => (
              <td>{cellOf(keywords.find(({ term }) => term === keyword.term)?.weight)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Variants({ sides: { a, b, comparison } }: { sides: SideBySide }): Part {
  const { signals } = comparison;
  const detailOf = (variant: (typeof VARIANTS)[number]): Child =>
    variant === 'keywordOrderWeighted' || variant === 'keywordSetWeighted' ? (
      `Weight distance ${signals.weightDistance.toFixed(4)}`
    ) : (
      <>
        A <code>{a.fingerprints[variant].slice(0, 10)}</code> B <code>{b.fingerprints[variant].slice(0, 10)}</code>
      </>
    );
  return (
    <ol class="variants">
      {VARIANTS.map((variant, i) => (
        <li>
          <div>
            {i + 1}. {METHOD_NAMES[variant]}
            <small>{detailOf(variant)}</small>
          </div>
          {signals[variant] ? <Badge tone="warn">Match</Badge> : <Badge>No match</Badge>}
        </li>
      ))}
    </ol>
  );
}

function Segments({ name, side, other, isBrief }: { name: string; side: Side; other: Side; isBrief: boolean }): Part {
  const theirs = new Set(other.segments);
  const shown = side.segments.slice(0, MOST_SEGMENTS).map((signature, i) => {
    const { start = 0, end = 0 } = side.segmentPlaces.at(i) ?? {};
    return {
      signature,
      isShared: theirs.has(signature),
      excerpt: shortened(side.text.slice(start, end), SEGMENT_EXCERPT),
    };
  });
  const equal = side.segments.filter((signature) => theirs.has(signature)).length;
  return (
    <div class="segments">
      <span class="letter">{name}</span>
      <div class="squares">
        {shown.map(({ isShared }) => (
          <span class={isShared ? 'equal' : undefined} />
        ))}
        {shown.length < side.segments.length && `and ${grouped(side.segments.length - shown.length)} more`}
        <Hidden>
          {equal} of {side.segments.length} are equal.
        </Hidden>
      </div>
      {!isBrief && shown.length > 0 && (
        <details>
          <summary>The segments of {name}</summary>
          <Table
            caption={`The segments of ${name}`}
            rows={shown}
            columns={[
              { head: 'Starts with', look: 'main', cell: ({ excerpt }) => <bdi>{excerpt}</bdi> },
              { head: 'Signature', cell: ({ signature }) => <code>{signature.slice(0, 10)}</code> },
              { head: 'In both', cell: ({ isShared }) => (isShared ? 'Yes' : 'No') },
            ]}
          />
        </details>
      )}
    </div>
  );
}
