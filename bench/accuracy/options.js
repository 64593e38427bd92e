import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { parseArgs } from 'node:util';

export function fail(message) {
  console.error(message);
  process.exit(2);
}

/** The command line that both benchmarks take. */
export function readOptions() {
  const usage = `usage: node ${relative('.', process.argv[1])} DATA_DIR MODELS_DIR [--python INTERPRETER] [--no-peers]`;
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { python: { type: 'string', default: 'python3' }, 'no-peers': { type: 'boolean', default: false } },
    });
    if (positionals.length !== 2) return fail(usage);
    for (const folder of positionals) if (!existsSync(folder)) return fail(`There is no folder ${folder}.`);
    return { data: positionals[0], models: positionals[1], python: values.python, peers: !values['no-peers'] };
  } catch (error) {
    return fail(`${error.message}\n${usage}`);
  }
}
