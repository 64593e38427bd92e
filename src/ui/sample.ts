// The sample site and draft that come with the package.
import { readFile, readdir } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { PageInput } from '../client/inputs.js';
import { packageFile } from '../util/package-files.js';

export const SAMPLE_COLLECTION = 'garden.example';

const CORPUS = fileURLToPath(packageFile('corpus'));

export async function samplePages(): Promise<PageInput[]> {
  const files = (await readdir(join(CORPUS, 'site'), { recursive: true })).filter((file) => file.endsWith('.html'));
  return Promise.all(
    files.sort().map(async (file) => ({
      url: `https://${SAMPLE_COLLECTION}/${file.replaceAll(sep, '/').replace(/^index\.html$/, '')}`,
      html: await readFile(join(CORPUS, 'site', file), 'utf8'),
    })),
  );
}

export const sampleDraft = (): Promise<string> => readFile(join(CORPUS, 'drafts', 'stitched.html'), 'utf8');
