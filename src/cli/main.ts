#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { ServiceError } from '../client/errors.js';
import { VERSION } from '../contract/version.js';
import { withoutPasswords } from '../util/url.js';
import { allCommands } from './commands.js';
import { EXIT, EXIT_HELP, exitCodeOf } from './exit.js';
import { warn } from './print.js';

const EXAMPLES = `
Examples:
  pageprint scan https://example.com
  pageprint add ./public --base-url https://example.com
  pageprint clusters
  pageprint check draft.html
  curl -sL https://example.com/news | pageprint check - --url https://example.com/news`;

// On a machine with much memory, V8 lets a heap grow to four times what is alive before it collects.
setFlagsFromString('--heap-growing-percent=40');
// The young heaps are small, and a team of threads spends more CPU on meeting than on collecting them.
setFlagsFromString('--no-parallel-scavenge');

// A reader such as `head` may close the pipe once it has enough. The work goes on, and decides the exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  warn(`Cannot write the output: ${error.message}`);
  process.exit(EXIT.unavailable);
});
process.stderr.on('error', () => {});

const program = new Command('pageprint')
  .description('Finds duplicate and near-duplicate web content, and shows the evidence.')
  .version(VERSION)
  .addHelpText('after', EXAMPLES)
  .addHelpText('afterAll', EXIT_HELP)
  // A mistyped flag may carry a secret.
  .configureOutput({
    outputError: (text, write) => write(withoutPasswords(text).replace(/(unknown option '[^=']*)=.*'/, "$1'")),
  })
  .exitOverride();

for (const command of allCommands()) program.addCommand(command);

const commands = program.commands.flatMap((command) => [command, ...command.commands]);
for (const command of commands) command.copyInheritedSettings(program);

// Compose files and CI systems set a variable to nothing where they mean that it is not set,
// and commander would take any value at all of a switch for yes.
for (const flag of commands.flatMap((command) => command.options)) {
  const value = process.env[flag.envVar ?? ''];
  if (value === '' || (flag.isBoolean() && /^(0|false|no|off)$/i.test(value ?? '')))
    Reflect.deleteProperty(process.env, flag.envVar ?? '');
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  } else {
    warn(error instanceof Error ? error.message : String(error));
    if (error instanceof ServiceError && error.code === 'unauthorized') warn('Put your key in PAGEPRINT_API_KEY.');
    process.exitCode = exitCodeOf(error);
  }
}
