// Sizes are attributes of SVG, because the Content-Security-Policy allows no style attribute.
import { grouped } from '../../util/figures.js';
import type { Mark } from '../pieces.js';
import { shareInWords } from '../wording.js';
import { Hidden, type Part } from './basics.js';

const ofAll = (share: number): string => `${(100 * (share || 0)).toFixed(2)}%`;

/** Stretches of a whole of this length. Later ones are drawn on top. It only repeats what the text says. */
export const Strip = ({ marks, length, look }: { marks: Mark<string>[]; length: number; look: string }): Part => (
  <svg class={`strip ${look}`} aria-hidden="true">
    {marks.map(({ kind, start, end }) => (
      <rect class={kind} x={ofAll(start / length)} width={ofAll((end - start) / length)} height="100%" />
    ))}
  </svg>
);

export const Meter = ({ share, text = shareInWords(share) }: { share: number; text?: string }): Part => (
  <span class="meter">
    <Strip look="short" length={1} marks={[{ kind: 'filled', start: 0, end: share }]} />
    <span>{text}</span>
  </span>
);

export interface Bar {
  label: string;
  count: number;
  isMarked: boolean;
  href: string | undefined;
}

export function Histogram({ bars, unit }: { bars: Bar[]; unit: string }): Part {
  const most = Math.max(1, ...bars.map(({ count }) => count));
  // The few pages that matter would vanish beside the many that are unique.
  const heightOf = (count: number): number => (count === 0 ? 0 : Math.max(0.015, count / most));
  return (
    <ol class="histogram">
      {bars.map(({ label, count, isMarked, href }) => (
        <li class={isMarked ? 'marked' : undefined}>
          {href === undefined ? (
            <span class="band">{label}</span>
          ) : (
            <a class="band" href={href}>
              {label}
            </a>
          )}
          <svg class="upright" aria-hidden="true">
            <rect y={ofAll(1 - heightOf(count))} width="100%" height={ofAll(heightOf(count))} rx="2" />
          </svg>
          <svg class="lying" aria-hidden="true">
            <rect width={ofAll(heightOf(count))} height="100%" rx="2" />
          </svg>
          <span class="count">
            {grouped(count)}
            <Hidden> {unit}</Hidden>
          </span>
        </li>
      ))}
    </ol>
  );
}

/** Two values or more, at even steps, above a line for zero. */
export function LineChart({ values }: { values: number[] }): Part {
  const most = Math.max(1, ...values);
  const points = values.map((value, i) => ({ value, x: ofAll(i / (values.length - 1)), y: ofAll(1 - value / most) }));
  return (
    <svg class="line-chart" role="img" aria-label={values.map(grouped).join('; ')}>
      <line class="zero" x2="100%" y1="100%" y2="100%" />
      {points.slice(1).map(({ x, y }, i) => (
        <line x1={points[i].x} y1={points[i].y} x2={x} y2={y} />
      ))}
      {points.map(({ value, x, y }) => (
        <circle cx={x} cy={y} r="3.5">
          <title>{grouped(value)}</title>
        </circle>
      ))}
    </svg>
  );
}
