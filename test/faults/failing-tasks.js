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
    // An error comes by another port than the answer, and may overtake it.
    setTimeout(() => {
      throw new Error('Late');
    }, 500);
  },
  close() {},
});
