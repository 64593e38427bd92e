import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const PROGRAMS = ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const ON_WINDOWS = [
  'Google/Chrome/Application/chrome',
  'Chromium/Application/chrome',
  'Microsoft/Edge/Application/msedge',
];

export const INSTALL_A_BROWSER = 'install Chrome, Chromium or Edge where pageprint runs, or name one with --browser';

function usualPlaces(): string[] {
  const { PATH = '', PROGRAMFILES, 'PROGRAMFILES(X86)': older, LOCALAPPDATA } = process.env;
  const within = (folders: (string | undefined)[], files: string[]): string[] =>
    files.flatMap((file) => folders.flatMap((folder) => (folder ? join(folder, file) : [])));
  const apps = MAC_APPS.map((name) => `Applications/${name}.app/Contents/MacOS/${name}`);
  return [
    ...within(PATH.split(delimiter), PROGRAMS),
    ...within(['/', homedir()], apps),
    ...within(
      [PROGRAMFILES, older, LOCALAPPDATA],
      ON_WINDOWS.map((path) => `${path}.exe`),
    ),
  ];
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const installedBrowser = (): string | undefined => usualPlaces().find(isProgram);
