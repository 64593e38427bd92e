export function showShare(slider: HTMLInputElement): void {
  const show = (): void => {
    const text = `${Math.round(slider.valueAsNumber * 100)}%`;
    slider.setAttribute('aria-valuetext', text);
    slider.parentElement?.querySelector('output')?.replaceChildren(text);
  };
  slider.addEventListener('input', show);
  window.addEventListener('pageshow', show);
}

export function takeDrops(form: HTMLFormElement): void {
  const inputs = [...form.querySelectorAll<HTMLInputElement>('input[type=file]')];
  form.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    form.classList.add('dropping');
  });
  form.addEventListener('dragleave', () => form.classList.remove('dropping'));
  form.addEventListener('drop', (event) => {
    // Of two sides, the file is for the one that it is dropped on.
    const side = inputs.find((one) => one.closest('.columns > *')?.contains(event.target as Node));
    const input = side ?? inputs.find(({ files }) => !files?.length) ?? inputs.at(0);
    if (input === undefined || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    form.classList.remove('dropping');
    input.files = event.dataTransfer.files;
    if (inputs.every(({ files }) => files?.length)) form.requestSubmit();
  });
}

/** A wrong value in a field that another method has hidden would stop the form, and no one could see why. */
export function resetHiddenFaults(rule: Element): void {
  rule.addEventListener('input', () => {
    for (const input of rule.querySelectorAll<HTMLInputElement>('input:invalid'))
      if (input.offsetParent === null) input.value = input.defaultValue;
  });
}

function freeForms(): void {
  for (const form of document.forms) form.removeAttribute('aria-busy');
}

/** Asks before what cannot be undone, and sends no form twice: a second click would start a second scan. */
export function guardForms(): void {
  document.addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    const question = (form.querySelector<HTMLElement>('[data-confirm]:not(:checked)') ?? form).dataset.confirm;
    if (form.hasAttribute('aria-busy') || (question !== undefined && !confirm(question))) return event.preventDefault();
    if (form.method === 'post') form.setAttribute('aria-busy', 'true');
  });
  // After going back to the page, or stopping its form.
  window.addEventListener('pageshow', freeForms);
  document.addEventListener('input', freeForms);
}
