// Checks the architecture: a folder of src/ imports only from those before it, and keeps to its kind of work.
// Usage: node scripts/import-rule.js [SOURCE_FOLDER]
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

const PURE = ['formats', 'text', 'extract', 'fingerprint', 'match'];
const LAYERS = [
  ...PURE,
  'contract',
  'store',
  'catalog',
  'crawl',
  'traffic',
  'advice',
  'webhooks',
  'transfer',
  'workers',
  'client',
  'payload',
  'ui',
  'http',
  'cli',
];

/** These run in other people's programs. */
const EMBEDDED = ['client', 'payload'];

/** Node's modules that reach nothing outside the process; `node:module` loads the stemmers. */
const PURE_BUILTINS = ['node:buffer', 'node:crypto', 'node:module'];
/** Decompression is asynchronous, and lets other work in between blocks. */
const FORMATS_BUILTINS = [...PURE_BUILTINS, 'node:stream', 'node:timers/promises', 'node:zlib'];
const IMPURE_GLOBALS =
  /\b(?:Date\.now|new Date\(\)|Math\.random|performance\.now|process\.\w+|console\.\w+|fetch\(|setTimeout\()/;
const SQL_PACKAGES = /^(?:drizzle-orm|better-sqlite3|pg)(?:\/|$)/;

function faultOf(file, specifier, source) {
  const [layer] = file.split(sep);
  if (specifier.startsWith('.')) {
    const [target] = join(dirname(file), specifier).split(sep);
    if (!LAYERS.includes(target) || LAYERS.indexOf(target) > LAYERS.indexOf(layer))
      return `${target} is not above ${layer}`;
    const isTypeOnly = source
      .match(/^(?:import|export) type [^;]*;/gm)
      ?.some((statement) => statement.includes(specifier));
    if (layer === 'client' && target !== 'client' && !isTypeOnly) return 'the client may import only types';
    if (layer === 'ui' && ![...PURE, 'contract', 'client', 'ui'].includes(target)) return 'the web page calls the API';
    if (layer === 'payload' && !EMBEDDED.includes(target)) return 'the plugin may import only the client';
  } else if (layer === 'client') {
    return 'the client has no dependencies';
  } else if (layer === 'payload' && !specifier.startsWith('node:')) {
    return 'the plugin has no dependencies';
  }
  if (SQL_PACKAGES.test(specifier) && layer !== 'store') return 'only the store speaks SQL';
  const builtins = layer === 'formats' ? FORMATS_BUILTINS : PURE_BUILTINS;
  if (PURE.includes(layer) && specifier.startsWith('node:') && !builtins.includes(specifier))
    return `${layer} does no I/O`;
  return undefined;
}

function faultsOf(file, source) {
  const [layer] = file.split(sep);
  if (!LAYERS.includes(layer)) return [`${layer} has no place in the order of folders`];
  const faults = ts.preProcessFile(source).importedFiles.flatMap(({ fileName }) => {
    const fault = faultOf(file, fileName, source);
    return fault === undefined ? [] : [`imports ${fileName}, but ${fault}`];
  });
  const impurity = PURE.includes(layer) ? IMPURE_GLOBALS.exec(source) : null;
  return impurity === null ? faults : [...faults, `uses ${impurity[0]}, but ${layer} is pure`];
}

const root = process.argv[2] ?? 'src';
const files = readdirSync(root, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
const faults = files.flatMap((file) =>
  faultsOf(file, readFileSync(join(root, file), 'utf8')).map((fault) => `${file}: ${fault}`),
);
console.log(faults.length > 0 ? faults.join('\n') : `The import rule holds in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
