export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Gives the milliseconds since 1970. */
export type Clock = () => number;

export const startOfNextDay = (now: number): number => (Math.floor(now / DAY_MS) + 1) * DAY_MS;

export const iso = (time: number): string => new Date(time).toISOString();

/** A time for people to read. */
export const minuteOf = (time: number | string): string =>
  `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
