// `Date.parse` does the reading. Left alone, it would take "-1" for a date, and a time without a zone for local time.

const ISO =
  /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:Z|UTC|GMT|([+-]\d\d:?\d\d))?)?)?)?$/i;
/** RFC 822, RFC 850 and the common log format. */
const DAY_FIRST =
  /^(?:[a-z]+, *)?(\d\d?[ /-][a-z]{3,9}[ /-]\d\d(?:\d\d)?)(?:[ :](\d\d?:\d\d(?::\d\d)?)(?:\.\d+)?)?(?: ?([a-z]+|[+-]\d\d:?\d\d))?$/i;
const ASCTIME = /^[a-z]{3} [a-z]{3} {1,2}\d\d? \d\d:\d\d:\d\d \d{4}$/i;

/** The milliseconds since 1970 of a date in ISO 8601, or as mail, HTTP and logs write it. Without a zone, it is UTC. */
export function parseDate(written: string): number | undefined {
  const time = Date.parse(withZone(written) ?? '');
  return Number.isNaN(time) ? undefined : time;
}

/** The same, as an ISO instant. */
export function instantOf(written: string): string | undefined {
  const time = parseDate(written);
  return time === undefined ? undefined : new Date(time).toISOString();
}

function withZone(written: string): string | undefined {
  const iso = ISO.exec(written);
  if (iso !== null) {
    const [, year, month = '01', day = '01', time = '00:00', zone = 'Z'] = iso;
    const date = `${year}-${month}-${day}`;
    // `Date` would turn 30 February into a day in March.
    return new Date(date).getUTCDate() === Number(day) ? `${date}T${time.replace(',', '.')}${zone}` : undefined;
  }
  const [, date, time = '00:00', zone = 'GMT'] = DAY_FIRST.exec(written) ?? [];
  if (date !== undefined) return `${date.replace(/[/-]/g, ' ')} ${time} ${zone}`;
  return ASCTIME.test(written) ? `${written} GMT` : undefined;
}
