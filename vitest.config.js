import { defineConfig } from 'vitest/config';

/** The folders whose tests take their database from `newLocation`. */
const ON_BOTH_DATABASES = [
  'store/both',
  'advice',
  'catalog',
  'crawl/scan',
  'crawl/watch',
  'http',
  'traffic',
  'transfer',
  'ui',
  'webhooks',
];

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.js'],
    // Generous, because no test is about speed; a quadratic pass over the large inputs would still exceed it.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['test/**/*.test.js'], exclude: ['test/e2e/**', 'test/postgres/**'] },
      },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: ['test/postgres/**/*.test.js', ...ON_BOTH_DATABASES.map((folder) => `test/${folder}/**/*.test.js`)],
          globalSetup: ['test/support/postgres-setup.js'],
        },
      },
      { extends: true, test: { name: 'e2e', include: ['test/e2e/**/*.test.js'] } },
    ],
  },
});
