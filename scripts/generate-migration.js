// Runs drizzle-kit for both databases, then adds what it cannot express: a table with a composite primary key is made
// WITHOUT ROWID, or SQLite would store each of its rows twice. Usage: npm run db:generate -- --name WHAT_CHANGED
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';

const SCHEMAS = [
  ['sqlite', './src/store/sqlite/*schema.ts', './migrations'],
  ['postgresql', './src/store/postgres/schema/*.ts', './migrations/postgres'],
];

for (const [dialect, schema, out] of SCHEMAS) {
  const flags = ['--dialect', dialect, '--schema', schema, '--out', out, ...process.argv.slice(2)];
  execFileSync(process.execPath, ['node_modules/drizzle-kit/bin.cjs', 'generate', ...flags], { stdio: 'inherit' });
}

for (const name of readdirSync('migrations').filter((file) => file.endsWith('.sql'))) {
  const path = `migrations/${name}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/(\tPRIMARY KEY\([^)]*\)\n\));/g, '$1 WITHOUT ROWID;'));
}
