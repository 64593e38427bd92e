import { cp, mkdir } from 'node:fs/promises';
import { Command } from 'commander';
import { Problem } from '../../contract/problem.js';
import { packageFile } from '../../util/package-files.js';
import { print } from '../print.js';
import { unreadable } from '../read-page.js';

export const sampleCommand = (): Command =>
  new Command('sample')
    .summary('copy a small site and some drafts to try the commands on')
    .argument('[folder]', 'a new folder', 'sample')
    .action(async (folder: string) => {
      await mkdir(folder).catch((error: unknown) => {
        throw new Problem('invalid_request', `Cannot make the folder ${folder}: ${unreadable(error).message}`);
      });
      for (const part of ['site', 'drafts'])
        await cp(packageFile(`corpus/${part}`), `${folder}/${part}`, { recursive: true });
      print(`The site is in ${folder}/site, and the drafts are in ${folder}/drafts.`);
    });
