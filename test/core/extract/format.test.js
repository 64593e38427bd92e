import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatOfFile, formatOfText } from '../../../src/core/extract/format.js';

const SAMPLES = [
  ['<!doctype html><title>Tides</title>', 'html'],
  [' \n<H1>Tides', 'html'],
  ['<?xml version="1.0"?><html/>', 'html'],
  ['High water</P>', 'html'],
  ['High<br />water', 'html'],
  ['', 'text'],
  ['<3 the sea', 'text'],
  ['If a < b and b > c, write to <tides@example.com>.', 'text'],
  ['A paragraph starts with <p>.', 'text'],
  ['Never space lines with <br> tags. Put a rule in <style> instead, and keep it short.', 'text'],
  ['<br> is for line breaks, and <nav> for menus.', 'text'],
  ['Use <br>, then open <style> for the rules.\n\nAt the end, write </style> to close it.', 'text'],
  ['Close with </p>. A comment starts with <!-- and hides the rest.', 'text'],
  ['<!DOCTYPE html> is the first line of a page.', 'text'],
  ['<h1>On CSS</h1>Rules go in <style> elements.<p>More.</p>', 'text'],
  ['An example:\n```html\n<div><p>Hello</p></div>\n```\nThat is all.', 'text'],
  ['The `<footer>` holds a `<p>Note</p>`.', 'text'],
  ['<p>One <b>bold</b> word<style>p { margin: 0 }</style><div>cut off', 'html'],
  ['<!-- wp:paragraph -->\n<p>A block.</p>\n<!-- /wp:paragraph -->', 'html'],
  ['An opening line.\n<h2>Then</h2>\nSee <a href="/a">this page</a>.', 'html'],
  ['Use **<br>** and **<style>**. Much text follows. Close it with **</style>** when done.', 'text'],
  ['<br> and <style> are two tags. Always end with </style>', 'text'],
  ['Never use <br> here. Put menus in <nav> and go on. Close with </nav> and </p>.', 'text'],
  ['<body><p title="a <style> tag">Text.</p><script>write("<script src=a><\\/script>")</script></body>', 'html'],
  ['One<br>\nif a<b then much follows', 'text'],
  ['<p> spaced out </p>', 'html'],
  ['<!doctype html><script>never closed', 'html'],
];

test.each(SAMPLES)('%j is %s, also as a file in UTF-8 or UTF-16', (text, format) => {
  const files = [Buffer.from(text), Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, 'utf16le')];
  expect([formatOfText(text), ...files.map((bytes) => formatOfFile('', bytes))]).toEqual(Array(4).fill(format));
});

test('a text without an angle bracket is plain', () => {
  fc.assert(fc.property(fc.string({ unit: 'binary' }), (text) => formatOfText(text.replaceAll('<', '')) === 'text'));
});

test('only the start of a text tells', () => {
  expect([4000, 5000].map((length) => formatOfText(`${'a'.repeat(length)}</p>`))).toEqual(['html', 'text']);
});

test('a known extension decides, whatever the bytes, and any other leaves it to them', () => {
  const bytes = fc.oneof(fc.uint8Array(), fc.constantFrom(...SAMPLES.map(([text]) => Buffer.from(text))));
  fc.assert(
    fc.property(bytes, (content) => {
      const formats = ['html', 'htm', 'xhtml', 'txt', 'md', 'constructor'].map((name) => formatOfFile(name, content));
      expect(formats).toEqual(['html', 'html', 'html', 'text', 'markdown', formatOfFile('', content)]);
    }),
  );
});
