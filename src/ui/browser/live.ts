// Renews parts of a view in place: while it waits for something, and as a filter is changed.
const POLL_MS = 1000;
const TYPING_MS = 250;

let timer: number | undefined;
let request: AbortController | undefined;

const UNANSWERED = document.querySelector<HTMLTemplateElement>('#unanswered');
const notice = UNANSWERED?.content.firstElementChild;

function showAnswered(isAnswered: boolean): void {
  if (isAnswered) notice?.remove();
  else if (notice && !notice.isConnected) UNANSWERED.after(notice);
}

/** Takes the live regions from the view at `address`, and leaves the rest, with its focus and input, as it is. */
async function refresh(address: string): Promise<void> {
  window.clearTimeout(timer);
  request?.abort();
  const { signal } = (request = new AbortController());
  try {
    const response = await fetch(address, { signal, headers: { accept: 'text/html' } });
    if (response.status === 429 || response.status >= 502) throw new Error('It may answer later.');
    const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
    if (!response.ok || response.redirected) return location.assign(address);
    for (const region of document.querySelectorAll('[data-live]')) replace(region, fresh.getElementById(region.id));
    const [status, news] = [document.getElementById('status'), document.querySelector('[data-announce]')?.textContent];
    if (status && news && status.textContent !== news) status.textContent = news;
    showAnswered(true);
    poll();
  } catch {
    if (signal.aborted) return;
    showAnswered(false);
    timer = window.setTimeout(() => void refresh(address), 5 * POLL_MS);
  }
}

function replace(region: Element, fresh: Element | null): void {
  region.removeAttribute('aria-busy');
  if (fresh === null) return;
  // What the reader has opened stays open.
  const details = [...region.querySelectorAll('details')];
  fresh.querySelectorAll('details').forEach((one, i) => {
    if (details[i]?.firstChild?.textContent === one.firstChild?.textContent) one.open = details[i].open;
  });
  if (fresh.innerHTML === region.innerHTML) return;
  const controls = (): HTMLElement[] => [...region.querySelectorAll<HTMLElement>('a, button, summary')];
  const nameOf = (control?: Element): unknown => control?.getAttribute('href') ?? control?.textContent;
  const focused = nameOf(controls().find((control) => control === document.activeElement));
  region.replaceChildren(...fresh.childNodes);
  controls()
    .find((control) => nameOf(control) === focused)
    ?.focus({ preventScroll: true });
}

export function poll(): void {
  const address = document.querySelector<HTMLElement>('[data-pending]')?.dataset.pending;
  if (address === undefined) return;
  timer = window.setTimeout(() => (document.hidden ? poll() : void refresh(address)), POLL_MS);
}

export function filterAsTyped(form: HTMLFormElement): void {
  form.addEventListener('input', () => {
    window.clearTimeout(timer);
    request?.abort();
    timer = window.setTimeout(() => {
      const data = new FormData(form);
      // A number may be half typed. Its field is marked, and the others still apply.
      for (const { name } of form.querySelectorAll<HTMLInputElement>('input:invalid')) data.delete(name);
      const fields = [...data].filter(([, value]) => value !== '') as [string, string][];
      const address = `${form.action}?${new URLSearchParams(fields).toString()}`;
      history.replaceState(null, '', address);
      document.getElementById('results')?.setAttribute('aria-busy', 'true');
      void refresh(address);
    }, TYPING_MS);
  });
}
