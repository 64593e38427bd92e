import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { outlineOf } from '../dist/core/extract/blocks/outline.js';
import { applyRules } from '../dist/core/extract/main-text/rules.js';
import { measuresOf } from '../dist/core/extract/model/measures.js';
import { hashString } from '../dist/core/text/hash.js';
import { labelBlocks, weighLabels } from './labels.js';
import { randomNumbers } from './random.js';

const LEAST_WEIGHT = 0.02;

/** Every labelled page in a folder of gzipped JSON lines, with what no training changes worked out once. */
export function readPages(folder) {
  const files = readdirSync(folder).filter((file) => file.endsWith('.jsonl.gz'));
  return files.sort().flatMap((file) => {
    const lines = gunzipSync(readFileSync(join(folder, file)))
      .toString()
      .trim()
      .split('\n');
    return lines.map((line) => {
      const { html, ...row } = JSON.parse(line);
      return pageOf(file.split('.')[0], row, { ...outlineOf(html), leanHtml: '' });
    });
  });
}

export function pageOf(set, row, outline, blockLabels = labelBlocks(row, outline)) {
  const weighed = weighLabels(blockLabels, outline.blocks);
  const measures = measuresOf(outline, applyRules(outline));
  return {
    set,
    row,
    site: siteOf(row),
    measures,
    blockLabels,
    labels: thinned(measures.open.map((block) => weighed[block])),
  };
}

/** Most blocks are short links that weigh next to nothing. A few of them stand for the rest, which saves time. */
function thinned(labels) {
  const random = randomNumbers(labels.length);
  return labels.map(({ label, weight }) => {
    if (weight >= LEAST_WEIGHT) return { label, weight };
    return { label, weight: random() * LEAST_WEIGHT < weight ? LEAST_WEIGHT : 0 };
  });
}

/** The registered name without its suffix, so that a site's subdomains and national editions stay together. */
export function siteOf({ url, id }) {
  if (!URL.canParse(url)) return id;
  const host = new URL(url).hostname.replace(/(?:\.(?:ac|co|com|edu|gov|net|or|org)(?=\.\w\w$))?\.[^.]+$/, '');
  return host.split('.').at(-1);
}

export const foldOf = (site, count) => (hashString(`${count} ${site}`) >>> 0) % count;

/** Splits pages by site. Each fold is `held` out once, while the `rest` teach. */
export const foldsOf = (pages, count) =>
  Array.from({ length: count }, (_, fold) => ({
    held: pages.filter(({ site }) => foldOf(site, count) === fold),
    rest: pages.filter(({ site }) => foldOf(site, count) !== fold),
  }));
