import type { Command } from 'commander';
import { addCommand } from './commands/add.js';
import { analyzeCommand } from './commands/analyze.js';
import { backupCommand } from './commands/backup.js';
import { changesCommand } from './commands/changes.js';
import { checkCommand } from './commands/check.js';
import { acceptCommand, pinCommand } from './commands/choices.js';
import { clustersCommand } from './commands/clusters.js';
import { compareCommand } from './commands/compare.js';
import { doctorCommand } from './commands/doctor.js';
import { exportCommand } from './commands/export.js';
import { findingsCommand } from './commands/findings.js';
import { importCommand } from './commands/import.js';
import { keysCommand } from './commands/keys.js';
import { migrateCommand } from './commands/migrate.js';
import { redirectsCommand } from './commands/redirects.js';
import { robotsCommand } from './commands/robots.js';
import { sampleCommand } from './commands/sample.js';
import { scanCommand } from './commands/scan.js';
import { serveCommand } from './commands/serve.js';
import { settingsCommand } from './commands/settings.js';
import { templateCommand } from './commands/template.js';
import { trafficCommand } from './commands/traffic.js';
import { urlsCommand } from './commands/urls.js';
import { watchCommand } from './commands/watch.js';
import { webhooksCommand } from './commands/webhooks.js';

/** In the order of the help. */
export const allCommands = (): Command[] => [
  serveCommand(),
  scanCommand(),
  addCommand(),
  checkCommand(),
  compareCommand(),
  clustersCommand(),
  findingsCommand(),
  changesCommand(),
  redirectsCommand(),
  migrateCommand(),
  pinCommand(),
  acceptCommand(),
  trafficCommand(),
  watchCommand(),
  urlsCommand(),
  analyzeCommand(),
  templateCommand(),
  settingsCommand(),
  robotsCommand(),
  keysCommand(),
  webhooksCommand(),
  backupCommand(),
  exportCommand(),
  importCommand(),
  doctorCommand(),
  sampleCommand(),
];
