const W3C_DATE =
  /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d|UTC|GMT)?)?)?)?$/i;
const MAIL_DATE =
  /^(?:[a-z]+, *)?(\d\d?[ -][a-z]{3,9}[ -]\d\d(?:\d\d)?)(?: (\d\d?:\d\d(?::\d\d)?))?(?: ([a-z]+|[+-]\d\d:?\d\d))?$/i;

/** A date of ISO 8601, RFC 822 or RFC 850 as an ISO instant. One without a zone is in UTC, whatever the machine's zone is. */
export function instantOf(written: string): string | undefined {
  const time = w3cTime(written) ?? mailTime(written) ?? NaN;
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

function w3cTime(written: string): number | undefined {
  const parts = W3C_DATE.exec(written);
  if (parts === null) return undefined;
  const [, year, month = '01', day = '01', time = '00:00', zone = 'Z'] = parts;
  // `Date` would turn 30 February into a day in March.
  if (new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) return NaN;
  return Date.parse(`${year}-${month}-${day}T${time}${/^[+-]/.test(zone) ? zone : 'Z'}`);
}

function mailTime(written: string): number | undefined {
  const parts = MAIL_DATE.exec(written);
  if (parts === null) return undefined;
  const [, date, time = '00:00', zone = 'GMT'] = parts;
  return Date.parse(`${date.replaceAll('-', ' ')} ${time} ${zone}`);
}
