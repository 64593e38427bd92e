// The cost of analysing a page, beside that of htmlparser2 turning it to text and doing nothing else.
import { Parser } from 'htmlparser2';
import { analyze } from '../../dist/core/match/analyze.js';

const DEFAULTS = { keywordCount: 10, includeSelectors: [], excludeSelectors: [], ignorePhrases: [] };
const WARM_UP_ROUNDS = 1;
const ROUNDS = 3;

/** The two take turns after this many pages, so that other work on the machine slows both alike. */
const PAGES_A_TURN = 50;

const ours = ({ url, html }) => analyze({ content: html, format: 'html', url }, DEFAULTS);

function peer({ html }) {
  const parts = [];
  let isCode = false;
  const parser = new Parser({
    onopentagname: (name) => (isCode = name === 'script' || name === 'style'),
    onclosetag: () => (isCode = false),
    ontext: (text) => isCode || parts.push(text),
  });
  parser.end(html);
  return parts.join('');
}

function cpuMs(work, pages) {
  const start = process.cpuUsage();
  for (const page of pages) work(page);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Mean CPU milliseconds a page, once the code is warm. Each page is `{ url, html }`. */
export async function analysisBesideParser(htmlPages) {
  let [oursMs, peerMs] = [0, 0];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round += 1) {
    for (let at = 0; at < htmlPages.length; at += PAGES_A_TURN) {
      const pages = htmlPages.slice(at, at + PAGES_A_TURN);
      const share = round < 0 ? 0 : 1 / (ROUNDS * htmlPages.length);
      oursMs += share * cpuMs(ours, pages);
      peerMs += share * cpuMs(peer, pages);
    }
  }
  return { ratio: oursMs / peerMs, oursMs, peerMs };
}
