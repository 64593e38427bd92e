import { parentPort } from 'node:worker_threads';
import { Channel } from '../../dist/workers/channel.js';

new Channel(parentPort, {
  echo: (value) => value,
  exit: () => process.exit(1),
  spin() {
    for (;;);
  },
  /** Answers, and then dies with no task to blame. */
  dieLater() {
    setImmediate(() => {
      throw new Error('Late');
    });
  },
  close() {},
});
