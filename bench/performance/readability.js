// Usage: node readability.js PAGES TEXTS. Loading the libraries and the files is not counted.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';

const require = createRequire(new URL('../accuracy/', import.meta.url));
const { Readability } = require('@mozilla/readability');
const { parseHTML } = require('linkedom');

function textOf(html) {
  try {
    return new Readability(parseHTML(html).document).parse()?.textContent ?? '';
  } catch {
    return '';
  }
}

const [from, to] = process.argv.slice(2);
const pages = readFileSync(from, 'utf8').split('\n').filter(Boolean).map(JSON.parse);

async function pass() {
  const [texts, start] = [[], process.cpuUsage()];
  for (const { html } of pages) {
    texts.push(textOf(html));
    // linkedom's documents are freed only between turns of the event loop.
    await setImmediate();
  }
  const { user, system } = process.cpuUsage(start);
  writeFileSync(to, texts.map((text) => `${JSON.stringify({ text })}\n`).join(''));
  return (user + system) / 1e6;
}

console.log(JSON.stringify({ cold: await pass(), warm: await pass() }));
