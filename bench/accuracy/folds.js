import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { outlineOf } from '../../dist/core/extract/blocks/outline.js';
import { appendTo } from '../../dist/util/lists.js';
import { siteOf } from '../../training/pages.js';
import { fail } from './options.js';

/** The main-text models by fold, as JSON. A lone one serves all pages. */
export function readModels(folder) {
  const { length } = readdirSync(folder).filter((file) => /^fold\d+\.json$/.test(file));
  if (length === 0) fail(`${folder} has no models. Run: node training/train.js DATA --cross-validate ${folder}`);
  return Array.from({ length }, (_, fold) => readFileSync(join(folder, `fold${fold}.json`), 'utf8'));
}

const classListsOf = ({ html }) => new Set(outlineOf(html).containers.map(({ classes }) => classes));

/**
 * By row, the site whose template it has. A constructed page may have a made-up address, and then that is the labelled
 * site with which it shares the most class lists that no other has.
 */
export function templateSites(rows, labelled) {
  const known = new Set(labelled.map(siteOf));
  const users = new Map();
  for (const page of labelled) for (const list of classListsOf(page)) appendTo(users, list, siteOf(page));
  function likeliest(row) {
    const votes = new Map();
    for (const list of classListsOf(row)) {
      const sites = new Set(users.get(list));
      if (sites.size === 1) for (const site of sites) votes.set(site, (votes.get(site) ?? 0) + 1);
    }
    return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
  }
  return new Map(rows.map((row) => [row, (known.has(siteOf(row)) ? undefined : likeliest(row)) ?? siteOf(row)]));
}
