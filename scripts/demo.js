// Scans the sample site into a temporary database, and checks a stitched draft.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const STEPS = [
  ['scan', 'corpus/site', '--base-url', 'https://garden.example'],
  ['check', 'corpus/drafts/stitched.html'],
];

const folder = mkdtempSync(join(tmpdir(), 'pageprint-demo-'));
for (const step of STEPS) {
  console.log(`\n$ pageprint ${step.join(' ')}`);
  const { status } = spawnSync(process.execPath, ['dist/program/main.js', ...step, '--db', join(folder, 'demo.db')], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
rmSync(folder, { recursive: true });
