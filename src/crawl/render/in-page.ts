// These functions are sent to the browser as their source, and run inside the page. They can use nothing around them.

interface Timers {
  /** When each short timer is due. */
  due: Map<unknown, number>;
  whenIdle: typeof requestIdleCallback;
}

type Watched = Window & { __pageprint: Timers };

export interface PageState {
  isLoaded: boolean;
  /** Of its text. */
  length: number;
  /** Whether it has next to no text beside its menus, or says that it is busy. */
  isBare: boolean;
  hasTimers: boolean;
}

/** Runs before the page's own scripts. */
export function watchTimers(longestMs: number): void {
  const page = window as unknown as Watched;
  const [set, clear, due] = [page.setTimeout.bind(page), page.clearTimeout.bind(page), new Map<unknown, number>()];
  Object.defineProperty(page, '__pageprint', { value: { due, whenIdle: page.requestIdleCallback.bind(page) } });
  page.setTimeout = (handler, ms = 0, ...args: unknown[]): number => {
    const id = set(handler, ms, ...args);
    if (ms <= longestMs) due.set(id, performance.now() + Number(ms));
    return id;
  };
  page.clearTimeout = (id): void => {
    due.delete(id);
    clear(id);
  };
}

export async function stateOfPage(leastLength: number): Promise<PageState> {
  const { due, whenIdle } = (window as unknown as Watched).__pageprint;
  await new Promise((resolve) => whenIdle(resolve, { timeout: 200 }));
  for (const [id, time] of due) if (time < performance.now()) due.delete(id);
  let [length, mainLength, isBusy] = [0, 0, false];
  const open: [Node, boolean][] = document.body ? [[document.body, true]] : [];
  for (let next = open.pop(); next !== undefined; next = open.pop()) {
    const [node, wasMain] = next;
    const own = node instanceof Text ? node.data.trim().length : 0;
    length += own;
    if (wasMain) mainLength += own;
    if (/^(?:SCRIPT|STYLE|NOSCRIPT)$/.test(node.nodeName)) continue;
    const isMain = wasMain && !/^(?:A|NAV|HEADER|FOOTER|ASIDE|DIALOG)$/.test(node.nodeName);
    if (node instanceof Element) {
      isBusy ||= isMain && node.getAttribute('aria-busy') === 'true';
      if (node.shadowRoot) open.push([node.shadowRoot, isMain]);
    }
    for (let child = node.firstChild; child !== null; child = child.nextSibling) open.push([child, isMain]);
  }
  const isLoaded = document.readyState === 'complete';
  return { isLoaded, length, isBare: isBusy || mainLength < leastLength, hasTimers: due.size > 0 };
}

/** The page as HTML, with its open shadow roots as declarative ones, and the address that it now has. */
export function takeSnapshot(longest: number): { html: string; url: string } {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots)
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (element.localName === 'noscript') element.remove();
    }
  const { documentElement: root } = document;
  const start = (root.cloneNode(false) as Element).outerHTML.replace(/<\/html>$/, '');
  const content = root.getHTML({ shadowRoots: roots.slice(1) as ShadowRoot[] });
  // They would outlast the page, in a tab that is used again.
  sessionStorage.clear();
  window.name = '';
  return { html: `<!doctype html>${start}${content}</html>`.slice(0, longest), url: location.href };
}
