// Which lines of a PDF are one paragraph, within a column and from one column or page to the next.
import { isRightToLeft, joinedLines, quantile, shareBaseline, type TextLine } from './lines.js';

export interface LinedParagraph {
  lines: string[];
  size: number;
}

/** Type that differs by less is of one size. */
const SAME_SIZE = 0.08;

/** Lines that are this much further apart than usual have space between them. */
const SPACED = 1.2;

/** In ems. */
const [INDENT, RAGGED, SINGLE_SPACING, DOUBLE_SPACING] = [0.7, 2, 1.2, 2.4];

const ENDS_SENTENCE = /[.!?:。！？]["'”’»)\]」]*\d*$/;
const BULLET = /^[•◦▪▫■●○‣∙]/;
const FIRST_WORD = /^(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\S+)/u;

interface SetLine extends TextLine {
  column: number;
  /** What is left of its column after it. */
  room: number;
}

export function paragraphsOf(columns: TextLine[][], bodySize: number): LinedParagraph[] {
  const lines = columns.flatMap(setLinesOf);
  const leadings = lines
    .slice(1)
    .flatMap((line, i) => (follows(lines[i], line) && fills(lines[i], line) ? leadingOf(lines[i], line) : []));
  const leading = Math.min(DOUBLE_SPACING, Math.max(SINGLE_SPACING, quantile(leadings, 0.5) ?? 0));
  const paragraphs: LinedParagraph[] = [];
  type Open = { paragraph: LinedParagraph; last: SetLine };
  let [latest, body]: (Open | undefined)[] = [];
  for (const line of lines) {
    // Footnotes stand between the parts of a paragraph that goes on in the next column.
    const resumed = body && body.last.column !== line.column && !ENDS_SENTENCE.test(body.last.text) ? body : undefined;
    const open: Open | undefined = [latest, resumed].find(
      (one) => one !== undefined && continues(one.last, line, leading),
    );
    const paragraph: LinedParagraph = open?.paragraph ?? { lines: [], size: line.size };
    if (open === undefined) paragraphs.push(paragraph);
    paragraph.lines.push(line.text);
    latest = { paragraph, last: line };
    if (line.size > (1 - SAME_SIZE) * bodySize) body = latest;
  }
  return paragraphs;
}

function setLinesOf(pieces: TextLine[], column: number): SetLine[] {
  const lines = joinedLines(pieces, shareBaseline);
  // A few lines may stick out into the margin.
  const start = quantile(
    lines.map(({ left }) => left),
    0.1,
  );
  const end = quantile(
    lines.map(({ right }) => right),
    0.9,
  );
  return lines.map((line) => ({
    ...line,
    column,
    room: isRightToLeft(line.text) ? line.left - start : end - line.right,
  }));
}

const leadingOf = (above: TextLine, below: TextLine): number => (below.y - above.y) / below.size;

const follows = (above: SetLine, below: SetLine): boolean => above.column === below.column && below.y > above.y;

/** Whether the next line's first word had no room on this one. */
function fills({ room, size }: SetLine, { text, left, right }: TextLine): boolean {
  const word = ((right - left) * (FIRST_WORD.exec(text)?.[0].length ?? 0)) / text.length;
  return room < word + RAGGED * size;
}

function continues(last: SetLine, line: SetLine, leading: number): boolean {
  if (Math.abs(last.size - line.size) > SAME_SIZE * line.size || BULLET.test(line.text)) return false;
  const isBelow = follows(last, line);
  if (isBelow && leadingOf(last, line) > SPACED * leading) return false;
  if (ENDS_SENTENCE.test(last.text))
    return fills(last, line) && !(isBelow && line.left - last.left > INDENT * line.size);
  return fills(last, line) || /^\p{Ll}/u.test(line.text);
}
