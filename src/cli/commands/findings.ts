import { Command } from 'commander';

export const findingsCommand = (): Command => new Command('findings');
