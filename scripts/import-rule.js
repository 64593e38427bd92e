// Checks the architecture: a folder of src/ imports only from those before it, and keeps to its kind of work.
// Nothing imports in a circle, and no two files export the same name.
// Usage: node scripts/import-rule.js [SOURCE_FOLDER]
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

const CORE = [
  'text',
  'documents',
  'extract',
  'fingerprint',
  'align',
  'template',
  'match',
  'meaning',
  'pages',
  'prepublish',
  'clusters',
  'migration',
];
const PURE = ['formats', ...CORE.map((folder) => `core/${folder}`)];
const LAYERS = [
  'util',
  ...PURE,
  'contract',
  'store',
  'embed',
  'catalog',
  'auth',
  'crawl',
  'traffic',
  'findings',
  'migration',
  'webhooks',
  'transfer',
  'workers',
  'client',
  'ui',
  'http',
  'library',
  'cli',
];

const layerOf = (file) => file.split(sep, file.startsWith(`core${sep}`) ? 2 : 1).join('/');

/** Node's modules that reach nothing outside the process; `node:module` loads the stemmers. */
const PURE_BUILTINS = ['node:buffer', 'node:crypto', 'node:module'];
/** Decompression is asynchronous, and lets other work in between blocks. */
const FORMATS_BUILTINS = [
  ...PURE_BUILTINS,
  'node:stream',
  'node:stream/consumers',
  'node:timers/promises',
  'node:zlib',
];
const IMPURE_GLOBALS =
  /\b(?:Date\.now|new Date\(\)|Math\.random|performance\.now|process\.\w+|console\.\w+|fetch\(|setTimeout\()/;
const SQL_PACKAGES = /^(?:drizzle-orm|better-sqlite3|pg)(?:\/|$)/;
const EXPORTED_NAMES = /(?<=^export (?:async |abstract )?(?:function\*?|class|interface|type|const|let) )\w+/gm;

function faultOf(file, specifier, source) {
  const layer = layerOf(file);
  if (specifier.startsWith('.')) {
    const target = layerOf(join(dirname(file), specifier));
    if (!LAYERS.includes(target) || LAYERS.indexOf(target) > LAYERS.indexOf(layer))
      return `${target} is not above ${layer}`;
    const isTypeOnly = source
      .match(/^(?:import|export) type [^;]*;/gm)
      ?.some((statement) => statement.includes(specifier));
    if (layer === 'client' && target !== 'client' && !isTypeOnly) return 'the client may import only types';
    if (layer === 'ui' && !['util', ...PURE, 'contract', 'client', 'ui'].includes(target))
      return 'the web page calls the API';
  } else if (layer === 'client') {
    return 'the client has no dependencies';
  }
  if (SQL_PACKAGES.test(specifier) && layer !== 'store') return 'only the store speaks SQL';
  const builtins = layer === 'formats' ? FORMATS_BUILTINS : PURE_BUILTINS;
  if (PURE.includes(layer) && specifier.startsWith('node:') && !builtins.includes(specifier))
    return `${layer} does no I/O`;
  return undefined;
}

function faultsOf(file, source) {
  const layer = layerOf(file);
  if (!LAYERS.includes(layer)) return [`${layer} has no place in the order of folders`];
  const faults = ts.preProcessFile(source).importedFiles.flatMap(({ fileName }) => {
    const fault = faultOf(file, fileName, source);
    return fault === undefined ? [] : [`imports ${fileName}, but ${fault}`];
  });
  const impurity = PURE.includes(layer) ? IMPURE_GLOBALS.exec(source) : null;
  return impurity === null ? faults : [...faults, `uses ${impurity[0]}, but ${layer} is pure`];
}

/** One fault for each import, of types too, that closes a circle. */
function circlesIn(sources) {
  const done = new Set();
  const visit = (file, path) => {
    if (path.includes(file))
      return [`${file}: is in a circle of imports, with ${path.slice(path.indexOf(file) + 1).join(', ')}`];
    if (done.has(file) || !sources.has(file)) return [];
    done.add(file);
    return ts
      .preProcessFile(sources.get(file))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .flatMap(({ fileName }) => ['.ts', '.tsx'].map((end) => join(dirname(file), fileName.replace(/\.js$/, end))))
      .flatMap((imported) => visit(imported, [...path, file]));
  };
  return [...sources.keys()].flatMap((file) => visit(file, []));
}

/** The store's two engines may each have their own version of one thing. The library's names are only for its users. */
function repeatedNamesIn(sources) {
  const engineOf = (file) => /^store.(sqlite|postgres)\b/.exec(file)?.[1];
  const exporters = new Map();
  const internal = [...sources].filter(([file]) => file !== join('library', 'index.ts'));
  return internal.flatMap(([file, source]) =>
    [...new Set(source.match(EXPORTED_NAMES))].flatMap((name) => {
      const others = exporters.get(name) ?? [];
      exporters.set(name, [...others, file]);
      const other = others.find((one) => !engineOf(one) || !engineOf(file) || engineOf(one) === engineOf(file));
      return other === undefined ? [] : [`${file}: exports ${name}, as ${other} does`];
    }),
  );
}

function sourcesIn(root) {
  const files = readdirSync(root, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  return new Map(files.sort().map((file) => [file, readFileSync(join(root, file), 'utf8')]));
}

const sources = sourcesIn(process.argv[2] ?? 'src');
// The Payload plugin has no layers, and its names are its own.
const trees = process.argv[2] === undefined ? [sources, sourcesIn('integrations/payload/src')] : [sources];
const faults = [
  ...[...sources].flatMap(([file, source]) => faultsOf(file, source).map((fault) => `${file}: ${fault}`)),
  ...trees.flatMap((tree) => [...circlesIn(tree), ...repeatedNamesIn(tree)]),
];
console.log(faults.length > 0 ? faults.join('\n') : `The import rule holds in ${sources.size} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
