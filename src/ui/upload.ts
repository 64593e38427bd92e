import { Readable } from 'node:stream';
import type { ReadableStream as NodeStream } from 'node:stream/web';
import { Busboy, type BusboyInstance } from '@fastify/busboy';
import { Problem } from '../contract/problem.js';

const LIMITS = { fields: 10, fieldSize: 4096, files: 1000 };

type Chunks = AsyncIterator<Uint8Array, undefined>;

interface Upload {
  name: string;
  content: ReadableStream<Uint8Array>;
  /** Those that stand before it in the form. */
  fields: ReadonlyMap<string, string>;
}

/** Gives each file of a form to `take` as it arrives, one at a time, so that a file may be of any size. */
export async function eachUpload(request: Request, take: (upload: Upload) => Promise<void>): Promise<void> {
  const parser = parserFor(request);
  const fields = new Map<string, string>();
  const files: Readable[] = [];
  let taken = Promise.resolve();
  let hasMore = false;
  parser.on('filesLimit', () => (hasMore = true));
  parser.on('field', (name, value) => fields.set(name, value));
  parser.on('file', (_field, file, name) => {
    files.push(file.on('error', () => {}));
    if (!name) return void file.resume();
    const chunks = file.iterator({ destroyOnReturn: false }) as Chunks;
    const upload = { name, content: webStreamOf(chunks), fields: new Map(fields) };
    taken = taken
      .then(() => take(upload))
      .finally(async () => {
        // What is left unread stands before the next file, and does not flow while an iterator is open.
        await chunks.return?.();
        file.resume();
      });
    taken.catch(() => {});
  });
  try {
    await new Promise((resolve, reject) => {
      parser.on('finish', resolve).on('error', reject);
      Readable.fromWeb(request.body as NodeStream)
        .on('error', reject)
        .pipe(parser);
    });
  } catch (cause) {
    for (const file of files) file.destroy(cause as Error);
    await taken.catch(() => {});
    throw broken(cause);
  }
  await taken;
  if (hasMore)
    throw new Problem(
      'invalid_request',
      'Only the first 1,000 files were read. Choose the others, or join them into one.',
    );
}

/** Nothing is read until it is asked for. */
function webStreamOf(chunks: Chunks): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller): Promise<void> {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    },
    { highWaterMark: 0 },
  );
}

const broken = (cause: unknown): Problem => new Problem('malformed_request', 'The upload arrived broken.', { cause });

function parserFor({ headers }: Request): BusboyInstance {
  try {
    return Busboy({ headers: { 'content-type': headers.get('content-type') ?? '' }, limits: LIMITS });
  } catch (cause) {
    throw broken(cause);
  }
}
