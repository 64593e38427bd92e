// Packages that only rendering or meaning needs. They are installed at their first use, so that no one else waits for them.
import { exec } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const ON_DEMAND = { 'playwright-core': '1.66.1', 'onnxruntime-node': '1.31.1' };

const INSTALLING_MS = 15 * 60_000;

/** Where models and these packages are kept. */
export const downloadsFolder = ({ env } = process): string =>
  env.PAGEPRINT_MODELS || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pageprint');

/** One that is installed beside pageprint comes first, if it is this version or a later one of the same major. */
export async function packageOnDemand(
  name: keyof typeof ON_DEMAND,
  onInstall: (detail: string) => unknown = () => {},
): Promise<unknown> {
  const [version, beside] = [ON_DEMAND[name], createRequire(import.meta.url)];
  const found = versionOf(name, beside);
  const isFit =
    found?.split('.')[0] === version.split('.')[0] && found.localeCompare(version, 'en', { numeric: true }) >= 0;
  if (isFit) return beside(name);
  const folder = join(downloadsFolder(), 'packages', `${name}-${version}`);
  if (!existsSync(folder)) {
    await onInstall(`Installing ${name}, once.`);
    await install(name, version, folder).catch((error: Error & { stderr?: string }) => {
      // Another process may have been quicker.
      if (existsSync(folder)) return;
      const cause = (error.stderr?.trim() || error.message).split('\n', 1)[0];
      throw new Error(`${name} could not be installed (${cause}). Install ${name}@${version} beside pageprint`);
    });
  }
  return beside(join(folder, 'node_modules', name));
}

function versionOf(name: string, require: NodeJS.Require): string | undefined {
  try {
    return (require(`${name}/package.json`) as { version: string }).version;
  } catch {
    return undefined;
  }
}

/** The folder gets its name only once it is whole. */
async function install(name: string, version: string, folder: string): Promise<void> {
  await mkdir(join(folder, '..'), { recursive: true });
  const part = await mkdtemp(`${folder}.part-`);
  try {
    await writeFile(join(part, 'package.json'), JSON.stringify({ dependencies: { [name]: version } }));
    // Without scripts, as ONNX Runtime's would fetch its libraries for graphics cards.
    const command = 'npm install --prefix . --no-global --ignore-scripts --no-audit --no-fund --loglevel error';
    await promisify(exec)(command, { cwd: part, timeout: INSTALLING_MS });
    await rename(part, folder);
  } finally {
    await rm(part, { recursive: true, force: true });
  }
}
