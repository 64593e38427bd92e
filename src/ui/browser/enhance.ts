// The only script of the web page. Every view works without it.
const POLL_MS = 1000;
const TYPING_MS = 250;

let timer: number | undefined;
let request: AbortController | undefined;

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
    poll();
  } catch {
    if (!signal.aborted) timer = window.setTimeout(() => void refresh(address), 5 * POLL_MS);
  }
}

function replace(region: Element, fresh: Element | null): void {
  region.removeAttribute('aria-busy');
  if (fresh === null || fresh.innerHTML === region.innerHTML) return;
  const controls = (): HTMLElement[] => [...region.querySelectorAll<HTMLElement>('a, button, summary')];
  const nameOf = (control?: Element): unknown => control?.getAttribute('href') ?? control?.textContent;
  const focused = nameOf(controls().find((control) => control === document.activeElement));
  region.replaceChildren(...fresh.childNodes);
  controls()
    .find((control) => nameOf(control) === focused)
    ?.focus({ preventScroll: true });
}

function poll(): void {
  const address = document.querySelector<HTMLElement>('[data-pending]')?.dataset.pending;
  if (address === undefined) return;
  timer = window.setTimeout(() => (document.hidden ? poll() : void refresh(address)), POLL_MS);
}

function filterAsTyped(form: HTMLFormElement): void {
  form.addEventListener('input', () => {
    window.clearTimeout(timer);
    request?.abort();
    timer = window.setTimeout(() => {
      if (!form.checkValidity()) return;
      const fields = [...new FormData(form)].filter(([, value]) => value !== '') as [string, string][];
      const address = `${form.action}?${new URLSearchParams(fields).toString()}`;
      history.replaceState(null, '', address);
      document.getElementById('results')?.setAttribute('aria-busy', 'true');
      void refresh(address);
    }, TYPING_MS);
  });
}

function showShare(slider: HTMLInputElement): void {
  const show = (): void => {
    const text = `${Math.round(slider.valueAsNumber * 100)}%`;
    slider.setAttribute('aria-valuetext', text);
    slider.parentElement?.querySelector('output')?.replaceChildren(text);
  };
  slider.addEventListener('input', show);
  window.addEventListener('pageshow', show);
}

function takeDrops(form: HTMLFormElement): void {
  const input = form.querySelector<HTMLInputElement>('input[type=file]');
  form.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    form.classList.add('dropping');
  });
  form.addEventListener('dragleave', () => form.classList.remove('dropping'));
  form.addEventListener('drop', (event) => {
    if (input === null || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    form.classList.remove('dropping');
    input.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

document.addEventListener('submit', (event) => {
  const form = event.target as HTMLFormElement;
  const question = form.dataset.confirm;
  // A second click would start a second scan.
  if (form.hasAttribute('aria-busy') || (question !== undefined && !confirm(question))) return event.preventDefault();
  if (form.method === 'post') form.setAttribute('aria-busy', 'true');
});

function freeForms(): void {
  for (const form of document.forms) form.removeAttribute('aria-busy');
}

// After going back to the page, or stopping its form.
window.addEventListener('pageshow', freeForms);
document.addEventListener('input', freeForms);

document.querySelectorAll<HTMLFormElement>('form[data-filter]').forEach(filterAsTyped);
document.querySelectorAll<HTMLFormElement>('form[enctype]').forEach(takeDrops);
document.querySelectorAll<HTMLInputElement>('input[type=range]').forEach(showShare);
poll();
