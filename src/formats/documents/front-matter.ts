import { parse as parseToml } from 'smol-toml';
import { parseDocument } from 'yaml';
import { collapseWhitespace } from '../../util/strings.js';

/** Its first entry is a key, since a text may also open with a rule. */
const FRONT_MATTER =
  /^\s*(---|\+\+\+)[ \t]*\n((?:(?:#.*)?\n)*(?:\[|["']?[\w-]+["']? *[:=])[^]*?\n)(?:\1|\.\.\.)[ \t]*$/m;

interface FrontMatter {
  title?: string;
  description?: string;
  body: string;
}

/** YAML between `---`, or TOML between `+++`. Lines end in "\n". */
export function splitFrontMatter(source: string): FrontMatter {
  const found = new RegExp(FRONT_MATTER, 'my').exec(source);
  if (found === null) return { body: source };
  const valueOf = found[1] === '---' ? yamlValues(found[2]) : tomlValues(found[2]);
  const [title, description] = ['title', 'description']
    .map(valueOf)
    .map((value) => (typeof value === 'string' && collapseWhitespace(value)) || undefined);
  return { title, description, body: source.slice(found[0].length) };
}

function yamlValues(yaml: string): (key: string) => unknown {
  const document = parseDocument(yaml, { schema: 'failsafe' });
  return (key) => document.get(key);
}

function tomlValues(toml: string): (key: string) => unknown {
  try {
    const table = parseToml(toml);
    return (key) => table[key];
  } catch {
    // A draft with a slip in its front matter still has a text to check.
    return () => undefined;
  }
}
