import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Hono } from 'hono';
import { packageFile } from '../util/package-files.js';

const STYLE_SHEETS = ['theme', 'layout', 'controls', 'content', 'evidence'].map((name) => `assets/${name}.css`);

const script = (name: string): { type: string; files: string[] } => ({
  type: 'text/javascript',
  files: [`dist/ui/browser/${name}`],
});

const ASSETS = {
  'pageprint.css': { type: 'text/css', files: STYLE_SHEETS },
  'enhance.js': script('enhance.js'),
  'forms.js': script('forms.js'),
  'live.js': script('live.js'),
  'history.js': script('history.js'),
  'keys.js': script('keys.js'),
  'notices.js': script('notices.js'),
  'panes.js': script('panes.js'),
  'icon.svg': { type: 'image/svg+xml', files: ['assets/icon.svg'] },
};

type Name = keyof typeof ASSETS;

const loaded = new Map<Name, { content: string; version: string }>();

export function asset(name: Name): { content: string; version: string } {
  const known = loaded.get(name);
  if (known !== undefined) return known;
  const parts = ASSETS[name].files.map((file) => readFileSync(packageFile(file), 'utf8'));
  // The report's policy has the style sheet's hash, which a browser takes after it has made line ends alike.
  const content = parts.join('\n').replaceAll('\r\n', '\n');
  loaded.set(name, { content, version: createHash('sha256').update(content).digest('hex').slice(0, 12) });
  return asset(name);
}

/** It changes with the content, so that browsers may keep the file. */
export const assetPath = (name: Name): string => `assets/${name}?v=${asset(name).version}`;

const WORDPRESS_PLUGIN = 'pageprint-wordpress.zip';

export const WORDPRESS_PLUGIN_PATH = `assets/${WORDPRESS_PLUGIN}`;

export function assetRoutes(app: Hono): void {
  app.get(`/${WORDPRESS_PLUGIN_PATH}`, async (c) =>
    c.body(await readFile(packageFile(`dist/${WORDPRESS_PLUGIN}`)), 200, {
      'Content-Type': 'application/zip',
      'Cache-Control': 'no-cache',
    }),
  );
  for (const name of Object.keys(ASSETS) as Name[]) {
    app.get(`/assets/${name}`, (c) =>
      c.body(asset(name).content, 200, {
        'Content-Type': `${ASSETS[name].type}; charset=utf-8`,
        'Cache-Control': c.req.query('v') === asset(name).version ? 'max-age=31536000, immutable' : 'no-cache',
      }),
    );
  }
}
