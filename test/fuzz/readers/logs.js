import { LINE_ENDS, address, path, perhapsPacked, saved, split } from '../support/pieces.js';
import { trafficReader } from '../support/traffic.js';

const TIMES = ['31/Jan/2026:13:55:36 +0000', '1/Feb/2026:00:00:00.5 -08:00', '2026-01-31T13:55:36Z', '1769867736.123'];
const AGENTS = [
  'Mozilla/5.0 (X11) Chrome/131.0',
  'Mozilla/5.0 (compatible; Googlebot/2.1)',
  'curl/8',
  '-',
  'a \\"b\\"',
];

const requestOf = (random) => ({
  client: random.pick(['203.0.113.7', '2001:db8::1', '203.0.113.7, 198.51.100.2']),
  host: random.pick(['example.com', 'www.example.com:443', 'x.org', '_']),
  time: random.pick(TIMES),
  method: random.pick(['GET', 'GET', 'GET', 'POST', '\\x16\\x03']),
  target: random.pick(['/a', '/\\xC3\\xA9', path(random), address(random)]),
  status: random.pick([200, 200, 304, 404]),
  referrer: random.pick(['-', address(random)]),
  agent: random.pick(AGENTS),
});

const common = ({ client, time, method, target, status }) =>
  `${client} - - [${time}] "${method} ${target} HTTP/1.1" ${status} 512`;

const combined = (request) => `${common(request)} "${request.referrer}" "${request.agent}"`;

const json = ({ client, host, time, method, target, status, agent }) =>
  JSON.stringify({ remote_addr: client, host, time, request: `${method} ${target} HTTP/2`, status, user_agent: agent });

const caddy = ({ client, host, time, method, target, status, agent }) =>
  JSON.stringify({
    ts: time,
    request: { client_ip: client, method, host, uri: target, headers: { 'User-Agent': [agent] } },
    status,
  });

const w3c =
  (separator, space) =>
  ({ client, host, method, target, status, agent }) =>
    `#Fields: date time c-ip cs-method x-host-header cs-uri-stem cs(User-Agent) sc-status\n${['2026-01-31', '13:55:36', client, method, host, target, agent, status].map((value) => String(value).replaceAll(' ', space)).join(separator)}`;

const FORMATS = [
  caddy,
  (request) => `2026/01/31 13:55:36.123\tINFO\thttp.log.access\thandled request\t${caddy(request)}`,
  w3c(' ', '+'),
  w3c('\t', '%20'),
  common,
  combined,
  json,
  (request) => `${request.host} ${combined(request)}`,
  (request) => `access.log:12:${request.host} 443 ${combined(request)}`,
  (request) => `${combined(request)} "${request.client}" host=${request.host} rt=0.1`,
  (request) => `${common(request)} "${request.agent}" "${request.referrer}"`,
  (request) => `"${combined(request).replaceAll('"', '""')}",,`,
  (request) => `web_1 | ${json(request)}`,
  (request) => JSON.stringify({ log: `${combined(request)}\n`, stream: 'stdout' }),
];

function generate(random) {
  const format = random.pick(FORMATS);
  const lineOf = () => (random.oneIn(10) ? random.pick(FORMATS) : format)(requestOf(random));
  return random.some(random.pick([3, 30]), () => lineOf() + random.pick(LINE_ENDS)).join('');
}

export const fuzzer = async (load) => ({
  tokens: [
    ...split('" "" "," \\" \\\\ \\x \\x41 [ ] [31/Jan/2026 {" }{" ": a. a- 1. 1: 80 :// ?a& ;jsessionid= @a GET bot'),
    ...['\t', '\tINFO\t', '#Fields: ', '%25', '+', ' ', ' "', '" ', '" 200 ', ' HTTP/1.1', ' HTTP/1.1" 200 ', ' - '],
  ],
  generate,
  encode: (text, random) => perhapsPacked(saved(text, random), random),
  ...(await trafficReader(load)),
});
