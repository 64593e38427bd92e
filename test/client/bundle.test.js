import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { inProject } from '../support/program.js';

async function filesOf(name, platform) {
  const { metafile } = await build({
    stdin: { contents: `export * from '${name}';`, resolveDir: inProject('') },
    absWorkingDir: inProject(''),
    // As in another project, which has not this one's `paths`.
    tsconfigRaw: {},
    platform,
    format: 'esm',
    bundle: true,
    write: false,
    metafile: true,
  });
  return Object.keys(metafile.inputs).filter((file) => file !== '<stdin>');
}

const foldersOf = (files) => [...new Set(files.map((file) => file.replace(/\/[^/]+$/, '')))].sort();

test('the client bundles for a browser, with no server code and no dependency', async () => {
  expect(foldersOf(await filesOf('pageprint/client', 'browser'))).toEqual(['dist/client']);
});

test('the Payload plugin loads only itself and the client', async () => {
  expect(foldersOf(await filesOf('pageprint/payload', 'node'))).toEqual(['dist/client', 'dist/payload']);
});
