import { hashString } from '../text/hash.js';

/** It stops at `<`, so that a tag which never ends is read once. */
const TAG = /<(script|body)(?=[\s>])([^<>]*)/gi;
const ATTRIBUTE = /\s(src|type|class)\s*=\s*("[^"]*"|'[^']*'|\S+)/gi;
const DATA = /json|template|html|speculationrules/i;

/** Equal for pages with the same scripts and the same classes on their body, but for numbers. Undefined without a script. */
export function scriptsOf(html: string): string | undefined {
  const [scripts, classes] = [new Set<string>(), [] as string[]];
  for (const [, tag, written] of html.matchAll(TAG)) {
    const attributes = new Map([...written.matchAll(ATTRIBUTE)].map(([, name, value]) => [name.toLowerCase(), value]));
    if (tag.toLowerCase() === 'body') classes.push(attributes.get('class') ?? '');
    // A file's folder depends on where the page is, if its address is relative.
    else if (!DATA.test(attributes.get('type') ?? ''))
      scripts.add(attributes.get('src')?.split('?')[0].split('/').pop() ?? '');
  }
  return scripts.size === 0 ? undefined : String(hashString([...scripts, ...classes].join().replace(/\d+/g, '')));
}
