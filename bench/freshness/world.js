// A site whose pages change and are viewed at random, and how stale a series of fetches leaves its copy.

/** Pareto, by which a fifth of the pages get four fifths of the views. */
const VIEWS = { shape: 1.16, leastPerDay: 0.1 };

/** Log-normal: half of the pages change less than once a month, and 3 in 100 more than once a day. */
const CHANGES = { medianPerDay: 1 / 30, sigma: 1.8, mostPerDay: 48 };

const LOGGED_DAYS = 30;

/** Uniform in (0, 1), by splitmix32. */
function randomOf(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (((bits ^ (bits >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
}

/** The times of a Poisson process, in days. */
function eventsOf(random, perDay, days) {
  const times = [];
  for (let time = -Math.log(random()) / perDay; time < days; time -= Math.log(random()) / perDay) times.push(time);
  return times;
}

/** `logged` is all that a scheduler is told of a page: its views in the month before. */
export function pagesOf(count, days, seed) {
  const random = randomOf(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  return Array.from({ length: count }, (_, i) => {
    const views = VIEWS.leastPerDay * random() ** (-1 / VIEWS.shape);
    const rate = Math.min(CHANGES.mostPerDay, CHANGES.medianPerDay * Math.exp(CHANGES.sigma * normal()));
    const logged = eventsOf(random, views, LOGGED_DAYS).length;
    return { url: `https://example.com/${i}`, views, logged, changes: eventsOf(random, rate, days) };
  });
}

/** The share of all views that meet a page whose copy is out of date. Every copy is fresh at the start. */
export function stalenessOf(pages, days, fetchesOf) {
  let [stale, all] = [0, 0];
  pages.forEach(({ views, changes }, i) => {
    let next = 0;
    for (const time of [...fetchesOf(i), days]) {
      if (changes[next] <= time) stale += views * (time - changes[next]);
      while (changes[next] <= time) next += 1;
    }
    all += views * days;
  });
  return stale / all;
}

/** The fewest fetches with which taking the pages in turn is no staler than `staleness`. */
export function roundRobinFetches(pages, days, staleness) {
  const stalenessAt = (fetches) => {
    const period = (days * pages.length) / fetches;
    return stalenessOf(pages, days, (i) => {
      const times = [];
      for (let time = ((i + 0.5) / pages.length) * period; time < days; time += period) times.push(time);
      return times;
    });
  };
  let high = pages.length;
  while (stalenessAt(high) > staleness) high *= 2;
  let low = high / 2;
  while (high - low > high / 200) {
    const middle = (low + high) / 2;
    if (stalenessAt(middle) > staleness) low = middle;
    else high = middle;
  }
  return Math.round(low);
}
