// The process that reads documents. A few kilobytes of PDF or ZIP may unpack to gigabytes, in buffers that no thread's
// limits cover. So one thread reads, and the main one watches the memory of the whole process.
import { fileURLToPath } from 'node:url';
import { Worker, isMainThread, parentPort } from 'node:worker_threads';
import { UnreadableDocument, type DocumentFault, type DocumentText } from '../../formats/documents/document.js';

export type DocumentSource = { format: 'markdown'; content: string } | { format: 'pdf' | 'docx'; content: Uint8Array };

export type Reading = DocumentText | { fault: DocumentFault };

export interface ReaderReply {
  reading: Reading;
  /** Its thread has ended, or it holds so much memory that the next document would be blamed for it. */
  isSpent: boolean;
}

const WATCH_MS = 20;

function watch(mostBytes: number): void {
  const worker = new Worker(new URL(import.meta.url));
  let timer: NodeJS.Timeout | undefined;
  function reply(reading: Reading, isStopped = false): void {
    clearInterval(timer);
    process.send?.({ reading, isSpent: isStopped || process.memoryUsage.rss() > mostBytes / 2 });
  }
  worker.on('message', reply).on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    reply({ fault: 'memory' }, true);
  });
  process.on('message', (source) => {
    timer = setInterval(() => {
      if (process.memoryUsage.rss() <= mostBytes) return;
      void worker.terminate();
      reply({ fault: 'memory' }, true);
    }, WATCH_MS);
    worker.postMessage(source);
  });
  process.on('disconnect', () => process.exit());
  // A signal to the whole group is for the service, which still answers the requests that are under way.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
}

async function textOf({ format, content }: DocumentSource): Promise<DocumentText> {
  if (format === 'markdown') return (await import('../../formats/documents/markdown.js')).readMarkdown(content);
  if (format === 'docx') return (await import('../../formats/documents/word.js')).readWord(content);
  const { readPdf } = await import('../../formats/documents/pdf.js');
  const { pdfTextOf } = await import('../../core/documents/pdf-text.js');
  // The build puts them there. pdf.js wants a slash at the end on Windows too.
  return pdfTextOf(await readPdf(content, `${fileURLToPath(new URL('cmaps', import.meta.url))}/`));
}

const faultOf = (error: unknown): Reading => ({ fault: error instanceof UnreadableDocument ? error.fault : 'damaged' });

if (isMainThread) watch(Number(process.argv[2]));
else {
  // pdf.js leaves some unhandled in a damaged file, beside the one that it reports.
  process.on('unhandledRejection', () => {});
  parentPort?.on('message', (source: DocumentSource) => {
    void textOf(source)
      .catch(faultOf)
      .then((reading) => parentPort?.postMessage(reading));
  });
}
