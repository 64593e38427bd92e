const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const LOCAL = /^(\d\d?)\/([a-z]{3})\/(\d{4})[: ](\d\d:\d\d:\d\d)(?:\.\d+)?(?: ?([+-]\d\d):?(\d\d))?$/i;
const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,]\d+)? ?(?:Z|([+-]\d\d):?(\d\d))?$/;
const EPOCH = /^(\d{10})(?:\.\d+|\d{3}|\d{6})?$/;

/** The second of `$time_local`, `$time_iso8601` or `$msec`. A time without a zone is taken as UTC. */
export function secondOf(time: string): number | undefined {
  const local = LOCAL.exec(time);
  if (local !== null) {
    const [, day, monthName, year, clock, hours, minutes] = local;
    const month = String(MONTHS.indexOf(monthName.toLowerCase()) + 1);
    return instant(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`, clock, hours, minutes);
  }
  const iso = ISO.exec(time);
  if (iso !== null) return instant(iso[1], iso[2], iso[3], iso[4]);
  const epoch = EPOCH.exec(time);
  return epoch === null ? undefined : Number(epoch[1]);
}

function instant(date: string, clock: string, hours = '+00', minutes = '00'): number | undefined {
  const milliseconds = Date.parse(`${date}T${clock}${hours}:${minutes}`);
  return milliseconds >= 0 ? milliseconds / 1000 : undefined;
}
