// Migrations made of two releases of a manual, years apart. A page's successor is the file of the same name.
import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hashString } from '../../dist/core/text/hash.js';

const LEAST_WORDS = 10;
const DROPPED_SHARE = 5;

/** The pages of a folder of reStructuredText. */
export function readManual(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => /\.(?:rst|txt)$/.test(path))
    .sort()
    .flatMap((path) => {
      const source = readFileSync(join(folder, path), 'utf8');
      const title = /^ *(\S.*)\n([=\-~*#^])\2{2,}$/m.exec(source)?.[1].replace(/:\w+:|`/g, '');
      const text = source.replace(/^(?:\W+|\.\. _.*)$|:[\w:]+:(?=`)|`/gm, '');
      return title && text.split(/\s+/).length >= LEAST_WORDS ? { path: path.replace(/\.\w+$/, ''), title, text } : [];
    });
}

const slug = (title) => title.toLowerCase().replace(/\W+/g, '-');

/** How the new site names a page. */
export const SCHEMES = {
  'new folder': ({ path }) => `/manual/${path.replaceAll('_', '-').replace(/(?:^|\/)index$/, '')}/`.replace('//', '/'),
  'from titles': ({ title }, i, all) =>
    `/${slug(title)}${all.some((one, at) => at < i && slug(one.title) === slug(title)) ? `-${i}` : ''}`,
  numbered: (_, i) => `/node/${i}`,
};

/**
 * One successor in five is taken from the new site, and its old page should then go nowhere. An old page with no file
 * of its name has no known answer: it takes part, and is not counted.
 */
export function migrationOf(olds, news, addressOf) {
  const isDropped = ({ path }) => hashString(path) % DROPPED_SHARE === 0 && olds.some((old) => old.path === path);
  const named = news.map((page, i) => ({ ...page, url: `https://new.example${addressOf(page, i, news)}` }));
  const only = (pages, name) => pages.filter(({ path }) => basename(path) === name);
  const successorOf = ({ path }) => {
    const [before, after] = [olds, named].map((pages) => only(pages, basename(path)));
    return (
      named.find((page) => page.path === path) ?? (before.length === 1 && after.length === 1 ? after[0] : undefined)
    );
  };
  return {
    olds: olds.map((page) => {
      const successor = successorOf(page);
      const to = successor && (isDropped(successor) ? null : successor.url);
      return { ...page, url: `https://old.example/${page.path}.html`, to };
    }),
    news: named.filter((page) => !isDropped(page)),
  };
}
