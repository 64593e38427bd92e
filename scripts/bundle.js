// Finding and loading a thousand modules would be half of a command's time, and would be repeated by every thread.
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

/** Native bindings load files of their own, by path. */
export const BUNDLING = {
  ...{
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['better-sqlite3', 'sqlite-vec'],
    logLevel: 'warning',
  },
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
};

const ENTRIES = {
  main: 'cli/main',
  library: 'library/index',
  entry: 'workers/entry',
  'reader-entry': 'catalog/documents/reader-entry',
};

/** Makes `program/` of the compiled modules in `dist`. */
export function bundle(dist) {
  const { metafile } = buildSync({
    ...BUNDLING,
    entryPoints: Object.entries(ENTRIES).map(([out, entry]) => ({ out, in: `${dist}/${entry}.js` })),
    ...{ outdir: `${dist}/program`, splitting: true, metafile: true },
  });
  // With these, the program needs nothing of pdf.js's package, nor the native canvas that comes with that.
  cpSync('node_modules/pdfjs-dist/cmaps', `${dist}/program/cmaps`, { recursive: true });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  writeFileSync(`${dist}/program/LICENSES.txt`, [...new Set(packages)].sort().map(licenceOf).join('\n\n'));
}

function licenceOf(folder) {
  const read = (file) => readFileSync(`${folder}/${file}`, 'utf8');
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}
