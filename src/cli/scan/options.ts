// The flags that a scan and a watch have in common.
import type { Command } from 'commander';
import { RENDER_MODES } from '../../contract/render.js';
import { repeatable, option, positiveInteger } from '../options.js';

export const addScopeOptions = (command: Command): Command =>
  command
    .optionsGroup('Which pages:')
    .addOption(option('--include <pattern>', 'only URLs like this: /blog/, *.html$; repeatable').argParser(repeatable))
    .addOption(option('--exclude <pattern>', 'no URL like this; repeatable').argParser(repeatable))
    .addOption(option('--follow-links', 'follow links even if there is a sitemap'));

export const addFetchOptions = (command: Command): Command =>
  command
    .optionsGroup('Fetching:')
    .addOption(
      option('--concurrency <count>', 'the most requests at once to a host (default: 4)').argParser(positiveInteger),
    )
    .addOption(option('--user-agent <text>', 'the User-Agent header, and the name for robots.txt'))
    .addOption(option('-H, --header <line>', '"Name: value", sent to this site only; repeatable').argParser(repeatable))
    .addOption(option('--basic-auth <user:password>', 'sent to this site only'))
    .addOption(option('--cookies <file>', "a browser's exported cookies; only this site's are used"))
    .addOption(option('--render <mode>', 'which pages to read in a browser (default: auto)').choices(RENDER_MODES))
    .addOption(option('--ignore-robots', "disregard this site's robots.txt, as on your own staging site"));
