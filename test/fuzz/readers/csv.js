import { addressReader } from '../support/addresses.js';
import { LINE_ENDS, address, perhapsPacked, prose, saved, split } from '../support/pieces.js';
import { trafficReader } from '../support/traffic.js';

const HEADERS = [
  ['Top pages', 'Clicks', 'Impressions', 'CTR', 'Position'],
  ['Die häufigsten Seiten', 'Klicks', 'Impressionen'],
  ['URL', 'May Clicks', 'June Clicks', 'May Impressions', 'June Impressions'],
  ['上位のページ', 'a', 'b', 'c'],
  ['Address', 'Title'],
  ['URL'],
];

const NUMBERS = [...split('0 7 12 1,234 1.234 1\'234 12.000 1,23,456 1.2E+06 9e99 ١٢٣ 4.5% - -3 ="5" 𝟗'), '1 234', ''];

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;

function rowOf(width, random) {
  const url = address(random);
  const first = random.oneIn(6) ? random.pick([`=HYPERLINK("${url}")`, `- <${url}>`, '# note', 'Total']) : url;
  const cell = () => (random.oneIn(10) ? prose(random, 5) : random.pick(NUMBERS.slice(0, random.pick([3, 20]))));
  return [first, ...Array.from({ length: width - 1 }, cell)];
}

function generate(random) {
  const header = random.pick(HEADERS);
  const delimiter = random.pick([',', ',', ';', '\t', '|']);
  const rows = random.some(random.pick([6, 6, 400]), () => rowOf(header.length, random));
  const written = (cell) => (cell.includes(delimiter) || cell.includes('\n') || random.oneIn(9) ? quoted(cell) : cell);
  const lines = [...(random.oneIn(5) ? [] : [header]), ...rows].map((cells) => cells.map(written).join(delimiter));
  if (random.oneIn(8)) lines.unshift(random.pick([`sep=${delimiter}`, 'Report for example.com']));
  return (random.oneIn(12) ? lines.map(quoted) : lines).join(random.pick(LINE_ENDS));
}

/** Each table is read both as a list of URLs and as an export of traffic. */
export async function fuzzer(load) {
  const readers = [await addressReader(load), await trafficReader(load)];
  return {
    tokens: [
      ...split('" "" ," ", , ; | https:// https://x.org/ /a 1 1. ,000 e+ % # sep= Clicks URL a. ?? <'),
      ' ',
      '\n',
    ],
    generate,
    encode: (text, random) => perhapsPacked(saved(text, random), random),
    async read(bytes, random) {
      for (const reader of readers) await reader.read(bytes, random);
    },
    async check(bytes, again) {
      for (const reader of readers) await reader.check(bytes, again);
    },
  };
}
