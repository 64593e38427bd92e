// Labels pages of a generated manual by CSS selectors, and prints them as JSON lines for the trainer.
// Usage: node training/label-manual.js NAME HTML_FOLDER INCLUDE [EXCLUDE]
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { extract } from '../dist/core/extract/extract.js';
import { hashString } from '../dist/core/text/hash.js';

const PAGES = 30;

const [name, folder, include, ...exclude] = process.argv.slice(2);
if (include === undefined) {
  console.error('Usage: node training/label-manual.js NAME HTML_FOLDER INCLUDE [EXCLUDE]');
  process.exit(2);
}
const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.html'));
for (const file of files.sort((a, b) => hashString(a) - hashString(b)).slice(0, PAGES)) {
  const html = readFileSync(join(folder, file), 'utf8');
  const { text } = extract(html, 'html', { include: [include], exclude });
  console.log(
    JSON.stringify({
      id: `${name}/${file}`,
      url: `https://${name}.example/${file}`,
      type: 'documentation',
      html,
      text,
    }),
  );
}
