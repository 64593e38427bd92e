// One small magazine as a React app and as a Vue app, built for the browser and rendered on the server.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const VIEW = `
  const view = (h, page) => [
    h('header', { key: 1 }, h('nav', null, h('a', { href: '/' }, 'The Magazine'))),
    h('main', { key: 2 }, page === undefined ? h('p', null, 'Loading…') : h('article', null, [
      h('h1', { key: 'h' }, page.title),
      ...page.paragraphs.map((text, key) => h('p', { key }, text)),
      h('ul', { key: 'l' }, page.links.map((href) => h('li', { key: href }, h('a', { href }, 'Read on')))),
    ])),
    h('footer', { key: 3 }, 'All rights reserved'),
  ];
  const load = async () => {
    const page = await (await fetch('/data' + location.pathname)).json();
    document.title = page.title;
    return page;
  };`;

const SOURCES = {
  React: {
    browser: `import { createElement as h, Suspense, use } from 'react';
      import { createRoot } from 'react-dom/client';
      const loading = load();
      const App = () => view(h, use(loading));
      createRoot(document.getElementById('app')).render(h(Suspense, { fallback: view(h) }, h(App)));`,
    server: `import { createElement as h } from 'react';
      import { renderToString } from 'react-dom/server';
      export const render = (page) => renderToString(view(h, page));`,
  },
  Vue: {
    browser: `import { createApp, h, onMounted, ref } from 'vue';
      createApp({
        setup() {
          const page = ref();
          onMounted(async () => (page.value = await load()));
          return () => view(h, page.value);
        },
      }).mount('#app');`,
    server: `import { createSSRApp, h } from 'vue';
      import { renderToString } from 'vue/server-renderer';
      export const render = (page) => renderToString(createSSRApp({ render: () => view(h, page) }));`,
  },
};

const build = (source, options) =>
  buildSync({
    stdin: { contents: VIEW + source, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    define: { 'process.env.NODE_ENV': '"production"' },
    ...{ bundle: true, write: false, ...options },
  }).outputFiles[0].text;

export const documentOf = (title, content, head = '') =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>${head}</head><body><div id="app">${content}</div></body></html>`;

export const SHELL = documentOf('The Magazine', '', '<script type="module" src="/app.js"></script>');

/** It reads `{title, paragraphs, links}` from its own path below /data. */
export const bundleOf = (framework) => build(SOURCES[framework].browser, { minify: true, format: 'esm' });

export function serverRendererOf(framework) {
  const module = { exports: {} };
  const code = build(SOURCES[framework].server, { platform: 'node', packages: 'external' });
  new Function('module', 'require', code)(module, createRequire(import.meta.url));
  return module.exports.render;
}
