import type { Admission } from './admission.js';

/** A snapshot keeps the store from reusing its log, so none is held for a receiver that has stopped. */
const LONGEST_STALL_MS = 2 * 60_000;

/**
 * A body that `produce` writes from within one snapshot, as fast as the receiver reads. A failure before the first text
 * is thrown, and so gets its own status. A later one breaks the body off.
 */
export function pushed(
  admission: Admission,
  produce: (send: (text: string) => Promise<void>) => Promise<void>,
): Promise<ReadableStream<Uint8Array>> {
  const reservation = admission.reservation();
  reservation.enter('exports');
  let controller: TransformStreamDefaultController<Uint8Array>;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (given) => void (controller = given),
  });
  const writer = writable.getWriter();
  return new Promise((resolve, reject) => {
    async function send(text: string): Promise<void> {
      resolve(readable);
      const timer = setTimeout(() => reservation.evictIfStalled(), LONGEST_STALL_MS).unref();
      await reservation
        .fromClient(writer.write(Buffer.from(text)), () => text.length)
        .finally(() => clearTimeout(timer));
    }
    produce(send)
      .then(() => writer.close())
      .catch((error: Error) => {
        reject(error);
        controller.error(error);
      })
      .finally(() => reservation.leave());
  });
}
