// Compares the watch's fetches with those that round-robin needs for the same staleness.
// Usage: node bench/freshness/run.js [DAILY_BUDGET...]
import { simulate } from './simulation.js';

const SEEDS = [1, 2, 3, 4, 5];

const budgets = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [500, 1000, 3000];

console.log('budget  seed  fetches  staleness  round-robin  ratio  longest wait');
for (const dailyBudget of budgets) {
  for (const randomSeed of SEEDS) {
    const { fetches, staleness, roundRobin, longestWaitDays } = await simulate({ dailyBudget, randomSeed });
    const cells = [
      [dailyBudget, 6],
      [randomSeed, 4],
      [fetches, 7],
      [`${(100 * staleness).toFixed(1)}%`, 9],
      [roundRobin, 11],
      [(fetches / roundRobin).toFixed(2), 5],
      [`${longestWaitDays.toFixed(0)} days`, 12],
    ];
    console.log(cells.map(([value, width]) => String(value).padStart(width)).join('  '));
  }
}
