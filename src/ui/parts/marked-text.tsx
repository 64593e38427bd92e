import type { Child } from 'hono/jsx';
import { grouped } from '../../util/figures.js';
import { appendTo } from '../../util/lists.js';
import { firstCharacters } from '../../util/strings.js';
import { piecesByLine, type Mark, type Piece } from '../pieces.js';
import type { Part } from './basics.js';

/** In UTF-16 units. A browser would take seconds to lay out more. */
export const LONGEST_TEXT = 200_000;

/** `source` has a class for its colour after it. */
export type Kind = 'shared' | 'changed' | 'reworded' | 'template' | `source ${string}`;

interface MarkedTextProps {
  page: { text: string; lang: string };
  label: string;
  /** Where they overlap, the first counts. */
  marks: Mark<Kind>[];
  /** What stands before the word at an offset. */
  flags?: [offset: number, flag: Child][];
  longest?: number;
}

export const langOf = ({ lang }: { lang: string }): string | undefined => (lang === 'und' ? undefined : lang);

export function MarkedText({ page, label, marks, flags = [], longest = LONGEST_TEXT }: MarkedTextProps): Part {
  const text = firstCharacters(page.text, longest);
  const flagsAt = new Map<number, Child[]>();
  for (const [offset, flag] of flags) appendTo(flagsAt, offset, flag);
  const lines = piecesByLine(text, marks, [...flagsAt.keys()]);
  return (
    <div class="text" role="group" aria-label={label} tabindex={0}>
      <div lang={langOf(page)}>
        {lines.map((pieces) => (
          <p dir="auto">{pieces.map((piece) => [flagsAt.get(piece.start), wrapped(piece)])}</p>
        ))}
      </div>
      {lines.length === 0 && <p class="hint">It has no main text.</p>}
      {text.length < page.text.length && (
        <p class="hint">
          The last {grouped(page.text.length - text.length)} characters are not shown. They count in the figures.
        </p>
      )}
    </div>
  );
}

function wrapped({ text, kind }: Piece<Kind>): Child {
  if (kind === undefined) return text;
  if (kind === 'template') return <i class="template">{text}</i>;
  return kind === 'changed' ? <b class="changed">{text}</b> : <mark class={kind}>{text}</mark>;
}

export const Legend = ({ items }: { items: ([Kind | undefined, string] | false)[] }): Part => (
  <ul class="legend" aria-label="How the text is marked">
    {items.map((item) => item && <li>{wrapped({ start: 0, kind: item[0], text: item[1] })}</li>)}
  </ul>
);
