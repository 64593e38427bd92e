import { LineSplitter, withLineFeeds, type Line, type MeasuredLine } from '../formats/lines.js';

/** Servers take 8 KB for a target and for each header, and may log a byte as four characters. */
const LONGEST_LINE = 128 * 1024;

export interface FileLine extends Line {
  /** `long`: the text is left out. `open`: no line break follows, so a server may still be writing it. */
  flaw?: 'long' | 'open';
}

/** Pieces of text as batches of the lines that are not blank. If the text is cut, so is its last line, which is dropped. */
export async function* linesOf(texts: AsyncIterable<string>, isCut: () => boolean): AsyncGenerator<FileLine[], void> {
  const splitter = new LineSplitter(LONGEST_LINE);
  // A log that was truncated while a server held it open starts with a run of zero bytes.
  for await (const text of withLineFeeds(texts))
    yield splitter.write(text.replaceAll('\0', '')).map(lineOf).filter(isFilled);
  if (!isCut()) yield [{ flaw: 'open' as const, ...lineOf(splitter.end()) }].filter(isFilled);
}

function lineOf({ text, number, length }: MeasuredLine): FileLine {
  if (length > LONGEST_LINE) return { text, number, flaw: 'long' };
  // Files that were joined have a byte order mark each, and DOS ends a file with a mark of its own.
  return { text: text === '\x1a' ? '' : text.startsWith('\ufeff') ? text.slice(1) : text, number };
}

const isFilled = ({ text, flaw }: FileLine): boolean => flaw === 'long' || /\S/.test(text);
