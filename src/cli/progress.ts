const REDRAW_MS = 100;
const LOG_LINE_MS = 5000;

/** Progress on standard error: one line that is redrawn on a terminal, and a line now and then anywhere else. */
export class Progress {
  readonly #isTerminal = process.stderr.isTTY;
  #shownAt = Date.now();

  show(status: string): void {
    if (Date.now() - this.#shownAt < (this.#isTerminal ? REDRAW_MS : LOG_LINE_MS)) return;
    this.#shownAt = Date.now();
    process.stderr.write(this.#isTerminal ? `\r${status}\x1b[K` : `${status}\n`);
  }

  clear(): void {
    if (this.#isTerminal) process.stderr.write('\r\x1b[K');
  }
}
