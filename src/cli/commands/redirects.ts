import { Command } from 'commander';

export const redirectsCommand = (): Command => new Command('redirects');
