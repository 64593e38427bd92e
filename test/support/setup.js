import fc from 'fast-check';

// A fixed seed makes a failure repeat. Set SEED to explore others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 2026), numRuns: 200 });

// The developer's own settings must not reach the commands under test.
for (const name of Object.keys(process.env)) if (name.startsWith('PAGEPRINT_')) delete process.env[name];
