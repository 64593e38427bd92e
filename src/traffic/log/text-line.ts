// The common log format and those that add fields to it: [vhost] client ident user [time] "request" status size
// "referrer" "agent". The time and the request are searched for, so that other fields may stand around them.
import { orEmpty, percentEscaped, splitRequest, type ParsedLine } from './request.js';
import { secondOf } from './time.js';

const TIME = /\[(\d\d?\/\w{3}\/\d{4}[^[\]]{9,30}|\d{4}-\d\d-\d\d[^[\]]{9,30})\]/;
// A blank must come before each opening quote, which keeps the searches linear.
const REQUEST = /[ \t]"([^"\\]*(?:\\.[^"\\]*)*)"[ \t]+(\d{3})(?!\S)/s;
const QUOTED = /[ \t]"([^"\\]*(?:\\.[^"\\]*)*)"/gs;

const NAME = String.raw`(?:localhost|(?:[a-z\d_-]{1,63}\.){1,10}(?:[a-z]{2,24}|xn--[a-z\d-]{1,59}))\.?(?::\d{1,5})?`;
const VIRTUAL_HOST = new RegExp(String.raw`^(?:${NAME}|\d{1,3}(?:\.\d{1,3}){3}:\d{1,5})$`, 'i');
const NAME_FIELD = new RegExp(String.raw`(?:^|[\s"=])(${NAME})(?![^\s"])`, 'i');
const PORT_OR_FORWARDED = /^(?:\d{2,5}|[\da-f.:]+,)$/i;
/** The name of a file, and perhaps the number of a line, before a host's name. */
const GREP_PREFIX = /^[^:]+:(?:\d+:)?(?=[^:]+\.)/;

const REFERRER = /^(?:-?$|[a-z-]+:\/\/)/;
const USUAL_AGENT = /^(?:Mozilla|Googlebot)\//;

interface Headers {
  referrer: string;
  agent: string | undefined;
  /** The fields that are neither. */
  rest: string;
}

export function parseTextLine(text: string): ParsedLine {
  const time = TIME.exec(text);
  if (time === null) return { flaw: 'has no time in brackets, such as [31/Jan/2026:13:55:36 +0000]' };
  const second = secondOf(time[1]);
  if (second === undefined) return { flaw: 'has a time that is not valid' };
  const afterTime = text.slice(time.index + time[0].length);
  const request = REQUEST.exec(afterTime);
  if (request === null) return { flaw: 'has no quoted request with a status after it' };
  const headers = headersOf(afterTime.slice(request.index + request[0].length));
  if (headers === undefined) return { flaw: 'ends inside a quoted field' };
  const { method, target } = splitRequest(request[1]);
  const { address, host } = partiesOf(text.slice(0, time.index));
  return {
    second,
    method,
    target: percentEscaped(target),
    status: Number(request[2]),
    referrer: headers.referrer,
    agent: headers.agent,
    address,
    host,
    possibleHost: NAME_FIELD.exec(afterTime.slice(0, request.index) + headers.rest)?.[1],
  };
}

function headersOf(tail: string): Headers | undefined {
  const fields: string[] = [];
  let end = 0;
  while (fields.length < 2) {
    QUOTED.lastIndex = end;
    const field = QUOTED.exec(tail);
    if (field === null) break;
    fields.push(field[1]);
    end = QUOTED.lastIndex;
  }
  const rest = tail.slice(end);
  if (fields.length === 2)
    return reordered(fields[0], fields[1], rest) ?? { referrer: orEmpty(fields[0]), agent: orEmpty(fields[1]), rest };
  if (/[ \t]"/.test(rest)) return undefined;
  // A format may have only one of the two.
  const [only = ''] = fields;
  return /^[\w.-]+\/[\w.]/.test(only)
    ? { referrer: '', agent: only, rest }
    : { referrer: orEmpty(only), agent: undefined, rest };
}

/** Some formats have the agent before the referrer, or another quoted field before both. */
function reordered(first: string, second: string, rest: string): Headers | undefined {
  if (!REFERRER.test(second)) return undefined;
  if (USUAL_AGENT.test(first)) return { referrer: orEmpty(second), agent: first, rest };
  QUOTED.lastIndex = 0;
  const third = QUOTED.exec(rest);
  if (third === null || !USUAL_AGENT.test(third[1])) return undefined;
  return { referrer: orEmpty(second), agent: third[1], rest: ` "${first}"${rest.slice(QUOTED.lastIndex)}` };
}

/** Counts from the time backwards, because syslog, Docker and grep put fields of their own in front. */
function partiesOf(head: string): { address: string; host: string | undefined } {
  const fields = head.trim().split(/[ \t]+/);
  const client = Math.max(0, fields.length - 3);
  // A dash where the client should be is the ident, so one more field stands before the time.
  if (client > 0 && fields[client] === '-' && VIRTUAL_HOST.test(fields[client + 2]))
    return { address: fields[client - 1], host: fields[client + 2] };
  // A port, or the first addresses of X-Forwarded-For, may stand between the host and the client.
  let before = client - 1;
  while (before > 0 && PORT_OR_FORWARDED.test(fields[before])) before -= 1;
  // Some formats have the virtual host in the place of the ident, which is never used.
  const names = [fields[before]?.replace(GREP_PREFIX, ''), fields[client + 1]];
  return { address: fields[client], host: names.find((field) => VIRTUAL_HOST.test(field ?? '')) };
}
