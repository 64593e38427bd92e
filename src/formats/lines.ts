export interface Line {
  text: string;
  number: number;
}

/** A line that is too long has its `length`, but no text. */
export interface MeasuredLine extends Line {
  length: number;
}

/** Turns CR and CRLF into LF, in text that comes in pieces. */
export async function* withLineFeeds(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let followsCr = false;
  for await (const text of texts) {
    if (text === '') continue;
    yield (followsCr ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n');
    followsCr = text.endsWith('\r');
  }
}

/** Cuts text at LF as it arrives. `node:readline` would hold a line of any length. */
export class LineSplitter {
  #line: MeasuredLine;

  constructor(
    private readonly longest: number,
    firstNumber = 1,
  ) {
    this.#line = { text: '', number: firstNumber, length: 0 };
  }

  /** Returns the lines that this piece completes. */
  write(text: string): MeasuredLine[] {
    const lines: MeasuredLine[] = [];
    text.split('\n').forEach((part, index) => {
      if (index > 0) lines.push(this.end());
      this.#line.length += part.length;
      this.#line.text = this.#line.length > this.longest ? '' : this.#line.text + part;
    });
    return lines;
  }

  /** Returns what follows the last line end. */
  end(): MeasuredLine {
    const line = this.#line;
    this.#line = { text: '', number: line.number + 1, length: 0 };
    return line;
  }
}
