// Writes the parts of docs/reference that come from the schemas and the commands. Build first.
// Usage: node scripts/reference.js [--check]
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { catalogOn } from '../dist/catalog/open.js';
import { allCommands } from '../dist/cli/commands.js';
import { EXIT_HELP } from '../dist/cli/exit.js';
import { KIND_MEANINGS } from '../dist/contract/findings.js';
import { PROBLEMS } from '../dist/contract/problem.js';
import { DEFAULT_SETTINGS, Settings } from '../dist/contract/settings.js';
import { GRAVITY } from '../dist/findings/ranking.js';
import { createApp } from '../dist/http/app.js';
import { groupedBy } from '../dist/util/lists.js';

const FOLDER = new URL('../docs/reference/', import.meta.url);

/** A flag of so many commands is described once. */
const SHARED_FLAG = 3;

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.join(' | ')} |`;
const table = (heads, rows) => [row(heads), `|${'---|'.repeat(heads.length)}`, ...rows.map(row)].join('\n');

async function routes() {
  const { paths } = await (await createApp(catalogOn({}), { metrics: {} }).request('/openapi.json')).json();
  const all = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method, path })),
  );
  const lineOf = ({ method, path, operationId, summary, description = '' }) => {
    const route = `${method.toUpperCase()} ${path.replace('/v1/collections/{collection}', '…')}`;
    return `- ${code(route)} (${[code(operationId), ...(/`(\w+)`/.exec(description)?.slice(1) ?? [])].join(', ')}): ${summary}`;
  };
  return [...groupedBy(all, ({ tags }) => tags[0])]
    .map(([tag, some]) => `### ${tag}\n\n${some.map(lineOf).join('\n')}`)
    .join('\n\n');
}

const errors = () =>
  [...groupedBy(Object.keys(PROBLEMS), (name) => PROBLEMS[name])]
    .map(([status, names]) => `- ${status}: ${names.map(code).join(', ')}`)
    .join('\n');

function flagLine({ flags, description, argChoices, defaultValue }) {
  const choices = argChoices === undefined ? '' : `: ${argChoices.map(code).join(', ')}`;
  return `- ${code(flags)}: ${description}${choices}${defaultValue === undefined ? '' : ` (default: ${defaultValue})`}`;
}

function commands() {
  const leaves = (some, path) =>
    some.flatMap((command) => {
      const name = `${path} ${command.name()}`;
      return command.commands.length > 0 ? leaves(command.commands, name) : { name, command };
    });
  const all = leaves(allCommands(), 'pageprint');
  const uses = groupedBy(
    all.flatMap(({ command }) => command.options.map(flagLine)),
    String,
  );
  const isShared = (line) => uses.get(line).length >= SHARED_FLAG;
  const sections = all.map(({ name, command }) => {
    const usage = command.registeredArguments.map((one) =>
      (one.required ? '<$>' : '[$]').replace('$', one.name() + (one.variadic ? '...' : '')),
    );
    const shared = command.options.filter((option) => isShared(flagLine(option))).map(({ long }) => code(long));
    const summary = (command.summary() || command.description()).replace(/\.$/, '');
    const lead = `${summary[0].toUpperCase()}${summary.slice(1)}.${shared.length > 0 ? ` Takes ${shared.join(', ')}.` : ''}`;
    const own = command.options.map(flagLine).filter((line) => !isShared(line));
    return [`### ${code([name.replace('pageprint ', ''), ...usage].join(' '))}`, lead, own.join('\n')]
      .filter(Boolean)
      .join('\n\n');
  });
  return ['## Shared flags', [...uses.keys()].filter(isShared).join('\n'), '## Each command', ...sections].join('\n\n');
}

const PARTS = {
  routes,
  errors,
  commands,
  exits: () => `\`\`\`\n${EXIT_HELP.replace(/^\s*Exit codes:\n/, '')}\n\`\`\``,
  settings: () =>
    table(
      ['Setting', 'Default', 'Meaning'],
      Object.entries(Settings.shape).map(([name, { description }]) => [
        code(name),
        String(DEFAULT_SETTINGS[name]) || 'none',
        description,
      ]),
    ),
  kinds: () =>
    table(
      ['Kind', 'Weight', 'Raised for'],
      Object.entries(GRAVITY).map(([kind, weight]) => [code(kind), weight, KIND_MEANINGS[kind]]),
    ),
};

for (const name of readdirSync(FOLDER)) {
  const file = new URL(name, FOLDER);
  const before = readFileSync(file, 'utf8');
  let after = before;
  for (const [whole, start, part] of before.matchAll(/(<!--generated:(\w+)-->\n).*?<!--end-->/gs)) {
    const content = await PARTS[part]();
    after = after.replace(whole, () => `${start}\n${content}\n\n<!--end-->`);
  }
  if (after === before) continue;
  if (process.argv.includes('--check')) throw new Error(`docs/reference/${name} is out of date: run "npm run docs".`);
  writeFileSync(file, after);
}
