import { scramble } from '../dist/core/text/hash.js';

/** Numbers from 0 up to 1 that depend on the seed alone, so that training gives the same model each time. */
export function randomNumbers(seed) {
  let state = seed;
  return () => (scramble((state = (state + 0x9e3779b9) | 0)) >>> 0) / 2 ** 32;
}
