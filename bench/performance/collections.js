// The generated collections. Each is a function from a page's number to the page, so that none is held in memory.
import { closeSync, openSync, writeSync } from 'node:fs';
import { anyWord, below, edited, prose, randomFrom } from './texts.js';

const SITES = 200;
const MEDIAN_WORDS = 400;

/** Two sites in three end every page with a notice of their own. */
const NOTICES = Array.from({ length: SITES }, (_, site) => (site % 3 === 0 ? [] : prose(randomFrom(2e9 + site), 30)));

/** Lengths are log-normal. */
function original(number) {
  const random = randomFrom(number);
  const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return prose(random, Math.max(60, Math.round(MEDIAN_WORDS * Math.exp(0.5 * normal))));
}

/** Early pages are copied more often, which gives many small clusters and a few large ones. */
const earlier = (random, number) => original(Math.floor(number * random() ** 1.5));

function pageOf(number, site, paragraphs) {
  const random = randomFrom(1e9 + number);
  const title = Array.from({ length: 5 }, () => anyWord(random)).join(' ');
  const url = `https://site-${site}.example/${title.replaceAll(' ', '-')}-${number}`;
  return { id: `page-${number}`, url, title, text: paragraphs.join('\n') };
}

/** In a hundred pages: one exact copy, four edited ones, and two that quote a paragraph. A few sites are large. */
export function mixed(number) {
  const random = randomFrom(5e8 + number);
  const [site, kind] = [Math.floor((SITES + 1) ** random()) - 1, below(random, 100)];
  const body =
    kind < 5
      ? edited(random, earlier(random, number), kind === 0 ? 0 : 0.02)
      : [...original(number), ...(kind < 7 ? earlier(random, number).slice(0, 1) : [])];
  return pageOf(number, site, [...body, ...NOTICES[site]]);
}

/** Drafts to check against the first `stored` pages of `mixed`. Every fifth is an edited copy of one of them. */
export function draft(number, stored) {
  const random = randomFrom(7e8 + number);
  const body = number % 5 === 0 ? edited(random, original(below(random, stored)), 0.02) : original(8e8 + number);
  return { text: [...body, ...NOTICES[below(random, SITES)]].join('\n') };
}

// These three have pages of the same length, on one site.
const SHARED = prose(randomFrom(3e8), MEDIAN_WORDS);
const TEMPLATE = prose(randomFrom(4e8), 0.75 * MEDIAN_WORDS);

export const distinct = (number) => pageOf(number, 0, prose(randomFrom(number), MEDIAN_WORDS));
export const nearIdentical = (number) => pageOf(number, 0, edited(randomFrom(number), SHARED, 0.01));
export const templated = (number) =>
  pageOf(number, 0, [...prose(randomFrom(number), 0.25 * MEDIAN_WORDS), ...TEMPLATE]);

export function hugePage(bytes) {
  const paragraphs = [];
  for (let [number, size] = [9e8, 0]; size < bytes; size += paragraphs.at(-1).length)
    paragraphs.push(`<p>${original(number++).join('</p><p>')}</p>`);
  return { id: 'huge', html: `<!doctype html><title>All in one</title><main>${paragraphs.join('')}</main>` };
}

/** Writes pages as JSON lines, so that making them is no part of what is timed. Gives the bytes of their texts. */
export function writePages(file, collection, from, to) {
  const descriptor = openSync(file, 'w');
  let textBytes = 0;
  for (let start = from; start < to; start += 1000) {
    const pages = Array.from({ length: Math.min(1000, to - start) }, (_, i) => collection(start + i));
    for (const { text } of pages) textBytes += Buffer.byteLength(text);
    writeSync(descriptor, pages.map((page) => `${JSON.stringify(page)}\n`).join(''));
  }
  closeSync(descriptor);
  return textBytes;
}
