import { Command } from 'commander';

export const trafficCommand = (): Command => new Command('traffic');
