import { fork, type ChildProcess } from 'node:child_process';
import pLimit from 'p-limit';
import { packageFile } from '../../util/package-files.js';
import type { DocumentSource, ReaderReply, Reading } from './reader-entry.js';

const PROCESSES = 2;
const IDLE_MS = 10_000;

export interface ReaderLimits {
  bytes: number;
  ms: number;
}

/** Processes that read one document at a time. Each starts when it is needed, and ends when it has been idle. */
export class DocumentReaders {
  readonly #limits: ReaderLimits;
  readonly #turns = pLimit(PROCESSES);
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>();

  constructor(limits: ReaderLimits) {
    this.#limits = limits;
  }

  read(source: DocumentSource): Promise<Reading> {
    return this.#turns(async () => {
      const [child = this.#start()] = this.#idle.keys();
      this.#take(child);
      const { reading, isSpent } = await this.#ask(child, source);
      if (isSpent) this.#end(child);
      else this.#idle.set(child, setTimeout(() => this.#end(child), IDLE_MS).unref());
      return reading;
    });
  }

  #start(): ChildProcess {
    const child = fork(packageFile('dist/program/reader-entry.js'), [String(this.#limits.bytes)], {
      execArgv: ['--disallow-code-generation-from-strings'],
      serialization: 'advanced',
      stdio: 'ignore',
    });
    // Only the timer of a document that is being read keeps a command from ending.
    child.unref();
    child.channel?.unref();
    return child.on('exit', () => this.#take(child));
  }

  #ask(child: ChildProcess, source: DocumentSource): Promise<ReaderReply> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => settle({ reading: { fault: 'time' }, isSpent: true }), this.#limits.ms);
      function settle(outcome: ReaderReply | Error): void {
        clearTimeout(timer);
        child.off('message', settle).off('error', settle).off('exit', exited);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      }
      // A system that runs out of memory kills the largest process.
      const exited = (code: number | null, signal: string | null): void =>
        settle(
          signal === 'SIGKILL'
            ? { reading: { fault: 'memory' }, isSpent: true }
            : new Error(`The reader of documents has exited with ${signal ?? code}.`),
        );
      child.on('message', settle).on('error', settle).on('exit', exited);
      // If it cannot be sent, the process has ended, which is reported.
      child.send(source, () => {});
    });
  }

  #take(child: ChildProcess): void {
    clearTimeout(this.#idle.get(child));
    this.#idle.delete(child);
  }

  #end(child: ChildProcess): void {
    this.#take(child);
    child.kill('SIGKILL');
  }
}
