import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { sized } from './test/support/soak.js';

/** The folders above the store whose tests take their database from `newLocation`. The soak runs them on PostgreSQL. */
const ON_BOTH_DATABASES = [
  'findings',
  'migration',
  'catalog',
  'crawl/scan',
  'crawl/watch',
  'http',
  'traffic',
  'transfer',
  'ui',
  'webhooks',
];

/** The few of those tests that always run on PostgreSQL too. */
const THROUGH_THE_API = [
  'catalog/clusters/clusters',
  'catalog/clusters/ranking-keeper',
  'catalog/collection-cache',
  'catalog/ingest/stages',
  'catalog/meaning/rewrites',
  'catalog/pages',
  'crawl/scan/again',
  'findings/meaning',
  'library/library',
  'migration/migration',
  'transfer/installation',
];

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.js'],
    // Generous, because no test is about speed; a quadratic pass over the large inputs would still exceed it.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // One more than there are cores, as many tests wait for a timer or a disk.
    maxWorkers: availableParallelism() + 1,
    // A worker loads the source once for all its files, so a test must undo what it changes in a module or a global.
    isolate: false,
    // With every core taken, threads that help to collect garbage only add work.
    execArgv: ['--single-threaded-gc', '--min-semi-space-size=32', '--max-semi-space-size=32'],
    restoreMocks: true,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['test/**/*.test.js'],
          exclude: ['test/e2e/**', 'test/postgres/**'],
        },
      },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: [
            'test/{postgres,store/both}/**/*.test.js',
            ...sized(
              THROUGH_THE_API.map((file) => `test/${file}.test.js`),
              ON_BOTH_DATABASES.map((folder) => `test/${folder}/**/*.test.js`),
            ),
          ],
          globalSetup: ['test/support/postgres-setup.js'],
        },
      },
      // Payload keeps its instances in globals.
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.js'],
          isolate: true,
          globalSetup: process.env.ON_POSTGRES === '1' ? ['test/support/postgres-setup.js'] : [],
        },
      },
    ],
  },
});
