import { raw } from 'hono/html';
import type { Child, PropsWithChildren } from 'hono/jsx';
import type { Part } from './basics.js';

export const Document = ({ title, head, children }: PropsWithChildren<{ title: string; head: Child }>): Part => (
  <>
    {raw('<!doctype html>')}
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        {head}
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <title>{title}</title>
      </head>
      <body>{children}</body>
    </html>
  </>
);

export const Logo = (): Part => (
  <>
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <rect x="3" y="2" width="13" height="16" rx="2.5" />
      <rect x="8" y="6" width="13" height="16" rx="2.5" />
      <path d="M11.5 11h6M11.5 14h6M11.5 17h3.5" />
    </svg>
    pageprint
  </>
);
